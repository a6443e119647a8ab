import { createBasis } from '../mesh/basis.ts';
import { MeshLocator, placePoint } from '../mesh/locate.ts';
import { meshOf } from '../mesh/model-mesh.ts';
import { type FieldPath, InputError, type Problem } from '../model/input-error.ts';
import { sourceHistory, type TimeFunction } from '../model/pulse.ts';
import { expandReceivers } from '../model/receivers.ts';
import type { Model, Position, Source } from '../model/schema.ts';
import { sourceOrigin } from '../model/source-places.ts';
import { sourceStrength } from '../model/sources.ts';
import type { TraceHeader } from '../model/traces.ts';
import { refuse } from '../model/validate.ts';
import type { WaveProblem } from './executor.ts';
import type { Load } from './loads.ts';
import type { Plan } from './plan.ts';
import { stepCount } from './resolution.ts';
import type { RunSetup } from './run-types.ts';
import { chooseStep } from './time-step.ts';
import { planViews } from './view-plan.ts';
import type { FrameLayout } from './views.ts';

/** A model made discrete: all that a run needs but a device. */
export interface Simulation {
  readonly problem: WaveProblem;
  readonly steps: number;
  readonly traces: TraceHeader;
  readonly frames?: FrameLayout;
  readonly sources: RunSetup['sources'];
  readonly warnings: readonly Problem[];
  /** The loads' factors over some steps, as an executor takes them. */
  amplitudes(firstStep: number, steps: number): Float64Array;
}

export interface SimulationOptions {
  readonly partitions?: number;
  readonly frameBudgetBytes?: number;
}

type Placed = ReturnType<typeof placePoint>;

/** Places every point, so that one message can name all that are outside. */
function placeAll(locator: MeshLocator, points: readonly { at: Position; field: FieldPath }[]): Placed[] {
  const problems: Problem[] = [];
  const placed = points.flatMap(({ at, field }) => {
    try {
      return [placePoint(locator, at, field)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  refuse(problems);
  return placed;
}

/** The source with its history's largest size moved into its strength, so that executors can scale the field. */
function normalise(
  source: Source,
  history: TimeFunction,
  times: Float64Array,
): { strength: Load['strength']; history: TimeFunction } {
  const peak = times.reduce((most, time) => Math.max(most, Math.abs(history(time))), 0) || 1;
  const given = sourceStrength(source);
  if (!given) throw new TypeError('The source is not a force or a moment at a point.');
  const strength: Load['strength'] =
    'tensor' in given
      ? { tensor: given.tensor.map((entry) => peak * entry) }
      : { force: [peak * given.force[0], peak * given.force[1], peak * given.force[2]] };
  return { strength, history: (time) => history(time) / peak };
}

/** A peak found among this many times is near enough for a scale. */
const PEAK_SEARCH_TIMES = 512;

export function prepareSimulation(model: Model, plan: Plan, options: SimulationOptions = {}): Simulation {
  const mesh = meshOf(model, plan.grid);
  const basis = createBasis(plan.degree);
  const locator = new MeshLocator(mesh);
  const receivers = expandReceivers(model);
  const placed = placeAll(locator, [
    ...model.sources.map((source, index) => ({ at: sourceOrigin(model, source), field: ['sources', index, 'at'] })),
    ...receivers,
  ]);
  const placedReceivers = placed.slice(model.sources.length);

  const { dt, warnings } = chooseStep(mesh, basis, model.time?.step, plan.accurateStep);
  const steps = stepCount(model, dt);
  const { start = 0, sampleEvery = 1 } = model.time ?? {};
  const searched = new Float64Array(PEAK_SEARCH_TIMES).map(
    (_, at) => start + dt * Math.floor((at * steps) / PEAK_SEARCH_TIMES),
  );
  const drives = model.sources.map((source) => normalise(source, sourceHistory(source, model), searched));
  const views =
    options.frameBudgetBytes === undefined
      ? undefined
      : planViews(mesh, locator, { start, dt, steps, band: plan.band }, options.frameBudgetBytes);

  return {
    problem: {
      mesh,
      basis,
      dt,
      loads: drives.map(({ strength }, index) => ({ strength, history: index, locations: placed[index].locations })),
      histories: drives.length,
      probes: placedReceivers.map(({ locations }) => locations[0]),
      partitions: options.partitions ?? 1,
      views: views?.request,
    },
    steps,
    traces: {
      start,
      interval: dt * sampleEvery,
      sampleCount: Math.ceil(steps / sampleEvery),
      stations: receivers.map(({ network, name }, index) => ({
        network,
        name,
        position: placedReceivers[index].position,
      })),
      quantities: [...new Set(model.record)],
    },
    frames: views?.layout,
    sources: model.sources.map(({ name }, index) => ({
      name: name ?? `Source ${index + 1}`,
      position: placed[index].position,
    })),
    warnings: [...plan.warnings, ...warnings],
    amplitudes: (firstStep, count) =>
      new Float64Array(count * drives.length).map((_, at) =>
        drives[at % drives.length].history(start + dt * (firstStep + Math.floor(at / drives.length))),
      ),
  };
}
