import type { Algebra } from '../../krylov/algebra.ts';
import type { Pair } from '../../krylov/pair-space.ts';
import { constants, MINUS, NOTHING, type Operator, PLUS } from '../../krylov/space.ts';
import type { SparseMatrix } from '../../model/sparse-matrix.ts';
import { invertShifted, symmetricTimes } from '../../solver/symmetric.ts';
import { pointMatrix, type PointRows, type SteadySystem } from './steady-system.ts';

const PERIODS = 4;
/** With fewer, the dashpots' central difference strays from iω. */
const LEAST_STEPS = 12;
/** The steps whose coefficients are on the device at once. */
const CHUNK = 64;

/** Leapfrog's matrices, in (M + L + ½ dt C) (w′ − w) = dt² (f − K x + ω² Lᵀ x) − dt C w. */
interface Leapfrog {
  /** C / dt. The stiffness's own losses are in it as a drag on the mass, which takes as much from a wave at ω. */
  readonly drag: SparseMatrix;
  /** −ω² Lᵀ */
  readonly pull: SparseMatrix;
  /** dt² (M + L + ½ dt C)⁻¹ */
  readonly response: SparseMatrix;
}

function leapfrogOf({ points, omega, stiffness, weightOf, coupling }: SteadySystem, dt: number): Leapfrog {
  const { mass, dashpots, contacts } = points;
  const dragOn = (point: number): number => stiffness.loss[point] * omega * mass[point];
  /** (M + ½ dt C)⁻¹ */
  const inverseAt = (point: number, fluid: boolean): Float64Array => {
    const heavier = mass[point] + (dt * dragOn(point)) / 2;
    const inverse = dashpots.get(point)?.slice() ?? new Float64Array(6);
    invertShifted(inverse, 0, dt / (2 * heavier));
    return inverse.map((entry) => entry / (heavier * weightOf(fluid)));
  };
  return {
    drag: pointMatrix(points, (point, fluid) => {
      const [factor, drag] = [weightOf(fluid) / dt, dragOn(point)];
      return { own: dashpots.get(point)?.map((entry, at) => factor * (entry + (at < 3 ? drag : 0))) ?? factor * drag };
    }),
    pull: pointMatrix(points, (point, fluid) => ({
      across: fluid ? contacts.get(point)?.area.map((entry) => -omega * omega * coupling * entry) : undefined,
    })),
    response: pointMatrix(points, (point, fluid): PointRows => {
      const own = inverseAt(point, fluid).map((entry) => dt * dt * entry);
      const contact = fluid ? undefined : contacts.get(point);
      const factor = contact ? -coupling * inverseAt(contact.other, true)[0] : 0;
      return {
        own: dashpots.has(point) ? own : own[0],
        across: contact && symmetricTimes(own, 0, contact.area).map((entry) => factor * entry),
      };
    }),
  };
}

/** For each step: the force's two factors, and those that take the real and imaginary parts from the motion after it. */
function scheduleOf(stepsPerPeriod: number): Float64Array {
  const [steps, angle] = [PERIODS * stepsPerPeriod, (2 * Math.PI) / stepsPerPeriod];
  const schedule = new Float64Array(4 * steps);
  for (let step = 0; step < steps; step++) {
    const weight = (4 / steps) * Math.sin((Math.PI * (step + 1)) / steps) ** 2;
    const [now, next] = [angle * step, angle * (step + 1)];
    schedule.set([-Math.cos(now), Math.sin(now), weight * Math.cos(next), -weight * Math.sin(next)], 4 * step);
  }
  return schedule;
}

/**
 * A preconditioner for a steady motion: it shakes the ground from rest with the residual for a few periods, and takes the
 * part of the motion at that frequency. That is right for all but what rings on or has far to go, which GMRES then finds.
 */
export async function fewPeriods<Vector>(
  algebra: Algebra<Vector>,
  system: SteadySystem,
  longestStep: number,
): Promise<Operator<Pair<Vector>>> {
  const { space } = algebra;
  const stepsPerPeriod = Math.max(Math.ceil((2 * Math.PI) / (system.omega * longestStep)), LEAST_STEPS);
  // A little shorter than the period's share, so that the second difference is exactly −ω².
  const matrices = leapfrogOf(system, (2 * Math.sin(Math.PI / stepsPerPeriod)) / system.omega);
  const drag = await algebra.sparse(matrices.drag, 'csr');
  const respond = await algebra.sparse(matrices.response, 'csr');
  const pull = matrices.pull.values.length > 0 ? await algebra.sparse(matrices.pull, 'csr') : undefined;
  const addStiffness = await algebra.addStiffness(system.stiffness.real);
  const schedule = scheduleOf(stepsPerPeriod);
  const factors = constants(space, new Array<number>(4 * CHUNK).fill(0));
  const [x, w, against, scratch] = [space.vector(), space.vector(), space.vector(), space.vector()];

  return (motion, force) => {
    for (const vector of [x, w, ...motion]) space.update(vector, NOTHING, NOTHING, force[0]);
    for (let first = 0; first < schedule.length; first += 4) {
      const at = first % factors.length;
      if (at === 0) space.writeScalars(factors[0][1], schedule.subarray(first, first + factors.length));
      drag(against, w);
      addStiffness(against, x);
      force.forEach((part, index) => space.update(against, PLUS, factors[at + index], part));
      if (pull) {
        pull(scratch, x);
        space.update(against, PLUS, PLUS, scratch);
      }
      respond(scratch, against);
      space.update(w, PLUS, MINUS, scratch);
      space.update(x, PLUS, PLUS, w);
      motion.forEach((part, index) => space.update(part, PLUS, factors[at + 2 + index], x));
    }
  };
}
