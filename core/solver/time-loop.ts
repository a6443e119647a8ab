import { describePosition, figure } from '../model/wording.ts';
import { type RunIdentity, restoreState, type SavedCheckpoint } from './checkpoint.ts';
import { Checkpointer } from './checkpointer.ts';
import type { Batch, Stepper } from './executor.ts';
import { GrowthWatch } from './growth.ts';
import { Recorder } from './recorder.ts';
import type { Precision, RunOptions } from './run-types.ts';
import type { Simulation } from './simulation.ts';
import { regionOf, type StateRegion } from './state.ts';
import { Stopwatch } from './stopwatch.ts';
import type { PackedField } from './views.ts';

/** Short enough for a display that shares the GPU, and far from the 2 s after which Windows resets it. */
const BATCH_SECONDS = 0.05;
/** One batch runs while the host reads the last and prepares the next. */
const BATCHES_IN_FLIGHT = 2;
const CHUNK_SECONDS = 0.25;
/** A longer wait for the observer is a pause. Shorter ones count as loop time. */
const PAUSE_SECONDS = 0.5;
const ENERGY_SAMPLES = 64;

interface Submitted {
  readonly steps: number;
  readonly amplitudes: Float64Array;
  readonly results: Promise<[Batch, PackedField[] | undefined, energy: number | undefined]>;
}

/** Drives an executor through a simulation, and hands what comes back to the observer. */
export class TimeLoop {
  stepsDone: number = 0;
  /** The executor's, and then the host's. */
  readonly state: readonly StateRegion[];
  private readonly simulation: Simulation;
  private readonly executor: Stepper;
  private readonly options: RunOptions;
  private readonly recorder: Recorder;
  private readonly growth: GrowthWatch;
  private readonly frameStride: number;
  private readonly energyStride: number;
  private readonly inFlight: Submitted[] = [];
  private stopwatch: Stopwatch = new Stopwatch();
  private checkpointer?: Checkpointer;
  private sending: Promise<void> = Promise.resolve();
  private stepsSubmitted: number = 0;
  private batchSteps: number = 1;
  private lastBatchSeconds: number = 0;
  private lastChunkSeconds: number = 0;

  constructor(simulation: Simulation, executor: Stepper, precision: Precision, options: RunOptions) {
    const { problem, frames } = simulation;
    this.simulation = simulation;
    this.executor = executor;
    this.options = options;
    this.recorder = new Recorder(simulation, precision, executor);
    this.growth = new GrowthWatch(executor.largestPushes);
    this.frameStride = frames ? Math.round(frames.interval / problem.dt) : Number.MAX_SAFE_INTEGER;
    this.energyStride = problem.tracksEnergy ? Math.ceil(simulation.steps / ENERGY_SAMPLES) : Number.MAX_SAFE_INTEGER;
    this.state = [...executor.state, regionOf([...this.recorder.state, ...this.growth.state])];
  }

  get seconds(): number {
    return this.stopwatch.seconds;
  }

  get checkpointSeconds(): number {
    return this.checkpointer?.seconds ?? 0;
  }

  async restore(saved: SavedCheckpoint): Promise<void> {
    await restoreState(saved, this.state);
    this.stepsDone = this.stepsSubmitted = this.executor.stepsDone = saved.header.step;
    this.recorder.resumeAt(this.stepsDone);
  }

  /** Runs to the end or to a cancel. Throws if the field grows without bound, after handing over the sound samples. */
  async run(identity: () => Promise<RunIdentity>): Promise<void> {
    const { inFlight, options, simulation } = this;
    this.stopwatch = new Stopwatch();
    this.stopwatch.discount(-(options.resume?.header.loopSeconds ?? 0));
    this.lastBatchSeconds = this.seconds;
    const checkpointer = (this.checkpointer = new Checkpointer(options, identity, this.state));
    try {
      for (;;) {
        while (
          inFlight.length < BATCHES_IN_FLIGHT &&
          this.stepsSubmitted < simulation.steps &&
          !options.signal?.aborted
        ) {
          inFlight.push(this.submit());
        }
        const oldest = inFlight.shift();
        if (!oldest) break;
        await this.receive(oldest);
        await this.reportProgress();
        if (checkpointer.isDue(this.seconds)) await this.checkpoint();
      }
      await this.checkpoint();
    } finally {
      await Promise.allSettled(inFlight.map(({ results }) => results));
      await this.sendChunk();
    }
  }

  /** Lets the batches under way come in, so that the field, the traces and the frames all stand at one step. */
  private async checkpoint(): Promise<void> {
    for (const submitted of this.inFlight.splice(0)) await this.receive(submitted);
    await this.sendChunk();
    if (this.stepsDone === this.simulation.steps) return;
    await this.checkpointer?.save({
      step: this.stepsDone,
      samples: this.recorder.samplesTaken,
      loopSeconds: this.seconds,
    });
    this.lastBatchSeconds = this.seconds;
  }

  private submit(): Submitted {
    const { executor, simulation, stepsSubmitted: first, frameStride, energyStride } = this;
    const steps = Math.min(
      this.batchSteps,
      executor.longestBatch,
      simulation.steps - first,
      frameStride - (first % frameStride),
      energyStride - (first % energyStride),
    );
    const amplitudes = simulation.amplitudes(first, steps);
    this.stepsSubmitted += steps;
    const batch = executor.advance(steps, amplitudes);
    const results = Promise.all([
      batch,
      this.stepsSubmitted % frameStride === 0 ? executor.readFrame() : undefined,
      this.stepsSubmitted % energyStride === 0 ? executor.readEnergy() : undefined,
    ]);
    // It is awaited in its turn; until then, a failure must not count as unhandled.
    results.catch(() => undefined);
    return { steps, amplitudes, results };
  }

  private async receive({ steps, amplitudes, results }: Submitted): Promise<void> {
    const { problem, traces, frames } = this.simulation;
    const [{ readings, extremes }, fields, energy] = await results;
    if (this.growth.isUnbounded(amplitudes, extremes)) {
      const where = describePosition(await this.executor.positionOf(extremes));
      const when = figure(traces.start + (this.stepsDone + steps) * problem.dt);
      throw new Error(
        `The wavefield is growing without bound near ${where}, at t = ${when} s. Use a shorter time step, and check the mesh and the materials there.`,
      );
    }
    this.stepsDone += steps;
    this.pace(steps);
    if (energy !== undefined) this.options.onEnergy?.(traces.start + (this.stepsDone - 0.5) * problem.dt, energy);
    this.recorder.add(steps, readings);
    if (this.recorder.isFull || this.seconds > this.lastChunkSeconds + CHUNK_SECONDS) await this.beginChunk();
    if (frames && fields) {
      const index = this.stepsDone / this.frameStride - 1;
      await this.options.onFrame?.({
        index,
        time: frames.start + index * frames.interval,
        surface: fields[0],
        volume: fields[1],
      });
    }
  }

  /** Sizes later batches by the time that this one took. Two may come back together, so growth is held in check. */
  private pace(steps: number): void {
    const affordable = Math.floor((BATCH_SECONDS * steps) / (this.seconds - this.lastBatchSeconds));
    this.batchSteps = Math.max(1, Math.min(affordable, 2 * this.batchSteps, this.executor.longestBatch));
    this.lastBatchSeconds = this.seconds;
  }

  /** One chunk is left on its way, so that the disk and the recorder work side by side. */
  private async beginChunk(): Promise<void> {
    await this.sending;
    const chunk = this.recorder.takeChunk();
    this.lastChunkSeconds = this.seconds;
    this.sending = Promise.resolve(chunk && this.options.onTraces?.(chunk)).then(() => {
      if (chunk && this.options.lendsTraces) this.recorder.reuse(chunk);
    });
    // It is awaited in its turn; until then, a failure must not count as unhandled.
    this.sending.catch(() => undefined);
  }

  private async sendChunk(): Promise<void> {
    await this.beginChunk();
    await this.sending;
  }

  private async reportProgress(): Promise<void> {
    const { stepsDone: step, seconds } = this;
    const { steps } = this.simulation;
    await this.options.onProgress?.(
      {
        step,
        steps,
        secondsElapsed: seconds,
        secondsRemaining: (seconds * (steps - step)) / step,
      },
      () => this.checkpoint(),
    );
    const waited = this.seconds - seconds;
    if (waited > PAUSE_SECONDS) this.stopwatch.discount(waited);
  }
}
