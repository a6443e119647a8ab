import { withAlgebras } from '../../krylov/algebra.ts';
import { gmres } from '../../krylov/gmres.ts';
import { solve } from '../../krylov/refinement.ts';
import { isFluidElement } from '../../mesh/mesh.ts';
import { figure } from '../../model/wording.ts';
import type { Backend } from '../../solver/backend-types.ts';
import { loadVector } from '../loads.ts';
import type { HarmonicOptions, SolveReport } from '../results.ts';
import { readAt } from '../sites.ts';
import { beginStage, precisionOn, watchedSolve } from '../solving.ts';
import { fewPeriods } from './few-periods.ts';
import { steadyOperator, type SteadySystem, steadySystem } from './steady-system.ts';
import type { SteadyMotion, SteadyProblem } from './steady.ts';
import { soundTones, steadyAmplitudes, type Tones } from './tones.ts';
import { freedomOf, numberWavePoints } from './wave-points.ts';

const TOLERANCE = 1e-5;
/** Each is several periods of time steps. */
const MOST_ITERATIONS = 2000;
/** Samples of the pulse to a period of the highest frequency, from which each load's amplitude and phase are found. */
const PULSE_SAMPLES = 100;

/** The real parts, and then the imaginary ones. */
function steadyLoad({ points, omega, loadWeightOf }: SteadySystem, tones: Tones): Float64Array {
  const amplitudes = steadyAmplitudes(tones, omega);
  const load = new Float64Array(6 * points.pointCount);
  for (const part of [0, 1]) {
    const amplitudeOf = (drive: number, element: number): number =>
      amplitudes[drive][part] * loadWeightOf(isFluidElement(points.mesh, element));
    const forces = loadVector(points, tones.drives, amplitudeOf);
    for (let point = points.firstFluid; point < points.pointCount; point++)
      forces[3 * point] *= freedomOf(points, point);
    load.set(forces, part * forces.length);
  }
  return load;
}

/** The steady motion at each frequency in turn, as the solution of a linear system. */
export async function byGmres(
  problem: SteadyProblem,
  backend: Backend,
  options: HarmonicOptions,
): Promise<SteadyMotion> {
  const { ground, places, frequencies, sites } = problem;
  const tones = soundTones(places, frequencies, 1 / (PULSE_SAMPLES * Math.max(...frequencies)));
  const points = numberWavePoints(ground.mesh, ground.basis);
  const setting = {
    precision: precisionOn(backend, options.precision),
    preconditioner: 'time-steps',
    unknowns: points.mass.reduce((sum, _, point) => sum + freedomOf(points, point), 0),
    tolerance: options.tolerance ?? TOLERANCE,
  } as const;
  const [motions, solves]: [Float64Array[], SolveReport[]] = [[], []];
  let deviceBytes = 0;
  for (const frequency of frequencies) {
    await beginStage(`Preparing the solver for ${figure(frequency)} Hz`, options);
    const system = steadySystem(points, 2 * Math.PI * frequency);
    const { x, report } = await withAlgebras(backend, setting.precision, 3 * points.pointCount, async (algebras) => {
      const inner = {
        ...(await steadyOperator(algebras.inner, system)),
        precondition: await fewPeriods(algebras.inner, system, ground.step.longest),
        isCostly: true,
      };
      const outer = algebras.outer === algebras.inner ? inner : await steadyOperator(algebras.outer, system);
      const solved = await watchedSolve(`Solving at ${figure(frequency)} Hz`, options, setting, (watch) =>
        solve(outer, inner, gmres, steadyLoad(system, tones), { ...watch, mostIterations: MOST_ITERATIONS }),
      );
      deviceBytes = Math.max(deviceBytes, algebras.deviceBytes());
      return solved;
    });
    const parts = [x.subarray(0, x.length / 2), x.subarray(x.length / 2)];
    const read = sites.map((site) => parts.map((part) => readAt(site, points, part)));
    motions.push(
      Float64Array.from(read.flatMap(([real, imaginary]) => real.flatMap((value, axis) => [value, imaginary[axis]]))),
    );
    solves.push(report);
  }
  return { motions, solves, sources: tones.sources, deviceBytes };
}
