import { exactlyOne, missingValue, tooMany } from './common.ts';
import { materialsOf } from '../ground.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import type { Model } from '../schema.ts';
import type { SweepEntry } from '../schema/sweep.ts';
import { likeliest } from '../shape-problems.ts';
import { countOf, quote, someOf } from '../wording.ts';

export const SWEEP_KINDS = ['shots', 'parameter', 'seeds'] as const;
const RANGE_KEYS = ['from', 'to', 'count', 'step', 'scale'] as const;

/** The variations that one entry lists. */
export function variationCount({ sources }: Pick<Model, 'sources'>, entry: SweepEntry): number {
  const { shots, seeds, values, from = 0, to = 0, count, step = 1 } = entry;
  if (shots === 'each') return sources.length;
  if (shots) return shots.line?.count ?? (shots.grid ? shots.grid.count[0] * shots.grid.count[1] : 1);
  if (seeds !== undefined) return typeof seeds === 'number' ? seeds : seeds.length;
  return values?.length ?? count ?? Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
}

/** Every variation of each entry goes with every one of the others. */
export function runCount(model: Pick<Model, 'sources' | 'sweep'>): number {
  return (model.sweep ?? []).reduce((product, entry) => product * variationCount(model, entry), 1);
}

function* repeats(list: readonly unknown[], field: FieldPath): Generator<Problem> {
  const texts = list.slice(0, LIMITS.sweepRuns).map((item) => JSON.stringify(item));
  const index = texts.findIndex((text, at) => texts.indexOf(text) < at);
  if (index >= 0) yield { field: [...field, index], message: 'This is listed twice.', remedy: 'Remove one.' };
}

function* shotProblems(model: Model, { shots, moving = [] }: SweepEntry, field: FieldPath): Generator<Problem> {
  if (!shots) return;
  const placeless = model.sources.findIndex(({ at }) => !at);
  if (placeless >= 0 && (shots !== 'each' || moving.length > 0)) {
    const message = `Source ${placeless + 1} is a plane wave or a list of subfaults, which has no one place to move from.`;
    yield { field: [...field, 'shots'], message, remedy: 'Use sources that have at.' };
  }
  const names = model.receivers.map(({ name }) => name);
  for (const [index, name] of moving.entries()) {
    if (names.includes(name)) continue;
    const guess = likeliest(name, names.slice(0, 100));
    const remedy = guess
      ? `Did you mean ${guess}?`
      : `Name items of receivers: ${someOf(names, 5) || 'there are none'}.`;
    yield { field: [...field, 'moving', index], message: `No receivers are named ${quote(name)}.`, remedy };
  }
  if (shots === 'each') return;
  yield* exactlyOne(shots, ['line', 'grid'], [...field, 'shots']);
  if (!shots.line) return;
  const given = [shots.line.from, shots.line.to].map(({ depth, z }) =>
    [depth, z].filter((value) => value !== undefined),
  );
  const at = [...field, 'shots', 'line'];
  if (given[0].length !== given[1].length || given[0].length > 1) {
    const remedy = 'Give each end a depth or a z; or neither, and the source keeps its own.';
    yield { field: at, message: 'It is not clear how deep the shots are.', remedy };
  } else if (given[0].length > 0 && model.sources.length > 1) {
    const message = `The line has a depth, and the model has ${model.sources.length} sources, which move together.`;
    yield { field: at, message, remedy: 'Leave depth and z out, and each keeps its own.' };
  }
}

function* valueProblems(entry: SweepEntry, field: FieldPath): Generator<Problem> {
  const { parameter, values = [] } = entry;
  const extra = RANGE_KEYS.find((key) => entry[key] !== undefined);
  if (extra)
    yield { field: [...field, extra], message: `values and ${extra} are given together.`, remedy: 'Keep one.' };
  yield* repeats(values, [...field, 'values']);
  for (const [index, value] of values.entries()) {
    if (value === undefined) yield missingValue([...field, 'values', index]);
    else if (Array.isArray(parameter) && (!Array.isArray(value) || value.length !== parameter.length)) {
      const remedy = `Give a list of ${countOf(parameter.length, 'value')} for each run.`;
      yield { field: [...field, 'values', index], message: 'Each of the parameters needs a value.', remedy };
    }
  }
}

function* rangeProblems(entry: SweepEntry, field: FieldPath): Generator<Problem, void, void> {
  const { from, to, count, step, scale } = entry;
  if (from === undefined && to === undefined)
    return yield { field, message: 'The parameter has no values.', remedy: 'Give values, or from, to and count.' };
  if (from === undefined || to === undefined) return yield missingValue([...field, from === undefined ? 'from' : 'to']);
  yield* exactlyOne(entry, ['count', 'step'], field);
  if (from === to && (count ?? 1) > 1)
    yield { field: [...field, 'to'], message: 'The range ends where it begins.', remedy: 'Give another value.' };
  if (scale !== 'log') return;
  if (step) yield { field: [...field, 'step'], message: 'A log range has no even step.', remedy: 'Give count.' };
  if (!(from * to > 0))
    yield { field: [...field, 'scale'], message: 'A log range cannot reach 0.', remedy: 'Give from and to one sign.' };
}

function* entryProblems(model: Model, entry: SweepEntry, field: FieldPath): Generator<Problem> {
  yield* exactlyOne(entry, SWEEP_KINDS, field);
  for (const key of ['moving', 'values', ...RANGE_KEYS] as const) {
    const owner = key === 'moving' ? 'shots' : 'parameter';
    if (entry[key] !== undefined && entry[owner] === undefined)
      yield {
        field: [...field, key],
        message: `${key} goes with ${owner}.`,
        remedy: `Move it to the entry of ${owner}.`,
      };
  }
  yield* shotProblems(model, entry, field);
  if (entry.parameter !== undefined) yield* (entry.values ? valueProblems : rangeProblems)(entry, field);
  if (Array.isArray(entry.seeds)) yield* repeats(entry.seeds, [...field, 'seeds']);
  if (entry.seeds !== undefined && !materialsOf(model).some(({ material }) => material.heterogeneity)) {
    const message = 'Nothing in the model is random, so every seed would give the same run.';
    yield { field: [...field, 'seeds'], message, remedy: 'Give a layer or a body heterogeneity.' };
  }
}

/** What shows without making the variations. */
export function* sweepProblems(model: Model): Generator<Problem> {
  const { sweep = [] } = model;
  for (const [index, entry] of sweep.entries()) {
    yield* entryProblems(model, entry, ['sweep', index]);
    for (const kind of ['shots', 'seeds'] as const) {
      if (entry[kind] !== undefined && sweep.findIndex((other) => other[kind] !== undefined) < index)
        yield {
          field: ['sweep', index, kind],
          message: `The sweep has ${kind} already.`,
          remedy: 'Keep one such entry.',
        };
    }
  }
  yield* tooMany(['sweep'], runCount(model), LIMITS.sweepRuns, 'runs', 'List fewer, or split the sweep in several.');
}
