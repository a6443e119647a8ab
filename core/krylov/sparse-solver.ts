import { diagonalOf, multiplySparse, type SparseMatrix } from '../model/sparse-matrix.ts';
import { misfit } from '../signal/misfit.ts';
import type { Backend } from '../solver/backend-types.ts';
import { type Algebra, withAlgebras } from './algebra.ts';
import { conjugateGradients } from './conjugate-gradients.ts';
import { gmres } from './gmres.ts';
import type { SparseFormat } from './gpu-sparse.ts';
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

/** Solves with Jacobi's preconditioner. */
export function solveSparse(
  backend: Backend,
  matrix: SparseMatrix,
  b: Float64Array,
  options: SparseSolveOptions,
): Promise<SparseSolution> {
  const systemIn = async (algebra: Algebra): Promise<LinearSystem<unknown>> => ({
    space: algebra.space,
    apply: await algebra.sparse(matrix, options.format ?? 'csr'),
    precondition: jacobi(algebra.space, diagonalOf(matrix)),
  });
  return withAlgebras(backend, options.precision, matrix.size, async (algebras) => {
    const inner = await systemIn(algebras.inner);
    const outer = algebras.outer === algebras.inner ? inner : await systemIn(algebras.outer);
    const solution = await solve(outer, inner, options.method === 'cg' ? conjugateGradients : gmres, b, options);
    return { ...solution, residualArithmetic: outer.space.arithmetic };
  });
}

/** |b − A x| / |b|, in 64-bit floats. */
export function trueResidual(matrix: SparseMatrix, x: Float64Array, b: Float64Array): number {
  const product = new Float64Array(matrix.size);
  multiplySparse(matrix, product, x);
  return misfit([product], [b]);
}
