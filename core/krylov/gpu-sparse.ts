import { least } from 'd3-array';
import coo from '../../shaders/krylov/coo.wgsl?raw';
import csr from '../../shaders/krylov/csr.wgsl?raw';
import ell from '../../shaders/krylov/ell.wgsl?raw';
import entries from '../../shaders/krylov/entries.wgsl?raw';
import teamSum from '../../shaders/krylov/team-sum.wgsl?raw';
import type { SparseMatrix } from '../model/sparse-matrix.ts';
import { POINT_THREADS, workgroupsFor } from '../solver/gpu/kernel-sources.ts';
import { roughVector } from '../solver/lanczos.ts';
import { medianOf, roundOf } from '../solver/measure/timing.ts';
import type { GpuSpace, GpuVector, Pass } from './gpu-space.ts';
import type { Operator } from './space.ts';

export const SPARSE_FORMATS = ['csr', 'coo', 'ell', 'hybrid'] as const;
export type SparseFormat = (typeof SPARSE_FORMATS)[number];

export interface SparseOperator {
  readonly apply: Operator<GpuVector>;
  /** What one product must read and write. */
  readonly bytes: number;
}

/** ELL is not tried where padding would make it this many times the matrix. */
const MOST_PADDING = 4;
/** A place in ELL costs about a third of an entry in COO, so the hybrid keeps those that a third of the rows fill. */
const FILLED_SHARE = 1 / 3;
const PLACES_AT_ONCE = 8;
const ROUND_SECONDS = 0.02;

export function compressedRows(space: GpuSpace, { starts, columns, values }: SparseMatrix): Pass['buffers'] {
  const { pool } = space;
  return { row_starts: pool.upload(starts), columns: pool.upload(columns), values: space.upload(values) };
}

async function csrPasses(space: GpuSpace, matrix: SparseMatrix): Promise<Pass[]> {
  const { size, values } = matrix;
  const team = 2 ** Math.min(5, Math.max(0, Math.floor(Math.log2(values.length / size / 2))));
  const kernel = await space.compile('csr', { files: [entries, teamSum, csr], constants: { TEAM: team } });
  return [{ kernel, buffers: compressedRows(space, matrix), workgroups: workgroupsFor(size * team) }];
}

/** The first `width` entries of each row, laid out [place][row]. They go a few places at a time, to spare the host a copy. */
function uploadEven(space: GpuSpace, { size, starts, columns, values }: SparseMatrix, width: number): Pass['buffers'] {
  const { pool, numberBytes } = space;
  const buffers = { columns: pool.zeros(4 * size * width), values: pool.zeros(numberBytes * size * width) };
  const most = Math.min(width, PLACES_AT_ONCE);
  const [someColumns, someValues] = [new Uint32Array(size * most), new Float64Array(size * most)];
  for (let first = 0; first < width; first += most) {
    const count = Math.min(most, width - first);
    for (let row = 0; row < size; row++) {
      for (let place = 0, entry = starts[row] + first; place < count; place++, entry++) {
        const isFilled = entry < starts[row + 1];
        someColumns[place * size + row] = isFilled ? columns[entry] : 0;
        someValues[place * size + row] = isFilled ? values[entry] : 0;
      }
    }
    pool.write(buffers.columns, someColumns.subarray(0, count * size), 4 * first * size);
    space.writeNumbers(buffers.values, someValues.subarray(0, count * size), first * size);
  }
  return buffers;
}

/** Those in ELL, and the rest in COO. */
async function hybridPasses(space: GpuSpace, matrix: SparseMatrix, width: number): Promise<Pass[]> {
  const { size, starts, columns, values } = matrix;
  let count = 0;
  for (let row = 0; row < size; row++) count += Math.max(starts[row + 1] - starts[row] - width, 0);
  const rest = { rows: new Uint32Array(count), columns: new Uint32Array(count), values: new Float64Array(count) };
  for (let row = 0, listed = 0; row < size; row++) {
    for (let entry = starts[row] + width; entry < starts[row + 1]; entry++, listed++) {
      rest.rows[listed] = row;
      rest.columns[listed] = columns[entry];
      rest.values[listed] = values[entry];
    }
  }
  const { pool } = space;
  const kernel = await space.compile('ell', { files: [entries, ell], constants: { WIDTH: width } });
  const passes = [{ kernel, buffers: uploadEven(space, matrix, width), workgroups: workgroupsFor(size) }];
  if (count === 0) return passes;
  const groups = Math.ceil(count / POINT_THREADS);
  const piece = { files: [entries, coo], constants: { ENTRIES: count } };
  const buffers = {
    columns: pool.upload(rest.columns),
    values: space.upload(rest.values),
    rows: pool.upload(rest.rows),
    carries: pool.zeros(space.numberBytes * groups),
  };
  return [
    ...passes,
    { kernel: await space.compile('coo', piece), buffers, workgroups: groups },
    { kernel: await space.compile('coo', piece, 'carry'), buffers, workgroups: workgroupsFor(groups) },
  ];
}

function widthFor({ size, starts }: SparseMatrix, format: SparseFormat): number {
  if (format === 'csr' || format === 'coo') return 0;
  const lengths = starts
    .slice(1)
    .map((end, row) => end - starts[row])
    .sort();
  return lengths[format === 'ell' ? size - 1 : Math.floor((1 - FILLED_SHARE) * size)];
}

/** None if the format cannot hold the matrix. */
export async function createSparse(
  space: GpuSpace,
  matrix: SparseMatrix,
  format: SparseFormat,
): Promise<SparseOperator | undefined> {
  const width = widthFor(matrix, format);
  const count = Math.max(matrix.size * width, matrix.values.length);
  if (!space.fits(count) || count > MOST_PADDING * matrix.values.length) return undefined;
  const before = space.pool.bytes;
  const passes = await (format === 'csr' ? csrPasses(space, matrix) : hybridPasses(space, matrix, width));
  return {
    bytes: space.pool.bytes - before + 2 * space.numberBytes * matrix.size,
    apply: space.operatorOf(passes),
  };
}

export interface FormatTrial {
  readonly format: SparseFormat;
  /** Neither is given for a format in which the matrix is too large. */
  readonly seconds?: number;
  readonly bytes?: number;
}

/** Times a product in each format, each in a space of its own so that only one is on the device at a time. */
export async function timeFormats(openSpace: () => Promise<GpuSpace>, matrix: SparseMatrix): Promise<FormatTrial[]> {
  const trials: FormatTrial[] = [];
  for (const format of SPARSE_FORMATS) {
    const space = await openSpace();
    try {
      const operator = await createSparse(space, matrix, format);
      const [x, product] = [space.vector(), space.vector()];
      space.write(x, roughVector(matrix.size));
      const repeat = (times: number): Promise<unknown> => {
        for (let time = 0; time < times; time++) operator?.apply(product, x);
        return space.readScalars();
      };
      trials.push({
        format,
        ...(operator && { bytes: operator.bytes, seconds: await medianOf(await roundOf(repeat, ROUND_SECONDS)) }),
      });
    } finally {
      space.dispose();
    }
  }
  return trials;
}

export function fastestFormat(trials: readonly FormatTrial[]): SparseFormat | undefined {
  return least(trials, ({ seconds }) => seconds)?.format;
}
