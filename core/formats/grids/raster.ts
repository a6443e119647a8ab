import { tooMany } from '../../model/rules/common.ts';
import { refuseAt } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Area } from '../../model/regrid.ts';
import { evenlySpaced } from '../../model/surface.ts';
import { refuse } from '../../model/validate.ts';
import { cellAlong, fractionAlong } from '../../model/volume.ts';
import type { Coordinates } from '../file-places.ts';
import { firstUneven } from '../number-table.ts';

/** Values on an even grid, whose area runs from the middle of the first cell to that of the last. */
export interface Cells extends Area {
  readonly columns: number;
  readonly rows: number;
  /** Rows south to north, each west to east. NaN where there is no data. */
  readonly values: Float32Array | Float64Array;
}

/** A surface as a file gives it. */
export interface Raster extends Cells {
  readonly format: string;
  /** What the file says of its axes, if anything. `system` is a projection, in PROJ's words or in WKT. */
  readonly coordinates?: Coordinates;
  readonly system?: string;
  /** Turns the values into z in metres, where the file says that they are depths or in another unit. */
  readonly scale?: number;
  readonly notes: readonly string[];
}

export function requireRasterSize(columns: number, rows: number): void {
  refuse(tooMany([], columns * rows, LIMITS.rasterCells, 'cells', 'Crop or thin the grid.'));
  if (!(columns >= 2 && rows >= 2))
    refuseAt(undefined, 'The grid is under two cells wide.', 'Give at least two points along each axis.');
}

const GAP_MARKS = [-9999, -32767, -32768, -99999];

/** Many files have a customary mark for a gap, and do not declare it. */
export function heightOrGap(value: number, declared?: number): number {
  const isGap = value === declared || Math.fround(value) === Math.fround(declared ?? NaN);
  return isGap || Math.abs(value) > 1e30 || GAP_MARKS.includes(value) ? NaN : value;
}

export function coordinatesNamed(heading: readonly string[]): Coordinates | undefined {
  if (heading.some((word) => /^lon/i.test(word))) return 'degrees';
  return heading.some((word) => /^east/i.test(word)) ? 'metres' : undefined;
}

/** An uneven axis is redrawn at its least spacing, but with no more than this many times its points. */
const MOST_REFINEMENT = 4;

/** For each node of an even axis over the same span, the cell of `axis` that holds it and the way across that. */
function evenNodes(axis: Float64Array): (readonly [cell: number, fraction: number])[] {
  if (firstUneven([...axis]) < 0) return Array.from(axis, (_, node) => [node, 0]);
  const span: [number, number] = [axis[0], axis[axis.length - 1]];
  const least = axis.reduce((gap, value, n) => (n > 0 ? Math.min(gap, value - axis[n - 1]) : gap), Infinity);
  return evenlySpaced(span, Math.min(Math.round((span[1] - span[0]) / least), MOST_REFINEMENT * axis.length) + 1).map(
    (value) => {
      const cell = cellAlong(axis, value);
      return [cell, fractionAlong(axis, cell, value)];
    },
  );
}

/** From values where the lines of two rising axes cross, which need not be evenly spaced. */
export function cellsOnAxes(
  xs: Float64Array,
  ys: Float64Array,
  valueAt: (column: number, row: number) => number,
): Cells & Pick<Raster, 'notes'> {
  requireRasterSize(xs.length, ys.length);
  const [across, along] = [xs, ys].map(evenNodes);
  const [columns, rows] = [across.length, along.length];
  requireRasterSize(columns, rows);
  const values =
    columns * rows > LIMITS.gridHeights ? new Float32Array(columns * rows) : new Float64Array(columns * rows);
  const inRow = (i: number, s: number, j: number): number =>
    s === 0 ? valueAt(i, j) : (1 - s) * valueAt(i, j) + s * valueAt(i + 1, j);
  along.forEach(([j, t], row) =>
    across.forEach(([i, s], column) => {
      values[row * columns + column] = t === 0 ? inRow(i, s, j) : (1 - t) * inRow(i, s, j) + t * inRow(i, s, j + 1);
    }),
  );
  const isRedrawn = [...across, ...along].some(([, fraction]) => fraction > 0);
  const notes = isRedrawn
    ? [`The grid is unevenly spaced, and is interpolated onto an even one of ${columns} × ${rows}.`]
    : [];
  return { x: [xs[0], xs[xs.length - 1]], y: [ys[0], ys[ys.length - 1]], columns, rows, values, notes };
}
