import { layOut, type MeshGrid } from '../mesh/grid.ts';
import { tooMany } from '../model/rules/common.ts';
import { modelDoubts } from '../model/doubts.ts';
import { positionOf } from '../model/ground.ts';
import type { FieldPath, Problem } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import { expandReceivers } from '../model/receivers.ts';
import { type Model, QUANTITIES } from '../model/schema.ts';
import { surveyColumns } from '../model/survey.ts';
import { COMPONENTS } from '../model/traces.ts';
import { firstProblems, refuse } from '../model/validate.ts';
import { figure } from '../model/wording.ts';
import {
  namedSources,
  namedStations,
  oncePerField,
  outsideColumn,
  outsideMap,
  placementWarnings,
} from './plan/placement.ts';
import { pulseWarnings } from './plan/pulses.ts';
import { deviceBytesOf, type MeshSize, sizeOf, stepSecondsOf } from './plan/cost.ts';
import { rateImported } from './plan/imported.ts';
import { setupSecondsOf } from './plan/setup-cost.ts';
import { describeWaves, type Waves } from './plan/waves.ts';
import { chooseResolution, highestFrequency, roundStep, stepCount, type Resolution } from './plan/resolution.ts';
import type { DeviceProfile } from './run-types.ts';

/** What a run will cost and what it will be good for, known before anything large is allocated. */
export interface Plan {
  /** All of them, and those that make up the sponge. Dry columns of the sea and voids are still counted. */
  readonly elements: number;
  readonly spongeElements: number;
  readonly degree: number;
  readonly points: number;
  /** At the model's frequency, in the layer and direction that have the fewest. */
  readonly pointsPerWavelength: number;
  /** The highest frequency that the mesh and step carry at the model's accuracy, Hz. */
  readonly band: number;
  /** The model's own step, or an estimate of the one that a run will take from the operator. */
  readonly dt: number;
  /** The longest step that keeps the promise of accuracy, whether or not it is stable. */
  readonly accurateStep: number;
  readonly steps: number;
  /** Samples in each trace. */
  readonly samples: number;
  readonly stations: number;
  readonly deviceBytes: number;
  readonly traceBytes: number;
  /** On the device that was given: the whole run, and the part that sets up its mesh. */
  readonly expectedSeconds?: number;
  readonly meshSeconds?: number;
  /** Present when the run is too large for the device's memory and a lower frequency would fit. */
  readonly fittingFrequency?: number;
  readonly warnings: readonly Problem[];
  /** None for an imported mesh. */
  readonly grid?: MeshGrid;
}

/** The field that sets the mesh's size, where it is not the frequency. */
function sizeOverride({ mesh, layers }: Model): FieldPath | undefined {
  const key = (['file', 'columns', 'elementSize'] as const).find((name) => mesh?.[name]);
  const layer = layers.findIndex(({ elements }) => elements);
  return key ? ['mesh', key] : layer >= 0 ? ['layers', layer, 'elements'] : undefined;
}

/** The highest frequency, to two digits, whose mesh passes a test; none if the frequency does not set the mesh. */
function fittingFrequencyOf(
  model: Model,
  waves: Waves | undefined,
  fits: (size: MeshSize) => boolean,
): number | undefined {
  if (!waves || sizeOverride(model)) return undefined;
  const holds = (frequency: number): boolean =>
    frequency < model.frequency && fits(sizeOf(model, chooseResolution({ ...model, frequency }, waves)));
  // Counts rise unevenly with frequency, so the rounded value is tested again.
  let frequency = roundStep(highestFrequency(model.frequency, holds));
  for (let tries = 0; tries < 10; tries++, frequency = roundStep(0.99 * frequency)) {
    if (holds(frequency)) return frequency;
  }
  return undefined;
}

function smallerMesh(fitting: number | undefined): string {
  return fitting ? `Lower frequency to ${figure(fitting)} Hz, or make the domain smaller.` : 'Ask for fewer elements.';
}

function* limitProblems(
  model: Model,
  waves: Waves | undefined,
  resolution: Resolution,
  size: MeshSize,
  steps: number,
  values: number,
): Generator<Problem> {
  const fits = ({ elements }: MeshSize): boolean => elements <= LIMITS.elements;
  if (!fits(size)) {
    const remedy = `${smallerMesh(fittingFrequencyOf(model, waves, fits))} Speeds are in m/s and lengths in metres.`;
    yield* tooMany(sizeOverride(model) ?? ['frequency'], size.elements, LIMITS.elements, 'elements', remedy);
  } else if (!(steps <= LIMITS.steps)) {
    const remedy = `Shorten the run, or look for a very thin layer or small domain: the step is ${figure(resolution.dt)} s.`;
    yield* tooMany(model.time?.step ? ['time', 'step'] : ['duration'], steps, LIMITS.steps, 'steps', remedy);
  } else {
    yield* tooMany(
      ['receivers'],
      values,
      LIMITS.traceSamples,
      'recorded samples',
      'Raise time.sampleEvery, or use fewer stations.',
    );
  }
}

function* resolutionWarnings(model: Model, resolution: Resolution): Generator<Problem> {
  const { band, dt, accurateStep, unresolved, outline } = resolution;
  const shore = model.mesh?.leastWaterDepth === undefined ? outline?.leastWaterDepth : 0;
  const isLeftOut = (depth: number): boolean => depth > 0 && depth < (shore ?? 0);
  if (shore && surveyColumns(model).some(({ heights }) => isLeftOut((model.sea?.level ?? 0) - heights[0]))) {
    yield {
      field: ['sea'],
      message: `Where the sea is less than ${figure(shore)} m deep it is left out, and the ground is taken to be dry.`,
      remedy: 'Give mesh.leastWaterDepth to accept this, or to keep more water at the cost of a shorter step.',
    };
  }
  if (band < 0.9 * model.frequency) {
    const stepAtFault = dt > accurateStep && !sizeOverride(model) && !model.mesh?.pointsPerWavelength;
    yield {
      field: stepAtFault ? ['time', 'step'] : (sizeOverride(model) ?? ['mesh', 'pointsPerWavelength']),
      message: `At ${model.accuracy} accuracy this mesh and step carry ${figure(band)} Hz, not the ${figure(model.frequency)} Hz asked for.`,
      remedy: stepAtFault
        ? `Use a step of ${roundStep(accurateStep)} s or less.`
        : 'Refine the mesh, or trust the traces only up to there.',
    };
  }
  if (unresolved) {
    const { gap, x, y, field } = unresolved;
    yield {
      field,
      message: `The mesh misses this surface by ${figure(gap)} m at x = ${figure(x)}, y = ${figure(y)}.`,
      remedy: 'Smooth the surface, or use more mesh.columns.',
    };
  }
  const interval = dt * (model.time?.sampleEvery ?? 1);
  if (interval > dt && interval > 1 / (2 * model.frequency)) {
    yield {
      field: ['time', 'sampleEvery'],
      message: `Samples ${figure(interval)} s apart cannot hold waves of ${figure(model.frequency)} Hz.`,
      remedy: `Use ${Math.max(Math.floor(1 / (2 * model.frequency * dt)), 1)} or less.`,
    };
  }
}

/** Works out the mesh, the step and the cost of a run. Throws an InputError if the model cannot be run. */
export function planRun(model: Model, device?: DeviceProfile): Plan {
  const receivers = expandReceivers(model);
  const stations = namedStations(receivers);
  const points = [...namedSources(model), ...stations];
  refuse(oncePerField(points, (point) => outsideMap(model, point)));
  const positions = stations.map(({ at }) => positionOf(model, at));
  const waves = model.mesh?.data ? undefined : describeWaves(model, positions);
  const resolution: Resolution = waves ? chooseResolution(model, waves) : rateImported(model, positions);
  const { degree, pointsPerWavelength, band, dt, accurateStep } = resolution;
  refuse(oncePerField(points, (point) => outsideColumn(model, resolution, point)));

  const steps = stepCount(model, dt);
  const samples = Math.ceil(steps / (model.time?.sampleEvery ?? 1));
  const values = QUANTITIES.map(
    (quantity) =>
      samples *
      COMPONENTS[quantity].length *
      receivers.filter(({ quantities }) => quantities.includes(quantity)).length,
  );
  const size = sizeOf(model, resolution);
  refuse(limitProblems(model, waves, resolution, size, steps, Math.max(...values)));

  const deviceBytes = deviceBytesOf(size, device);
  const memory = device?.memoryBytes ?? Infinity;
  const fits = (tried: MeshSize): boolean => deviceBytesOf(tried, device) <= memory;
  const fittingFrequency = fits(size) ? undefined : fittingFrequencyOf(model, waves, fits);
  const tooLarge: Problem = {
    field: sizeOverride(model) ?? ['frequency'],
    message: `The run needs ${figure(deviceBytes / 1e9)} GB, and the device has ${figure(memory / 1e9)} GB.`,
    remedy: smallerMesh(fittingFrequency),
  };
  const warnings = [
    fits(size) ? [] : [tooLarge],
    modelDoubts(model),
    resolutionWarnings(model, resolution),
    pulseWarnings(model, band),
    placementWarnings(model, resolution, stations),
  ].flatMap(firstProblems);
  const setup = device && setupSecondsOf(device, model, resolution, size.lots, stations.length);

  return {
    elements: size.elements,
    spongeElements: size.spongeElements,
    degree,
    points: size.points,
    pointsPerWavelength,
    band,
    dt,
    accurateStep,
    steps,
    samples,
    stations: stations.length,
    deviceBytes,
    traceBytes: values.reduce((sum, count) => sum + count) * (device?.precision === 'double' ? 8 : 4),
    ...(setup && {
      expectedSeconds: setup.mesh + setup.points + steps * stepSecondsOf(device, size),
      meshSeconds: setup.mesh,
    }),
    ...(fittingFrequency !== undefined && { fittingFrequency }),
    warnings,
    ...(resolution.outline && { grid: layOut(model, resolution.outline) }),
  };
}
