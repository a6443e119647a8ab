import { largestOfTridiagonal } from '../solver/lanczos.ts';
import { type LinearSystem, type Method, NOTHING, PLUS, type Spectrum } from './space.ts';

/** Iterations between checks, which are the only times that the host waits for the device. */
const WINDOW = 16;
const COSTLY_WINDOW = 2;
/** More of Lanczos's matrix would cost more to search than it adds to the estimate. */
const MOST_LANCZOS_ROWS = 4000;

const RESIDUAL = 1;
/** The slots of r · z and of p · A p, which go round. */
const rzOf = (iteration: number): number => 2 + (iteration % (2 * WINDOW));
const curvatureOf = (iteration: number): number => 2 * WINDOW + rzOf(iteration);

/** CG's step lengths α and turns β are Lanczos's tridiagonal matrix, whose ends approach those of the spectrum. */
function spectrumOf(steps: readonly number[], turns: readonly number[]): Spectrum | undefined {
  if (steps.length === 0) return undefined;
  const diagonal = steps.map((step, at) => 1 / step + (at && turns[at - 1] / steps[at - 1]));
  const beside = steps.map((step, at) => Math.sqrt(turns[at]) / step);
  const largest = largestOfTridiagonal(diagonal, beside);
  const least =
    largest -
    largestOfTridiagonal(
      diagonal.map((entry) => largest - entry),
      beside,
    );
  return [Math.max(least, Number.EPSILON * largest), largest];
}

/** Preconditioned conjugate gradients, for a symmetric and positive definite operator and preconditioner. */
export function conjugateGradients<Vector>(system: LinearSystem<Vector>): Method<Vector> {
  const { space, apply, precondition } = system;
  const window = system.isCostly ? COSTLY_WINDOW : WINDOW;
  const [r, z, p, q] = [space.vector(), space.vector(), space.vector(), space.vector()];
  return async (x, b, demand) => {
    space.update(x, NOTHING, NOTHING, b);
    space.update(r, NOTHING, PLUS, b);
    precondition(p, r);
    space.dot(r, p, rzOf(0));
    const [steps, turns]: number[][] = [[], []];
    for (let iterations = 0; ;) {
      for (const end = iterations + window; iterations < end; iterations++) {
        const [rz, next, curvature] = [rzOf(iterations), rzOf(iterations + 1), curvatureOf(iterations)];
        apply(q, p);
        space.dot(p, q, curvature);
        space.update(x, PLUS, [1, rz, curvature], p);
        space.update(r, PLUS, [-1, rz, curvature], q);
        precondition(z, r);
        space.dot(r, z, next);
        space.update(p, [1, next, rz], PLUS, z);
      }
      space.norm(r, RESIDUAL);
      const scalars = await space.readScalars();
      let isDefinite = true;
      for (let done = iterations - window; done < iterations; done++) {
        const [rz, next, curvature] = [rzOf(done), rzOf(done + 1), curvatureOf(done)].map((slot) => scalars[slot]);
        isDefinite &&= rz >= 0 && curvature >= 0;
        if (!(rz > 0 && next > 0 && curvature > 0) || steps.length === MOST_LANCZOS_ROWS) continue;
        steps.push(rz / curvature);
        turns.push(next / rz);
      }
      const residual = scalars[RESIDUAL];
      demand.onCheck?.(iterations, residual);
      const isDone = residual <= demand.tolerance;
      if (isDone || !isDefinite || iterations >= demand.mostIterations) {
        const breakdown =
          isDone || isDefinite ? undefined : `In ${space.arithmetic} precision, the matrix is not positive definite.`;
        return { iterations, spectrum: spectrumOf(steps, turns), breakdown };
      }
    }
  };
}
