import { InputError, refuseAt } from '../../model/input-error.ts';
import { figure } from '../../model/wording.ts';
import { numbersOf, wordLines } from '../number-table.ts';
import { heightOrGap, type Raster, requireRasterSize } from './raster.ts';

const ESRI_KEY = /^(?:ncols|nrows|[xy]ll(?:corner|center)|cellsize|dx|dy|nodata_value)$/;

export function isEsriGrid(text: string): boolean {
  return /^[ \t]*ncols\s/im.test(text.slice(0, 2000));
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

export function readEsriGrid(text: string): Raster {
  const header = new Map<string, number>();
  const northFirst: number[] = [];
  let line = 1;
  // Spaces part the values, so a comma is a decimal mark.
  for (const row of wordLines(text.replace(/(?<=\d),(?=\d)/g, '.'))) {
    line = row.line;
    const key = row.words[0].toLowerCase();
    if (northFirst.length === 0 && ESRI_KEY.test(key)) {
      header.set(key, numbersOf({ line, words: row.words.slice(1) })[0]);
      requireRasterSize(Math.max(header.get('ncols') ?? 2, 2), Math.max(header.get('nrows') ?? 2, 2));
    } else {
      const gap = header.get('nodata_value');
      for (const value of numbersOf(row)) northFirst.push(heightOrGap(value, gap));
    }
  }
  const [x, y] = [esriAxis(header, 'x'), esriAxis(header, 'y')];
  const [columns, rows] = [x.count, y.count];
  if (northFirst.length !== columns * rows) {
    const message = `The file has ${figure(northFirst.length)} heights, and its header promises ${columns} × ${rows}.`;
    refuseAt(line, message, 'Check that it is not cut off.');
  }
  const values = new Float64Array(northFirst.length).map(
    (_, n) => northFirst[(rows - 1 - Math.floor(n / columns)) * columns + (n % columns)],
  );
  return { format: 'ESRI ASCII grid', x: x.range, y: y.range, columns, rows, values, notes: [] };
}
