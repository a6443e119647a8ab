import type { Algebra } from '../../krylov/algebra.ts';
import { jacobi, type LinearSystem, NOTHING, type Operator } from '../../krylov/space.ts';
import { multiplyPoints } from '../../model/sparse-matrix.ts';
import type { Preconditioner } from '../results.ts';
import { stiffnessDiagonal } from './diagonal.ts';
import type { StaticProblem } from './problem.ts';
import { twoLevel } from './two-level.ts';

export async function staticOperator<Vector>(
  algebra: Algebra<Vector>,
  problem: StaticProblem,
): Promise<Operator<Vector>> {
  const { space } = algebra;
  const spread = await algebra.onPoints(problem.form.spread);
  const addStiffness = await algebra.addStiffness(problem.form);
  const collect = await algebra.onPoints(problem.collect);
  const [field, force] = [space.vector(), space.vector()];
  return (product, x) => {
    spread(field, x);
    space.update(force, NOTHING, NOTHING, x);
    addStiffness(force, field);
    collect(product, force);
  };
}

/** A point takes the stiffness of those that hang on it by the squares of their weights. */
function freeDiagonal({ form, collect }: StaticProblem): Float64Array {
  const diagonal = new Float64Array(3 * form.pointCount);
  multiplyPoints(
    { ...collect, values: collect.values.map((weight) => weight * weight) },
    diagonal,
    stiffnessDiagonal(form),
  );
  return diagonal;
}

export async function staticSystem<Vector>(
  algebra: Algebra<Vector>,
  problem: StaticProblem,
  preconditioner: Preconditioner,
): Promise<LinearSystem<Vector>> {
  const { space } = algebra;
  const diagonal = freeDiagonal(problem);
  const plain = { space, apply: await staticOperator(algebra, problem), precondition: jacobi(space, diagonal) };
  if (preconditioner === 'jacobi') return plain;
  return { ...plain, precondition: await twoLevel(algebra, plain, problem, diagonal), isCostly: true };
}
