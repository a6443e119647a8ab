import type { Problem } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import type { TraceHeader } from '../model/traces.ts';
import { wireReceivers, type Wiring } from './channels.ts';
import { driveSource, loadsOf, placedSources } from './drives.ts';
import type { WaveProblem } from './executor.ts';
import { amplitudesOf, type Clock } from './histories.ts';
import { MeshedGround } from './meshed-ground.ts';
import { mapOrRefuse, Places } from './places.ts';
import type { Plan } from './plan.ts';
import { roundStep, stepCount } from './plan/resolution.ts';
import type { RunSetup } from './run-types.ts';
import type { FrameLayout } from './views.ts';

/** A model made discrete: all that a run needs but a device. */
export interface Simulation {
  readonly problem: WaveProblem;
  readonly steps: number;
  readonly traces: TraceHeader;
  readonly channels: Wiring['channels'];
  readonly frames?: FrameLayout;
  readonly sources: RunSetup['sources'];
  readonly warnings: readonly Problem[];
  /** The changes in the loads' factors over some steps, as an executor takes them. */
  amplitudes(firstStep: number, steps: number): Float64Array;
}

export interface SimulationOptions {
  readonly partitions?: number;
  readonly frameBudgetBytes?: number;
  readonly tracksEnergy?: boolean;
}

/** The model's own step, which must be stable, or else the longest that is both stable and accurate. */
export function timeStepOf(model: Model, plan: Plan, { step }: MeshedGround): number {
  return model.time?.step ?? roundStep(Math.min(step.longest, plan.accurateStep));
}

export function prepareSimulation(
  model: Model,
  plan: Plan,
  options: SimulationOptions = {},
  ground: MeshedGround = new MeshedGround(model, plan),
): Simulation {
  const { mesh, basis } = ground;
  const places = new Places(model, mesh, ground.locator);
  const { probes, stations, channels } = wireReceivers(places);

  const dt = timeStepOf(model, plan, ground);
  const steps = stepCount(model, dt);
  const { start = 0, sampleEvery = 1 } = model.time ?? {};
  const clock: Clock = { start, dt, steps };
  const sources = mapOrRefuse(model.sources, (source, index) => driveSource(places, source, index, clock));
  const drives = sources.flatMap((source) => source.drives);
  const histories = drives.map(({ history }) => history);
  const views =
    options.frameBudgetBytes === undefined
      ? undefined
      : ground.views({ ...clock, band: plan.band }, options.frameBudgetBytes);
  return {
    problem: {
      mesh,
      basis,
      dt,
      loads: loadsOf(drives),
      histories: histories.length,
      probes,
      partitions: options.partitions ?? 1,
      views: views?.request,
      tracksEnergy: options.tracksEnergy,
    },
    steps,
    traces: {
      start,
      interval: dt * sampleEvery,
      sampleCount: Math.ceil(steps / sampleEvery),
      stations,
      quantities: [...channels.keys()],
    },
    channels,
    frames: views?.layout,
    sources: placedSources(model, sources),
    warnings: [...plan.warnings, ...ground.step.warnings],
    amplitudes: (firstStep, count) => amplitudesOf(histories, firstStep, count),
  };
}
