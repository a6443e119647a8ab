import { elementCount } from '../mesh/mesh.ts';
import { withoutData } from '../model/bulk-data.ts';
import { errorData } from '../model/error-data.ts';
import type { Model } from '../model/schema.ts';
import { figure } from '../model/wording.ts';
import { VERSION } from '../version.ts';
import { type Backend, DeviceLost } from './backend-types.ts';
import { fingerprintOf, requireSameRun } from './checkpoint.ts';
import { KeptSetup } from './kept-setup.ts';
import { variantFor, workloadOf } from './measure/tuning.ts';
import { type MeshReport, reportMesh } from './mesh-report.ts';
import { planRun } from './plan.ts';
import { precisionWarnings } from './precision.ts';
import type { RunOptions, RunRecord, RunSetup } from './run-types.ts';
import { prepareSimulation } from './simulation.ts';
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
 * Runs a model. Bad input or a checkpoint of another run throws an InputError, and a device that cannot hold the run a
 * BackendError, before any step. From then on the outcome is in the record's status.
 */
export async function runModel(model: Model, backend: Backend, options: RunOptions = {}): Promise<RunRecord> {
  const kept = options.kept ?? new KeptSetup();
  let record: RunRecord | undefined;
  try {
    return (record = await runOn(kept, model, backend, options));
  } finally {
    if (!options.kept || !record || record.status === 'failed') kept.dropExecutor();
    await options.leader?.release();
  }
}

async function runOn(kept: KeptSetup, model: Model, backend: Backend, options: RunOptions): Promise<RunRecord> {
  const stopwatch = new Stopwatch();
  const { resume, leader } = options;
  const ranks = leader?.size;
  const { adapter, backend: kind, precision } = backend.info;
  let fingerprint: string | undefined;
  // Found only if a checkpoint needs it, since a large model takes a while.
  const fingerprinted = async (): Promise<string> => (fingerprint ??= await fingerprintOf(model));
  if (resume) {
    const named = options.variant !== undefined && { variant: options.variant };
    requireSameRun(resume.header, {
      version: VERSION,
      model: await fingerprinted(),
      backend: kind,
      precision,
      ranks,
      ...named,
    });
  }
  const { frameBudgetBytes, variant: named } = resume?.header ?? options;

  const plan = planRun(model);
  options.onLog?.(`Meshing ${plan.elements.toLocaleString('en-US')} elements of degree ${plan.degree}.`);
  const wanted = { ...options, frameBudgetBytes, tracksEnergy: options.onEnergy !== undefined };
  const ground = kept.groundFor(model, plan);
  ground.stiffnesses = await leader?.shareOut(model, ground, backend);
  const simulation = prepareSimulation(model, plan, wanted, ground);
  const { problem, steps, traces, sources, warnings } = simulation;
  const { dt } = problem;
  const variant = await variantFor(backend, workloadOf(model, plan), { ...options, variant: named });
  const kernels = variant ? `, with the kernels ${variant}` : '';
  options.onLog?.(`Preparing ${steps.toLocaleString('en-US')} steps of ${figure(dt)} s on ${adapter}${kernels}.`);

  const shared = await leader?.prepare(problem, variant);
  const { executor, reused } = shared
    ? { executor: shared, reused: false }
    : await kept.executorFor(backend, problem, variant);
  const loop = new TimeLoop(simulation, executor, precision, options);
  const layout = { dt, steps, regions: loop.state.map(({ bytes }) => bytes) };
  if (resume) {
    requireSameRun(resume.header, layout);
    await loop.restore(resume);
  }
  const setup: RunSetup = {
    ...backend.info,
    ...(variant && { variant }),
    ranks: ranks ?? 1,
    ...(shared && { parts: shared.setups }),
    elements: elementCount(problem.mesh),
    degree: plan.degree,
    steps,
    dt,
    band: plan.band,
    ...(resume && { resumedAt: { step: resume.header.step, samples: resume.header.samples } }),
    ...(reused && { reusedSetup: true }),
    setupSeconds: stopwatch.seconds,
    deviceBytes: executor.deviceBytes,
    warnings: [...warnings, ...precisionWarnings(precision, problem.mesh, plan.band)],
    sources,
    receivers: traces.stations,
  };
  await options.onSetup?.(setup, traces, simulation.frames);
  const ending = await endingOf(backend, async () => {
    const device = { backend: kind, precision, adapter, variant, ranks };
    await loop.run(async () => ({
      version: VERSION,
      model: await fingerprinted(),
      ...device,
      frameBudgetBytes,
      ...layout,
    }));
    if (simulation.frames)
      await options.onPeaks?.({ grid: simulation.frames.surface, band: plan.band, ...(await executor.readPeaks()) });
    return loop.stepsDone === steps;
  });
  const { stepsDone, seconds: loopSeconds, checkpointSeconds } = loop;
  const outcome = { ...ending, stepsDone, loopSeconds, checkpointSeconds };
  return { ...outcome, version: VERSION, ...setup, deviceBytes: executor.deviceBytes, model: withoutData(model) };
}

/** Turns whatever goes wrong in the time loop into a failed ending. `step` says whether it reached the end. */
async function endingOf(
  backend: Backend,
  step: () => Promise<boolean>,
): Promise<Pick<RunRecord, 'status' | 'error' | 'deviceLost'>> {
  try {
    return { status: (await step()) ? 'done' : 'cancelled' };
  } catch (error) {
    const loss = error instanceof DeviceLost ? error : await backend.loss?.();
    return { status: 'failed', error: errorData(loss ?? error).message, ...(loss && { deviceLost: true }) };
  }
}
