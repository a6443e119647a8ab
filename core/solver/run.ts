import { elementCount } from '../mesh/mesh.ts';
import { withoutData } from '../model/bulk-data.ts';
import type { Model } from '../model/schema.ts';
import { figure } from '../model/wording.ts';
import { VERSION } from '../version.ts';
import type { Backend } from './backend-types.ts';
import type { Executor } from './executor.ts';
import { variantFor, workloadOf } from './measure/tuning.ts';
import { type MeshReport, reportMesh } from './mesh-report.ts';
import { planRun } from './plan.ts';
import type { RunOptions, RunRecord, RunSetup } from './run-types.ts';
import { prepareSimulation, type Simulation } from './simulation.ts';
import { Stopwatch } from './stopwatch.ts';
import { TimeLoop } from './time-loop.ts';

/** Past this many elements, building the mesh is too slow for a check; the run still makes every test. */
const MOST_CHECKED_ELEMENTS = 2_000_000;

/**
 * Makes the tests that need the mesh but no device: that every point lies in it, and that a given step is stable.
 * Returns a report on the mesh, unless it is too large to build for a check.
 */
export function checkModel(model: Model): MeshReport | undefined {
  const plan = planRun(model);
  if (plan.elements > MOST_CHECKED_ELEMENTS) return undefined;
  return reportMesh(prepareSimulation(model, plan).problem.mesh, plan.degree, model.frequency);
}

/**
 * Runs a model. Bad input throws an InputError, and a device that cannot hold the run a BackendError, before any step.
 * From then on the outcome is in the record's status.
 */
export async function runModel(model: Model, backend: Backend, options: RunOptions = {}): Promise<RunRecord> {
  const stopwatch = new Stopwatch();
  const plan = planRun(model);
  options.onLog?.(`Meshing ${plan.elements.toLocaleString('en-US')} elements of degree ${plan.degree}.`);
  const simulation = prepareSimulation(model, plan, options);
  const { problem, steps, traces, sources, warnings } = simulation;
  const variant = await variantFor(backend, workloadOf(model, plan), options);
  options.onLog?.(
    `Preparing ${steps.toLocaleString('en-US')} steps of ${figure(problem.dt)} s on ${backend.info.adapter}${variant ? `, with the kernels ${variant}` : ''}.`,
  );

  const executor = await backend.createExecutor(problem, variant);
  try {
    const setup: RunSetup = {
      ...backend.info,
      ...(variant && { variant }),
      ranks: 1,
      elements: elementCount(problem.mesh),
      degree: plan.degree,
      steps,
      dt: problem.dt,
      band: plan.band,
      setupSeconds: stopwatch.seconds,
      deviceBytes: executor.deviceBytes,
      warnings,
      sources,
      receivers: traces.stations,
    };
    await options.onSetup?.(setup, traces, simulation.frames);
    const outcome = await stepSimulation(simulation, executor, setup, options);
    return { ...outcome, version: VERSION, ...setup, deviceBytes: executor.deviceBytes, model: withoutData(model) };
  } finally {
    executor.dispose();
  }
}

/** Steps a prepared simulation, turning whatever goes wrong into a failed outcome. */
export async function stepSimulation(
  simulation: Simulation,
  executor: Executor,
  { precision, band }: Pick<RunSetup, 'precision' | 'band'>,
  options: RunOptions,
): Promise<Pick<RunRecord, 'status' | 'error' | 'stepsDone' | 'loopSeconds'>> {
  const loop = new TimeLoop(simulation, executor, precision, options);
  try {
    await loop.run();
    const { stepsDone, seconds: loopSeconds } = loop;
    if (simulation.frames)
      await options.onPeaks?.({ grid: simulation.frames.surface, band, ...(await executor.readPeaks()) });
    return { status: stepsDone === simulation.steps ? 'done' : 'cancelled', stepsDone, loopSeconds };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return { status: 'failed', error: message, stepsDone: loop.stepsDone, loopSeconds: loop.seconds };
  }
}
