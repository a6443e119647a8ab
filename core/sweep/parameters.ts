import { type Fields, fieldsOf } from '../formats/raw-model.ts';
import { type FieldPath, InputError, describeField } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { SweepEntry } from '../model/schema/sweep.ts';
import { likeliest } from '../model/shape-problems.ts';
import { evenlySpaced } from '../model/surface.ts';
import { variationCount } from '../model/rules/sweep.ts';
import { countOf, quote } from '../model/wording.ts';

/** No seismogram depends on these. */
export const IDLE_KEYS = ['lobatto', 'name', 'description', 'recordings', 'static', 'harmonic', 'sweep'];

/** An item of a list, by its number from 0 or by its name. */
function itemIndex(list: readonly unknown[], word: string, within: FieldPath, field: FieldPath): number {
  const names = list.map((item) => fieldsOf(item).name);
  if (/^\d+$/.test(word) && Number(word) < list.length) return Number(word);
  if (names.includes(word) && names.indexOf(word) === names.lastIndexOf(word)) return names.indexOf(word);
  const guess = names.includes(word)
    ? undefined
    : likeliest(
        word,
        names.slice(0, 100).filter((name) => typeof name === 'string'),
      );
  throw new InputError({
    field,
    message: `${describeField(within)} has ${countOf(list.length, 'item')}, and ${quote(word)} is not just one of them.`,
    remedy: guess ? `Did you mean ${guess}?` : 'Give an item’s name, or its number counted from 0.',
  });
}

/** Where `layers.0.vs`, `layers[0].vs` or `layers.Soil.vs` leads in a model's data. The last keys need not be there yet. */
export function resolvePath(data: Fields, text: string, field: FieldPath): FieldPath {
  const refuse = (message: string, remedy: string): never => {
    throw new InputError({ field, message, remedy });
  };
  const words = text
    .replace(/\[([^[\]]*)\]/g, '.$1')
    .split('.')
    .map((word) => word.trim());
  if (words.length > LIMITS.nesting || words.some((word) => word === '' || word in Object.prototype))
    refuse(`${quote(text)} is not a path.`, 'Join keys with dots, as in layers.0.vs.');
  if (IDLE_KEYS.includes(words[0])) refuse(`${words[0]} does not change a run.`, 'Vary something else.');
  if (words.at(-1) === 'file') {
    const remedy = 'Leave .file off the path, and write the values as { file: name }.';
    refuse('Files are only read where they follow file:.', remedy);
  }
  const path: (string | number)[] = [];
  let value: unknown = data;
  for (const word of words) {
    if (value === undefined ? /^\d+$/.test(word) : typeof value !== 'object')
      refuse(
        `${describeField(path)} has no ${quote(word)} in this model.`,
        'Check the path, or add that to the model.',
      );
    const key = Array.isArray(value) ? itemIndex(value, word, path, field) : word;
    path.push(key);
    value = (value as Fields | undefined)?.[key];
  }
  return path;
}

/** A copy with one value replaced, which shares all the rest. */
export function withValue<Holder>(holder: Holder, [key, ...rest]: FieldPath, value: unknown): Holder {
  const inner = (old: unknown): unknown => (rest.length > 0 ? withValue(old, rest, value) : value);
  if (Array.isArray(holder)) return holder.with(Number(key), inner(holder[Number(key)])) as Holder;
  return { ...holder, [key]: inner(fieldsOf(holder)[key]) };
}

/** Rounded, so that a step of 0.1 gives 0.3 and whole numbers stay whole. */
function rangeOf(entry: SweepEntry): number[] {
  const { from = 0, to = 0, step, scale } = entry;
  const count = variationCount({ sources: [] }, entry);
  const last = step ? from + Math.sign(to - from) * step * (count - 1) : to;
  const values =
    scale === 'log'
      ? evenlySpaced([0, 1], count).map((share) => from * (to / from) ** share)
      : evenlySpaced([from, last], count).map((value) => (Math.abs(value) < 1e-13 * Math.abs(to - from) ? 0 : value));
  return values.map((value) => Number(value.toPrecision(13)));
}

/** For each variation, a value for each of the entry's paths. */
export function valuesOf(entry: SweepEntry): (readonly unknown[])[] {
  const { parameter, values } = entry;
  if (!values) return rangeOf(entry).map((value) => [parameter].flat().map(() => value));
  return values.map((value) => (Array.isArray(parameter) ? (value as unknown[]) : [value]));
}
