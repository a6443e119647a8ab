import type { FieldPath, Problem } from '../input-error.ts';
import { figure, listOf } from '../wording.ts';

export function* atMostOne<T extends object>(
  holder: T,
  keys: readonly (keyof T & string)[],
  field: FieldPath,
): Generator<Problem> {
  const given = keys.filter((key) => holder[key] !== undefined);
  if (given.length < 2) return;
  yield { field: [...field, given[1]], message: `${listOf(given, 'and')} are given together.`, remedy: 'Keep one.' };
}

export function* exactlyOne<T extends object>(
  holder: T,
  keys: readonly (keyof T & string)[],
  field: FieldPath,
): Generator<Problem> {
  yield* atMostOne(holder, keys, field);
  if (keys.some((key) => holder[key] !== undefined)) return;
  yield { field, message: `There is no ${listOf(keys, 'or')}.`, remedy: 'Give one.' };
}

export function tooMany(field: FieldPath, count: number, limit: number, things: string, remedy: string): Problem[] {
  if (count <= limit) return [];
  return [{ field, message: `${figure(count)} ${things} are more than the limit of ${figure(limit)}.`, remedy }];
}

export function unreadFile(field: FieldPath, name: string): Problem {
  return {
    field: [...field, 'file'],
    message: `The file ${name} was not found with the model.`,
    remedy: 'Check its path, which is relative to the model file, or add it to the project.',
  };
}

export function unplacedDegrees(field: FieldPath): Problem {
  return {
    field,
    message: 'This is given in degrees, but the domain does not say where on Earth it lies.',
    remedy: 'Give the domain as latitude and longitude, or give it an origin or a utmZone.',
  };
}

export function missingValue(field: FieldPath): Problem {
  const message = typeof field.at(-1) === 'number' ? 'This item is empty.' : `${String(field.at(-1))} is missing.`;
  return { field, message, remedy: field.length > 1 ? 'Add it.' : 'Add it, or check that the file is not cut off.' };
}

const FIRST_ENDS = { x: 'west edge', y: 'south edge', z: 'base', depth: 'top' } as const;

export function* rangeProblems(
  ranges: Partial<Record<keyof typeof FIRST_ENDS, readonly number[]>>,
  field: FieldPath,
): Generator<Problem> {
  for (const axis of ['x', 'y', 'z', 'depth'] as const) {
    const range = ranges[axis];
    if (!range || range[0] < range[1]) continue;
    yield {
      field: [...field, axis],
      message: `The range from ${figure(range[0])} to ${figure(range[1])} does not rise.`,
      remedy: `Give the ${FIRST_ENDS[axis]} first, and then a larger value.`,
    };
  }
}
