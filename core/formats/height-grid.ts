import { tooMany } from '../model/common-rules.ts';
import { InputError } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { HeightGrid } from '../model/schema.ts';
import { refuse } from '../model/validate.ts';
import { figure, quote } from '../model/wording.ts';
import { firstUneven, numbersOf, readNumberTable, wordLines } from './number-table.ts';

const FILL_REMEDY = 'Fill the gap, or crop the grid to where it has heights.';
const ESRI_KEY = /^(?:ncols|nrows|[xy]ll(?:corner|center)|cellsize|dx|dy|nodata_value)$/;

/** A grid in the file's own coordinates, and what its heading says that those are. */
export type GridFile = HeightGrid & { readonly coordinates?: 'metres' | 'degrees' };

export function coordinatesNamed(heading: readonly string[]): GridFile['coordinates'] {
  if (heading.some((word) => /^lon/i.test(word))) return 'degrees';
  return heading.some((word) => /^east/i.test(word)) ? 'metres' : undefined;
}

/** The distinct values of a coordinate, which must be evenly spaced. */
function gridLines(values: readonly number[], axis: string, lines: readonly number[]): number[] {
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  const uneven = distinct.length < 2 ? 0 : firstUneven(distinct);
  if (uneven < 0) return distinct;
  throw new InputError({
    line: lines[values.indexOf(distinct[uneven])],
    message: `The points are not on a regular grid: see ${axis} = ${distinct[uneven]}.`,
    remedy: 'Resample the surface to even spacings in x and y, with at least two points along each.',
  });
}

/** Columns are x, y, z unless a heading names all three in another order. */
function columnOrder(heading: readonly string[]): number[] {
  const named = [/^(?:x|east|lon)/i, /^(?:y|north|lat)/i, /^(?:z|elev|height|alt)/i].map((name) =>
    heading.findIndex((word) => name.test(word)),
  );
  return heading.length === 3 && !named.includes(-1) ? named : [0, 1, 2];
}

function readXyz(text: string): GridFile {
  const { columns, lines, heading } = readNumberTable(text, [3], LIMITS.gridHeights, 'x, y and z');
  const [xs, ys, zs] = columnOrder(heading).map((column) => columns[column]);
  const [xLines, yLines] = [gridLines(xs, 'x', lines), gridLines(ys, 'y', lines)];
  const [columnOf, rowOf] = [xLines, yLines].map((values) => new Map(values.map((value, index) => [value, index])));
  const heights = yLines.map((): number[] => []);
  zs.forEach((z, point) => {
    const [row, column] = [heights[rowOf.get(ys[point]) ?? 0], columnOf.get(xs[point]) ?? 0];
    if (column in row && row[column] !== z) {
      const message = `There is already another height at x = ${xs[point]}, y = ${ys[point]}.`;
      throw new InputError({ line: lines[point], message, remedy: 'Keep one.' });
    }
    row[column] = z;
  });
  heights.forEach((row, j) => {
    const gap = xLines.findIndex((_, i) => !(i in row));
    if (gap < 0) return;
    const message = `There is no height at x = ${xLines[gap]}, y = ${yLines[j]}.`;
    throw new InputError({ message, remedy: `Check that the file is not cut off. ${FILL_REMEDY}` });
  });
  const [x, y] = [xLines, yLines].map((values): [number, number] => [values[0], values[values.length - 1]]);
  return { x, y, heights, coordinates: coordinatesNamed(heading) };
}

/** The number of cells along an axis, and the coordinates of the first and last cells' centres. */
function esriAxis(header: ReadonlyMap<string, number>, axis: 'x' | 'y'): { count: number; range: [number, number] } {
  const countKey = axis === 'x' ? 'ncols' : 'nrows';
  const count = header.get(countKey) ?? NaN;
  const size = header.get('cellsize') ?? header.get(`d${axis}`) ?? NaN;
  const first = header.get(`${axis}llcenter`) ?? (header.get(`${axis}llcorner`) ?? NaN) + size / 2;
  if (Number.isInteger(count) && count >= 2 && size > 0 && Number.isFinite(first)) {
    return { count, range: [first, first + (count - 1) * size] };
  }
  throw new InputError({
    line: 1,
    message: `The header does not describe the grid along ${axis}.`,
    remedy: `Give ${countKey} (2 or more), ${axis}llcorner or ${axis}llcenter, and a positive cellsize.`,
  });
}

function readEsri(text: string): HeightGrid {
  const header = new Map<string, number>();
  const values: number[] = [];
  let line = 1;
  for (const row of wordLines(text)) {
    line = row.line;
    const key = row.words[0].toLowerCase();
    if (values.length === 0 && ESRI_KEY.test(key)) {
      // GDAL writes NaN as the mark of a gap. Any cell that holds it is refused as not a number.
      if (row.words[1]?.toLowerCase() !== 'nan') header.set(key, numbersOf({ line, words: row.words.slice(1) })[0]);
      const cells = (header.get('ncols') ?? 0) * (header.get('nrows') ?? 0);
      refuse(tooMany([], cells, LIMITS.gridHeights, 'heights', 'Crop or thin the grid.'));
      continue;
    }
    const gap = header.get('nodata_value');
    for (const [index, value] of numbersOf(row).entries()) {
      if (value === gap) {
        throw new InputError({
          line,
          message: `${quote(row.words[index])} marks a missing height.`,
          remedy: FILL_REMEDY,
        });
      }
      values.push(value);
    }
  }
  const [x, y] = [esriAxis(header, 'x'), esriAxis(header, 'y')];
  if (values.length !== x.count * y.count) {
    const message = `The file has ${figure(values.length)} heights, and its header promises ${x.count} × ${y.count}.`;
    throw new InputError({
      line,
      message,
      remedy: 'Check that it is not cut off, and that numbers have decimal points.',
    });
  }
  const northFirst = Array.from({ length: y.count }, (_, row) => values.slice(row * x.count, (row + 1) * x.count));
  return { x: x.range, y: y.range, heights: northFirst.reverse() };
}

/** Reads an ESRI ASCII raster, or rows of x, y, z that fill a regular grid in any order. */
export function readHeightGrid(text: string): GridFile {
  return /^[ \t]*ncols\s/im.test(text.slice(0, 2000)) ? readEsri(text) : readXyz(text);
}
