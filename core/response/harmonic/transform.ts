import { max, maxIndex, min } from 'd3-array';
import { over, times } from '../../model/complex.ts';
import type { Vec3 } from '../../model/vector.ts';
import { figure, percent } from '../../model/wording.ts';
import type { Backend } from '../../solver/backend-types.ts';
import { loadsOf } from '../../solver/drives.ts';
import { type Batch, type Executor, READING_LENGTH } from '../../solver/executor.ts';
import { GrowthWatch } from '../../solver/growth.ts';
import { variantFor, workloadOf } from '../../solver/measure/tuning.ts';
import { timeStepOf } from '../../solver/simulation.ts';
import type { HarmonicOptions } from '../results.ts';
import { turnedAt } from '../sites.ts';
import { beginStage } from '../solving.ts';
import { RunningSums } from './running-sums.ts';
import type { SteadyMotion, SteadyProblem } from './steady.ts';
import { soundTones, spectrumAt, type Tones } from './tones.ts';

/** By default the run ends once a stretch changes no site's response by more than this share. */
const SETTLED = 0.005;
/** Each stretch adds this share to the run, so that a slow decay cannot pass for none. */
const STRETCH = 0.3;
/** The run gives up at this many times the least length. */
const LONGEST = 40;
/** Samples to a period of the model's frequency. The pulse has nothing near three times that, which would alias. */
const SAMPLES_PER_PERIOD = 4;
const BATCH_STEPS = 32;

/** Steps an executor, and sums what its probes read. */
class Listener {
  step: number;
  readonly sums: RunningSums;
  private readonly executor: Executor;
  private readonly tones: Tones;
  private readonly stride: number;
  private readonly growth: GrowthWatch;
  private readonly motion: Float64Array;

  constructor(executor: Executor, tones: Tones, angles: readonly number[], stride: number) {
    [this.executor, this.tones, this.stride] = [executor, tones, stride];
    this.step = min(tones.drives, ({ history }) => history.first) ?? 0;
    this.sums = new RunningSums(angles, executor.probeUnits.length);
    this.growth = new GrowthWatch(executor.largestPushes);
    this.motion = new Float64Array(3 * executor.probeUnits.length);
  }

  /** One batch runs while the host sums the one before. */
  async runStretch(end: number, onShare: (share: number) => void): Promise<void> {
    const begin = this.step;
    let summing: Promise<void> = Promise.resolve();
    try {
      while (this.step < end) {
        const first = this.step;
        const steps = Math.min(BATCH_STEPS, this.executor.longestBatch, end - first);
        const amplitudes = this.amplitudes(first, steps);
        const before = summing;
        summing = Promise.all([this.executor.advance(steps, amplitudes), before]).then(([batch]) => {
          if (this.growth.isUnbounded(amplitudes, batch.extremes))
            throw new Error('The wavefield is growing without bound. Use a shorter time step.');
          for (let step = first; step < first + steps; step++) {
            if ((step + 1) % this.stride === 0)
              this.sums.add(step + 1, (step + 1 - begin) / (end - begin), this.motionIn(batch, step - first));
          }
        });
        this.step += steps;
        await before;
        onShare((first - begin) / (end - begin));
      }
      await summing;
    } finally {
      await Promise.allSettled([summing]);
    }
  }

  /** The histories themselves and not their changes, since the pulse leaves no displacement behind. */
  private amplitudes(firstStep: number, steps: number): Float64Array {
    const { drives } = this.tones;
    const amplitudes = new Float64Array(steps * drives.length);
    drives.forEach(({ history: { first, last, at, peak } }, drive) => {
      for (let step = Math.max(first, firstStep); step <= last && step < firstStep + steps; step++)
        amplitudes[(step - firstStep) * drives.length + drive] = at(step) / peak;
    });
    return amplitudes;
  }

  private motionIn({ readings }: Batch, step: number): Float64Array {
    const { motion } = this;
    const units = this.executor.probeUnits;
    const probeStride = readings.length / units.length;
    for (let probe = 0, at = step * READING_LENGTH; probe < units.length; probe++, at += probeStride)
      for (let axis = 0; axis < 3; axis++) motion[3 * probe + axis] = readings[at + axis] * units[probe];
    return motion;
  }
}

/** Steps until the sums settle. Says why not, if they do not. */
async function listen(
  listener: Listener,
  { frequencies }: SteadyProblem,
  [least, dt]: readonly [steps: number, dt: number],
  { tolerance = SETTLED, signal, onProgress }: HarmonicOptions,
  stage: string,
): Promise<string | undefined> {
  let end = Math.ceil(least / (1 + STRETCH));
  for (let stretch = 0; ; stretch++, end = Math.ceil(end * (1 + STRETCH))) {
    await listener.runStretch(end, (share) => {
      signal?.throwIfAborted();
      onProgress?.({ stage: `${stage} to ${figure(end * dt)} s`, share });
    });
    const changes = listener.sums.endStretch();
    const worst = maxIndex(changes);
    if (stretch > 0 && changes[worst] <= tolerance) return undefined;
    if (end >= LONGEST * least) {
      const change = `the response at ${figure(frequencies[worst])} Hz still changed by ${percent(changes[worst])}`;
      return `The ground rings on: after ${figure(end * dt)} s, ${change}. Use the method gmres, or lengthen duration.`;
    }
  }
}

/** The steady motion as the Fourier transform of a run, over that of the pulse that drove it. */
export async function byTransform(
  problem: SteadyProblem,
  backend: Backend,
  options: HarmonicOptions,
  stage: string = 'Stepping',
): Promise<SteadyMotion> {
  const { model, plan, ground, places, frequencies, sites } = problem;
  const dt = timeStepOf(model, plan, ground);
  const tones = soundTones(places, frequencies, dt);
  // At these angles leapfrog's second difference is exactly −ω², so that the step's own dispersion drops out.
  const angles = frequencies.map((frequency) => 2 * Math.asin(Math.min(Math.PI * frequency * dt, 1)));
  const stride = Math.max(Math.floor(1 / (SAMPLES_PER_PERIOD * model.frequency * dt)), 1);
  const sounding = max(tones.drives, ({ history }) => history.last) ?? 0;
  const least = Math.max(model.duration / dt, (1 + STRETCH) * sounding);

  await beginStage('Preparing the solver', options);
  const executor = await backend.createExecutor(
    {
      mesh: ground.mesh,
      basis: ground.basis,
      dt,
      loads: loadsOf(tones.drives),
      histories: tones.drives.length,
      probes: sites.flatMap(({ location }) => location ?? []),
      partitions: 1,
    },
    await variantFor(backend, workloadOf(model, plan), options),
  );
  try {
    const listener = new Listener(executor, tones, angles, stride);
    const stalled = await listen(listener, problem, [least, dt], options, stage);
    const motions = listener.sums.estimates.map((sums, line) => {
      const factor = over([stride, 0], spectrumAt(tones.pulse, angles[line]));
      let at = -6;
      return Float64Array.from(
        sites.flatMap((site) => {
          if (site.location) at += 6;
          const parts = [0, 1].map((part): Vec3 =>
            turnedAt(site, [sums[at + part], sums[at + 2 + part], sums[at + 4 + part]]),
          );
          return [0, 1, 2].flatMap((axis) => times([parts[0][axis], parts[1][axis]], factor));
        }),
      );
    });
    const transform = { duration: listener.step * dt, ...(stalled && { stalled }) };
    return { motions, transform, sources: tones.sources, deviceBytes: executor.deviceBytes };
  } finally {
    executor.dispose();
  }
}
