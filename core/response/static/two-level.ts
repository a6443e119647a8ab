import type { Algebra } from '../../krylov/algebra.ts';
import { chebyshev, estimateSpectrum } from '../../krylov/chebyshev.ts';
import { jacobi, type LinearSystem, MINUS, type Operator, PLUS } from '../../krylov/space.ts';
import { diagonalOf, type SparseMatrix, transposed } from '../../model/sparse-matrix.ts';
import { roughVector } from '../../solver/lanczos.ts';
import { assembleCoarse, COARSE_BASIS, cornerMapOf, spreadToElements } from './coarse-level.ts';
import { constrain } from './constraints.ts';
import type { StaticProblem } from './problem.ts';

const SMOOTHING_STEPS = 3;
/** The smoother takes the spectrum from its top down to this share of it, and leaves the rest to the coarse level. */
const SMOOTHED_SHARE = 1 / 30;
/** Lanczos approaches the top of a spectrum from below. */
const HEADROOM = 1.1;
const SMOOTHER_PROBES = 12;
const COARSE_PROBES = 2000;
const MOST_COARSE_STEPS = 1000;

/** A right-hand side with a part in every mode of the free unknowns, and with `smooth` much in the lowest. */
function probeOf(diagonal: Float64Array, smooth: number): Float64Array {
  const probe = roughVector(diagonal.length);
  for (let at = 0; at < probe.length; at++) probe[at] = (probe[at] + smooth) * Math.sqrt(diagonal[at]);
  return probe;
}

/** A fixed polynomial, so that it needs no dot products and is the same operator each time. */
async function coarseSolver<Vector>(algebra: Algebra<Vector>, matrix: SparseMatrix): Promise<Operator<Vector>> {
  const { space } = algebra;
  const diagonal = diagonalOf(matrix);
  const system = { space, apply: await algebra.sparse(matrix), precondition: jacobi(space, diagonal) };
  const [low, high] = await estimateSpectrum(system, probeOf(diagonal, 1), 1e-3, COARSE_PROBES);
  return chebyshev(
    system,
    [low, HEADROOM * high],
    Math.min(Math.ceil(Math.sqrt((HEADROOM * high) / low)), MOST_COARSE_STEPS),
  );
}

/** Smooths, corrects by the same elements at degree 1, and smooths again. `plain` has Jacobi's preconditioner. */
export async function twoLevel<Vector>(
  algebra: Algebra<Vector>,
  plain: LinearSystem<Vector>,
  problem: StaticProblem,
  diagonal: Float64Array,
): Promise<Operator<Vector>> {
  const { space, apply } = plain;
  const corners = constrain(problem.nested, problem.topology, COARSE_BASIS);
  const coarse = await algebra.ofLength(3 * corners.pointCount);
  const ofElements = await algebra.ofLength(3 * corners.points.length);
  const toElements = spreadToElements(corners);
  const uses = transposed(toElements, corners.pointCount);
  const [{ prolong, gather }, spread, collect] = await Promise.all([
    algebra.onCorners(cornerMapOf(problem.form)),
    ofElements.onPoints(toElements),
    coarse.onPoints(uses),
  ]);
  const solveCoarse = await coarseSolver(coarse, assembleCoarse(problem.form, toElements, uses));
  const [, top] = await estimateSpectrum({ ...plain, isCostly: true }, probeOf(diagonal, 0), 0, SMOOTHER_PROBES);
  const smooth = chebyshev(plain, [SMOOTHED_SHARE * top, HEADROOM * top], SMOOTHING_STEPS);

  const [left, correction] = [space.vector(), space.vector()];
  const [first, second] = [coarse.space.vector(), coarse.space.vector()];
  const atCorners = ofElements.space.vector();
  const findLeft = (z: Vector, r: Vector): void => {
    apply(left, z);
    space.update(left, MINUS, PLUS, r);
  };
  return (z, r) => {
    smooth(z, r);
    findLeft(z, r);
    gather(atCorners, left);
    collect(first, atCorners);
    solveCoarse(second, first);
    spread(atCorners, second);
    prolong(correction, atCorners);
    space.update(z, PLUS, PLUS, correction);
    findLeft(z, r);
    smooth(correction, left);
    space.update(z, PLUS, PLUS, correction);
  };
}
