import { diagonalOf, multiplySparse, type SparseMatrix } from '../model/sparse-matrix.ts';
import { misfit } from '../signal/misfit.ts';
import { type Backend, BackendError } from '../solver/backend-types.ts';
import { GpuBackend } from '../solver/gpu/gpu-backend.ts';
import { conjugateGradients } from './conjugate-gradients.ts';
import { CpuSpace } from './cpu-space.ts';
import { gmres } from './gmres.ts';
import { type GpuArithmetic, GpuSpace } from './gpu-space.ts';
import { createSparse, type SparseFormat } from './gpu-sparse.ts';
import { hasQuasiDouble } from './quasi-double-test.ts';
import { type Solution, solve, type SolveOptions } from './refinement.ts';
import { type Arithmetic, jacobi, type LinearSystem } from './space.ts';

/** `refined` solves in single precision, and corrects by residuals in quasi-double. */
export const SOLVER_PRECISIONS = ['single', 'refined', 'quasi-double'] as const;
export type SolverPrecision = (typeof SOLVER_PRECISIONS)[number];

export interface SparseSolveOptions extends SolveOptions {
  readonly method: 'cg' | 'gmres';
  readonly precision: SolverPrecision;
  readonly format?: SparseFormat;
}

export interface SparseSolution extends Solution {
  /** What the residuals were taken in. Double is on the CPU. */
  readonly residualArithmetic: Arithmetic;
}

type AnySystem = LinearSystem<unknown>;

function onCpu(matrix: SparseMatrix, arithmetic: 'single' | 'double'): AnySystem {
  const space = new CpuSpace(matrix.size, arithmetic);
  const held = arithmetic === 'single' ? { ...matrix, values: matrix.values.map(Math.fround) } : matrix;
  const apply: LinearSystem<Float32Array | Float64Array>['apply'] = (product, x) => multiplySparse(held, product, x);
  return { space, apply, precondition: jacobi(space, diagonalOf(matrix)) } as AnySystem;
}

async function onGpu(
  backend: GpuBackend,
  matrix: SparseMatrix,
  arithmetic: GpuArithmetic,
  format: SparseFormat,
): Promise<AnySystem> {
  const space = await GpuSpace.create(backend, matrix.size, arithmetic);
  const operator = await createSparse(space, matrix, format);
  if (operator) return { space, apply: operator.apply, precondition: jacobi(space, diagonalOf(matrix)) } as AnySystem;
  space.dispose();
  throw new BackendError(
    `The matrix is too large for the buffers of ${backend.info.adapter} in ${arithmetic} precision.`,
  );
}

/** Solves with Jacobi's preconditioner. On the CPU, 64-bit floats stand for quasi-double. */
export async function solveSparse(
  backend: Backend,
  matrix: SparseMatrix,
  b: Float64Array,
  options: SparseSolveOptions,
): Promise<SparseSolution> {
  const { precision, format = 'csr' } = options;
  const gpu = backend instanceof GpuBackend ? backend : undefined;
  const hasPairs = gpu && precision !== 'single' && (await hasQuasiDouble(gpu));
  if (gpu && precision === 'quasi-double' && !hasPairs)
    throw new BackendError(`${backend.info.adapter} failed the self-test of quasi-double arithmetic. Use refined.`);
  const systems: AnySystem[] = [];
  try {
    if (precision !== 'quasi-double')
      systems.push(gpu ? await onGpu(gpu, matrix, 'single', format) : onCpu(matrix, 'single'));
    if (precision !== 'single')
      systems.push(hasPairs ? await onGpu(gpu, matrix, 'quasi-double', format) : onCpu(matrix, 'double'));
    const [inner, outer = inner] = systems;
    const solution = await solve(outer, inner, options.method === 'cg' ? conjugateGradients : gmres, b, options);
    return { ...solution, residualArithmetic: outer.space.arithmetic };
  } finally {
    for (const { space } of systems) space.dispose();
  }
}

/** |b − A x| / |b|, in 64-bit floats. */
export function trueResidual(matrix: SparseMatrix, x: Float64Array, b: Float64Array): number {
  const product = new Float64Array(matrix.size);
  multiplySparse(matrix, product, x);
  return misfit([product], [b]);
}
