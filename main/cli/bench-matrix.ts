import { formatBytes, formatCount, formatFigure, formatSeconds } from '../../core/exports/amounts.ts';
import { readMatrixMarket } from '../../core/formats/matrix-market.ts';
import { GpuSpace } from '../../core/krylov/gpu-space.ts';
import { fastestFormat, type FormatTrial, type SparseFormat, timeFormats } from '../../core/krylov/gpu-sparse.ts';
import { SOLVER_PRECISIONS, type SolverPrecision, solveSparse, trueResidual } from '../../core/krylov/sparse-solver.ts';
import { InputError } from '../../core/model/input-error.ts';
import { largestMagnitude } from '../../core/model/largest-magnitude.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { multiplySparse, type SparseMatrix } from '../../core/model/sparse-matrix.ts';
import { type Backend, BackendError } from '../../core/solver/backend.ts';
import { GpuBackend } from '../../core/solver/gpu/gpu-backend.ts';
import { roughVector } from '../../core/solver/lanczos.ts';
import { measureCeilings } from '../../core/solver/measure/benchmark.ts';
import { nearestPowerOfTwo } from '../../core/solver/scales.ts';
import { Stopwatch } from '../../core/solver/stopwatch.ts';
import { VERSION } from '../../core/version.ts';
import { readFile } from '../io/files.ts';
import { chooseBackend, type SolverFlags, withBackend } from './device.ts';
import { print, printJson, say, table } from './terminal.ts';

const TOLERANCE = 1e-10;
const MOST_ITERATIONS = 20_000;

interface SolverTrial {
  readonly precision: SolverPrecision;
  readonly seconds?: number;
  readonly iterations?: number;
  readonly corrections?: number;
  /** Checked in 64-bit floats. */
  readonly residual?: number;
  /** Why the tolerance was not reached. */
  readonly trouble?: string;
}

export function isMatrixPath(path: string): boolean {
  return /\.mtx$/i.test(path);
}

/** Scaled by a power of two, so that the entries of any matrix fit 32-bit floats. */
function loadMatrix(path: string): { matrix: SparseMatrix; symmetric: boolean } {
  const { matrix, symmetric } = readMatrixMarket(readFile(path, LIMITS.matrixBytes), path);
  const unit = nearestPowerOfTwo(largestMagnitude(matrix.values));
  matrix.values.forEach((value, at) => (matrix.values[at] = value / unit));
  return { matrix, symmetric };
}

async function trySolvers(
  backend: Backend,
  matrix: SparseMatrix,
  method: 'cg' | 'gmres',
  format?: SparseFormat,
): Promise<SolverTrial[]> {
  const b = new Float64Array(matrix.size);
  multiplySparse(matrix, b, roughVector(matrix.size));
  const trials: SolverTrial[] = [];
  for (const precision of SOLVER_PRECISIONS) {
    say(`Solving in ${precision} precision...`);
    const stopwatch = new Stopwatch();
    try {
      const options = { method, precision, format, tolerance: TOLERANCE, mostIterations: MOST_ITERATIONS };
      const { x, iterations, corrections, stalled } = await solveSparse(backend, matrix, b, options);
      trials.push({
        precision,
        seconds: stopwatch.seconds,
        iterations,
        corrections,
        residual: trueResidual(matrix, x, b),
        trouble: stalled,
      });
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      trials.push({ precision, trouble: error.message });
    }
  }
  return trials;
}

export async function benchMatrix(paths: readonly string[], flags: SolverFlags): Promise<void> {
  if (paths.length > 1 || flags.precision || flags.variant) {
    const message = 'A matrix is measured by itself, in every format and precision.';
    throw new InputError({ message, remedy: 'Leave out the other inputs, --precision and --variant.' });
  }
  const { matrix, symmetric } = loadMatrix(paths[0]);
  const method = symmetric ? 'cg' : 'gmres';
  await withBackend(chooseBackend(flags), async (backend) => {
    const gpu = backend instanceof GpuBackend ? backend : undefined;
    const formats = gpu ? await timeFormats(() => GpuSpace.create(gpu, matrix.size, 'single'), matrix) : [];
    const copyRate = gpu && (await measureCeilings(gpu)).copyRate;
    const format = fastestFormat(formats);
    const solvers = await trySolvers(backend, matrix, method, format);
    const [{ adapter }, rows, entries] = [backend.info, matrix.size, matrix.values.length];
    if (flags.json)
      return printJson({ version: VERSION, adapter, copyRate, rows, entries, formats, format, method, solvers });
    print(`${formatCount(rows)} rows and ${formatCount(entries)} entries, on ${adapter}\n`);
    if (copyRate) print(`${describeFormats(formats, copyRate)}\n`);
    print(
      `${symmetric ? 'Conjugate gradients' : 'GMRES'}${format ? ` in ${format}` : ''}, to ${TOLERANCE}\n\n${describeSolvers(solvers)}`,
    );
  });
}

function describeFormats(formats: readonly FormatTrial[], copyRate: number): string {
  const rows = formats.map(({ format, seconds, bytes }) =>
    seconds && bytes
      ? [
          format,
          formatSeconds(seconds),
          formatBytes(bytes),
          `${formatBytes(bytes / seconds)}/s`,
          `${formatFigure((100 * bytes) / seconds / copyRate)} %`,
        ]
      : [format, 'too large', '', '', ''],
  );
  return table([['Format', 'A product', 'Bytes', 'Bandwidth', 'Of copy'], ...rows], 1);
}

function describeSolvers(solvers: readonly SolverTrial[]): string {
  const rows = solvers.map(({ precision, seconds, iterations, corrections, residual }) => [
    precision,
    seconds === undefined ? '' : formatSeconds(seconds),
    String(iterations ?? ''),
    String(corrections ?? ''),
    residual?.toExponential(1) ?? '',
  ]);
  const troubles = solvers.flatMap(({ precision, trouble }) => (trouble ? [`${precision}: ${trouble}`] : []));
  return [table([['Precision', 'Time', 'Iterations', 'Corrections', 'True residual'], ...rows], 1), ...troubles].join(
    '\n',
  );
}
