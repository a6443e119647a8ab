import { greatest, least } from 'd3-array';
import { z } from 'zod';
import { isLossy } from '../../model/attenuation.ts';
import { InputError } from '../../model/input-error.ts';
import type { Model } from '../../model/schema.ts';
import type { Samples } from '../../model/traces.ts';
import { type Backend, BackendError, DeviceLost } from '../backend-types.ts';
import { type Plan, planRun } from '../plan.ts';
import { prepareSimulation, type Simulation } from '../simulation.ts';
import { KeptMeasurement, type MeasurementStore } from './kept.ts';
import { standInModel } from './stand-in.ts';
import { medianOf, roundOfSteps } from './timing.ts';

/** What decides which variant is the fastest. */
export interface Workload {
  readonly degree: number;
  /** Enough elements to fill a large card. */
  readonly large: boolean;
  readonly lossy: boolean;
}

/** A variant's time, or why it is not to be used. */
export interface Trial {
  readonly variant: string;
  readonly secondsPerStep?: number;
  readonly refused?: string;
}

export interface Tuning {
  readonly variant: string;
  readonly trials: readonly Trial[];
}

export interface VariantOptions {
  /** A kernel variant by name, as an earlier run recorded it. */
  readonly variant?: string;
  /** With this, a hardware GPU's variants are timed at first use, and the fastest is taken from then on. */
  readonly measurements?: MeasurementStore;
  onTuning?(message: string): void;
}

const LARGE_POINTS = 2 ** 19;
const CHECKED_STEPS = 24;
/** Variants differ in the order of their sums, which comes to about a hundredth of this. */
const AGREEMENT = 1e-4;
/** A difference in the last place of a sum can move a 16-bit value by one of its own. */
const ROUNDED_AGREEMENT = 1e-2;
/** A variant must be this much faster than the default to count, so that noise does not choose. */
const MARGIN = 0.97;
const ROUND_SECONDS = 0.02;

export function workloadOf(model: Model, { degree, points }: Pick<Plan, 'degree' | 'points'>): Workload {
  return { degree, large: points >= LARGE_POINTS, lossy: isLossy(model) };
}

export function describeWorkload({ degree, large, lossy }: Workload): string {
  return `${large ? 'large' : 'small'} meshes of degree ${degree}${lossy ? ' with attenuation' : ''}`;
}

/** The variant for a run: the one named, else the one that was or now is measured to be fastest, else the default. */
export async function variantFor(
  backend: Backend,
  workload: Workload,
  options: VariantOptions,
): Promise<string | undefined> {
  const { variant, measurements } = options;
  const variants = backend.variants(workload.degree);
  if (variant !== undefined && !variants.includes(variant)) {
    throw new InputError({
      message: `${backend.info.adapter} has no kernel variant "${variant}" at degree ${workload.degree}.`,
      remedy: variants.length > 0 ? `Choose from ${variants.join(', ')}.` : 'Only a GPU has variants.',
    });
  }
  if (variant !== undefined || variants.length === 0) return variant;
  const kept = await keptVariant(backend, workload, measurements).read();
  // A software adapter is for checks, so it is not worth the wait.
  if (kept || !measurements || !backend.info.hardware) return kept?.variant ?? variants[0];
  options.onTuning?.(
    `Timing the kernels for ${describeWorkload(workload)} on ${backend.info.adapter}. This is done once.`,
  );
  const tuning = await tune(backend, workload, measurements);
  for (const { variant: name, refused } of tuning.trials)
    if (refused) options.onTuning?.(`${name} is not used: ${refused}`);
  return tuning.variant;
}

function keptVariant(
  backend: Backend,
  workload: Workload,
  store: MeasurementStore | undefined,
): KeptMeasurement<{ variant: string }> {
  const schema = z.object({ variant: z.enum(backend.variants(workload.degree)) });
  return new KeptMeasurement(backend, store, describeWorkload(workload), schema);
}

/** Times every variant on a stand-in, and keeps the fastest of those that most of the others agree with. */
export async function tune(backend: Backend, workload: Workload, store?: MeasurementStore): Promise<Tuning> {
  const { degree, large, lossy } = workload;
  const pointsAcross = backend.info.hardware ? (large ? 128 : 48) : large ? 32 : 16;
  const model = standInModel({ side: Math.round(pointsAcross / degree), degree, lossy, hill: true, everywhere: true });
  const simulation = prepareSimulation(model, planRun(model));
  const attempts: Attempt[] = [];
  for (const variant of backend.variants(degree)) attempts.push(await attempt(backend, simulation, variant));
  // Just after its compiling, a variant may be several times too slow. So each gets a second turn when all that is over.
  for (const [at, first] of attempts.entries()) {
    const again = first.readings && (await attempt(backend, simulation, first.variant));
    if (again?.secondsPerStep) attempts[at] = least([first, again], ({ secondsPerStep }) => secondsPerStep) ?? again;
  }

  const results = attempts.flatMap(({ readings }) => (readings ? [readings] : []));
  const tolerance = backend.info.precision === 'single' ? AGREEMENT : ROUNDED_AGREEMENT;
  const trials = attempts.map(({ readings, ...trial }): Trial => {
    const agreeing = readings && results.filter((other) => agree(readings, other, tolerance)).length;
    const isOutvoted = agreeing !== undefined && 2 * agreeing <= results.length;
    return isOutvoted ? { variant: trial.variant, refused: 'its results differ from those of the others.' } : trial;
  });
  const best = least(
    trials,
    ({ secondsPerStep = Infinity, variant }) => secondsPerStep * (variant === trials[0].variant ? MARGIN : 1),
  );
  if (!best || best.refused) {
    throw new BackendError(
      `No kernel works on ${backend.info.adapter}. ${trials[0].variant}: ${trials[0].refused} Update its driver, or use the CPU.`,
    );
  }
  const tuning = { variant: best.variant, trials };
  await keptVariant(backend, workload, store).write(tuning);
  return tuning;
}

interface Attempt extends Trial {
  readonly readings?: Samples;
}

async function attempt(backend: Backend, simulation: Simulation, variant: string): Promise<Attempt> {
  const { problem } = simulation;
  try {
    const executor = await backend.createExecutor(problem, variant);
    try {
      const amplitudes = new Float64Array(CHECKED_STEPS * problem.histories).fill(1);
      const readings = (await executor.advance(CHECKED_STEPS, amplitudes)).readings.slice();
      return {
        variant,
        readings,
        secondsPerStep: await medianOf(await roundOfSteps(simulation, executor, ROUND_SECONDS)),
      };
    } finally {
      executor.dispose();
    }
  } catch (error) {
    if (error instanceof DeviceLost) throw error;
    // A driver may fail to compile a workgroup that its limits allow.
    return { variant, refused: (error as Error).message };
  }
}

/** False for NaN, and for a field that never moved. */
function agree(one: Samples, other: Samples, tolerance: number): boolean {
  const largest = Math.abs(greatest(one, Math.abs) ?? 0);
  return one.every((value, at) => Math.abs(value - other[at]) < tolerance * largest);
}
