import { range } from 'd3-array';
import type { Fields } from '../formats/raw-model.ts';
import { materialsOf } from '../model/ground.ts';
import { describeField, type FieldPath, InputError, type Problem } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import type { SweepEntry } from '../model/schema/sweep.ts';
import { refuse } from '../model/validate.ts';
import { resolvePath, valuesOf, withValue } from './parameters.ts';
import { shotPlaces } from './shots.ts';

export type Cell = string | number;

export interface Variation {
  /** Where it is written. */
  readonly field: FieldPath;
  readonly label: string;
  /** Under the axis's columns. */
  readonly cells: readonly Cell[];
  /** For the axis's paths, or the seed. */
  readonly values: readonly unknown[];
}

/** One entry of a sweep, with its variations listed. */
export interface Axis {
  readonly kind: 'shots' | 'parameter' | 'seeds';
  readonly columns: readonly string[];
  readonly paths: readonly FieldPath[];
  readonly variations: readonly Variation[];
  /** Whether it leaves the ground as it is. */
  readonly keepsMesh: boolean;
}

const MOST_CELL_LENGTH = 200;

function cellOf(value: unknown): Cell {
  if (typeof value === 'number') return value;
  const text = typeof value === 'string' ? value : String(JSON.stringify(value));
  return text.length > MOST_CELL_LENGTH ? `${text.slice(0, MOST_CELL_LENGTH).toWellFormed()}…` : text;
}

function shotAxis(model: Model, shots: NonNullable<SweepEntry['shots']>, field: FieldPath): Axis {
  const metres = (value: number): number => Number(value.toFixed(3));
  const cells =
    shots === 'each'
      ? model.sources.map(({ name }, index) => [name ?? `Source ${index + 1}`])
      : shotPlaces(model, shots).map(({ x, y }) => [metres(x), metres(y)]);
  return {
    kind: 'shots',
    columns: shots === 'each' ? ['shot', 'source'] : ['shot', 'x', 'y'],
    paths: [],
    variations: cells.map((own, index) => ({
      field,
      label: `shot ${index + 1}`,
      cells: [index + 1, ...own],
      values: [],
    })),
    keepsMesh: true,
  };
}

function seedAxis(seeds: number | readonly number[], field: FieldPath): Axis {
  const list = typeof seeds === 'number' ? range(1, seeds + 1) : seeds;
  const variations = list.map((seed) => ({ field, label: `seed ${seed}`, cells: [seed], values: [seed] }));
  return { kind: 'seeds', columns: ['seed'], paths: [], variations, keepsMesh: false };
}

function parameterAxis(data: Fields, entry: SweepEntry, field: FieldPath): Axis {
  const paths = [entry.parameter ?? []].flat().map((text) => resolvePath(data, text, [...field, 'parameter']));
  const columns = paths.map(describeField);
  const variations = valuesOf(entry).map((values, index): Variation => {
    const cells = values.map(cellOf);
    const label = cells.map((cell, at) => `${columns[at]} = ${cell}`).join(', ');
    return { field: entry.values ? [...field, 'values', index] : field, label, cells, values };
  });
  const keepsMesh = paths.every(([key]) => key === 'sources' || key === 'receivers' || key === 'record');
  return { kind: 'parameter', columns, paths, variations, keepsMesh };
}

/** A parameter that another entry would overwrite, so that its runs would all be alike. */
function* clashes({ sweep = [] }: Model, axes: readonly Axis[]): Generator<Problem> {
  const paths = axes.flatMap(({ paths: own }, entry) => own.map((path) => ({ path, entry })));
  const shots = sweep.find((entry) => entry.shots)?.shots;
  const isDeep = typeof shots === 'object' && (shots.line?.from.depth ?? shots.line?.from.z) !== undefined;
  const placed = new RegExp(`^sources\\[0\\]\\.at(\\.(x|y|latitude|longitude${isDeep ? '|depth|z' : ''}))?$`);
  for (const [index, { path, entry }] of paths.entries()) {
    const name = describeField(path);
    const clash = (cause: string): Problem => ({
      field: ['sweep', entry, 'parameter'],
      message: `${name} is also set by ${cause}.`,
      remedy: 'Vary it in one place.',
    });
    const other = paths.slice(0, index).find((earlier) => earlier.path.every((key, at) => (path[at] ?? key) === key));
    if (other) yield clash(describeField(['sweep', other.entry]));
    if (path.at(-1) === 'seed' && axes.some(({ kind }) => kind === 'seeds')) yield clash('seeds');
    if (typeof shots === 'object' && placed.test(name)) yield clash('shots');
  }
}

export function axesOf(data: Fields, model: Model): Axis[] {
  const axes = (model.sweep ?? []).map((entry, index) => {
    if (entry.shots) return shotAxis(model, entry.shots, ['sweep', index, 'shots']);
    return entry.seeds
      ? seedAxis(entry.seeds, ['sweep', index, 'seeds'])
      : parameterAxis(data, entry, ['sweep', index]);
  });
  if (axes.length === 0)
    throw new InputError({
      message: 'The model has no sweep.',
      remedy: 'List its variations under sweep, or run it by itself.',
    });
  refuse(clashes(model, axes));
  return axes;
}

/** Far apart, so that no two runs share a field. */
const SEED_STRIDE = 1_000_003;

/** The first random material gets the seed. The others differ from it if they did as written. */
export function withSeed(data: Fields, model: Model, seed: number): Fields {
  const random = materialsOf(model).flatMap(({ material: { heterogeneity }, field }) =>
    heterogeneity ? [{ own: heterogeneity.seed, field }] : [],
  );
  // A mesh's first group may stand in for layers that are not written.
  return random
    .filter(({ field }) => data[field[0]] !== undefined)
    .reduce(
      (seeded, { own, field }) =>
        withValue(
          seeded,
          [...field, 'heterogeneity', 'seed'],
          (seed + Math.imul(own - random[0].own, SEED_STRIDE)) | 0,
        ),
      data,
    );
}
