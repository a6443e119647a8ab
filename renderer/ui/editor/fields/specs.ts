import type { FieldPath } from '../../../../core/model/input-error.ts';
import { brief } from '../numbers.ts';

/** One number in the form. Its path is relative to whatever the row describes. */
export interface NumberSpec {
  readonly path: FieldPath;
  readonly unit?: string;
  /** Tells it from the others in its row. */
  readonly caption?: string;
  /** What leaving it empty means. Only a number that has this may be left empty. */
  readonly blank?: string;
  /** What the arrow keys add; by default the second significant digit. */
  readonly step?: number;
  /** The model's value for one of the unit shown, such as 1e9 for GPa. */
  readonly scale?: number;
  /** Offers a slider over this range. */
  readonly slider?: readonly [number, number];
}

export interface Column extends NumberSpec {
  readonly caption: string;
}

export interface NumberRow {
  /** Empty for a row that goes on from the one above. */
  readonly label: string;
  readonly numbers: readonly NumberSpec[];
  readonly hint?: string;
}

export interface Option {
  readonly key: string;
  readonly label: string;
}

export interface ChoiceSpec {
  readonly label: string;
  readonly key: string;
  readonly options: readonly Option[];
  /** What holds when the document says nothing. */
  readonly usual?: string;
  readonly hint?: string;
}

export type RowSpec = NumberRow | ChoiceSpec;

/** A place on the map: a point with its depth or z, a point alone, or a rectangle. */
export interface PlaceSpec {
  readonly label: string;
  readonly path: FieldPath;
  readonly form: 'position' | 'point' | 'area';
}

/** The option that stands for leaving the key out. */
export const UNSET = 'unset';

export function optionsOf(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([key, label]) => ({ key, label }));
}

export function choice(
  label: string,
  key: string,
  labels: Record<string, string>,
  usual?: string,
  hint?: string,
): ChoiceSpec {
  return { label, key, options: optionsOf(labels), usual, hint };
}

/** Numbers side by side, each given as its caption and its key. */
export function several(
  label: string,
  keys: Record<string, string | FieldPath>,
  unit: string,
  rest: Partial<NumberSpec> & { hint?: string } = {},
): NumberRow {
  const numbers = Object.entries(keys).map(([caption, key]) => ({ path: [key].flat(), caption, unit, ...rest }));
  return { label, numbers, hint: rest.hint };
}

export function single(
  label: string,
  key: string,
  unit: string,
  rest: Partial<NumberSpec> & { hint?: string } = {},
): NumberRow {
  return { label, numbers: [{ path: [key], unit, ...rest }], hint: rest.hint };
}

export function tuple(
  label: string,
  key: string,
  captions: readonly string[],
  unit: string,
  rest: Partial<NumberSpec> & { hint?: string } = {},
): NumberRow {
  const keys = Object.fromEntries(captions.map((caption, index) => [caption, [key, index]]));
  return several(label, keys, unit, { step: unit ? undefined : 1, ...rest });
}

/** The two numbers of a point on the map, in the units that it is written in. */
export function pointColumns(inDegrees: boolean): Column[] {
  if (!inDegrees) return ['x', 'y'].map((axis) => ({ path: [axis], caption: axis, unit: 'm' }));
  return [
    { path: ['latitude'], caption: 'lat', unit: '°', step: 0.001 },
    { path: ['longitude'], caption: 'lon', unit: '°', step: 0.001 },
  ];
}

export const AUTO = { blank: 'auto' };

/** An empty field that is `AUTO` shows the value that then holds. */
export function withUsual(rows: readonly RowSpec[], usual: (path: FieldPath) => number | undefined): RowSpec[] {
  return rows.map((row) => {
    if (!('numbers' in row)) return row;
    const numbers = row.numbers.map((number) => {
      const value = number.blank === AUTO.blank ? usual(number.path) : undefined;
      return value === undefined ? number : { ...number, blank: `auto ${brief(value)}` };
    });
    return { ...row, numbers };
  });
}

export const DEGREE_ROW = single('Degree', 'degree', '', {
  blank: 'auto 4',
  step: 1,
  hint: 'Of the elements’ polynomials, 2 to 7',
});

/** What a model may say of a file's map coordinates. */
export const FILE_AXES: readonly RowSpec[] = [
  choice('Its axes', 'coordinates', { [UNSET]: 'As it says', metres: 'Metres', degrees: 'Degrees' }, UNSET),
  single('Its UTM zone', 'utmZone', '', { blank: 'none', step: 1, hint: 'If its metres are not the domain’s' }),
];
