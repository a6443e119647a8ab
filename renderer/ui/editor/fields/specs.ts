import type { FieldPath } from '../../../../core/model/input-error.ts';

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
  /** Offers a slider over this range. */
  readonly slider?: readonly [number, number];
}

export interface Column extends NumberSpec {
  readonly caption: string;
}

export interface RowSpec {
  /** Empty for a row that goes on from the one above. */
  readonly label: string;
  readonly numbers: readonly NumberSpec[];
  readonly hint?: string;
}

export interface Option {
  readonly key: string;
  readonly label: string;
}

export function single(
  label: string,
  key: string,
  unit: string,
  rest: Partial<NumberSpec> & { hint?: string } = {},
): RowSpec {
  return { label, numbers: [{ path: [key], unit, ...rest }], hint: rest.hint };
}

export function pair(label: string, key: string, captions: readonly [string, string], unit: string): RowSpec {
  return {
    label,
    numbers: captions.map((caption, index) => ({ path: [key, index], caption, unit, step: unit ? undefined : 1 })),
  };
}

export function components(label: string, keys: readonly string[], unit: string, blank?: string): RowSpec {
  return { label, numbers: keys.map((key) => ({ path: [key], caption: key, unit, blank })) };
}
