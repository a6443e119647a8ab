import { splitChunk } from '../../core/formats/trace-pieces.ts';
import type { Model } from '../../core/model/schema.ts';
import type { TraceChunk } from '../../core/model/traces.ts';
import type { Backend } from '../../core/solver/backend.ts';
import type { MeasurementStore } from '../../core/solver/measure/kept.ts';
import type { Progress, RunRecord } from '../../core/solver/run-types.ts';
import { runModel } from '../../core/solver/run.ts';
import type { Frame } from '../../core/solver/views.ts';
import type { Job } from '../../main/app/ipc/messages.ts';
import type { Client } from '../../main/app/ipc/table.ts';
import type { FrameSender } from '../ipc/live-frames.ts';

const PROGRESS_INTERVAL_MS = 100;

/** One run of the solver, with its outputs passed on to the main process and the viewer. */
export class RunningJob {
  readonly #job: Job;
  readonly #main: Client<'engine'>;
  readonly #viewer: FrameSender;
  readonly #cancellation = new AbortController();
  #pause: PromiseWithResolvers<void> | undefined;
  #reported = -Infinity;
  #traceWrite: Promise<void> = Promise.resolve();
  #frameWrite: Promise<void> = Promise.resolve();

  constructor(job: Job, main: Client<'engine'>, viewer: FrameSender) {
    this.#job = job;
    this.#main = main;
    this.#viewer = viewer;
  }

  async run(model: Model, backend: Backend, measurements: MeasurementStore): Promise<RunRecord> {
    const main = this.#main;
    const record = await runModel(model, backend, {
      signal: this.#cancellation.signal,
      frameBudgetBytes: this.#job.frameBudgetBytes,
      measurements,
      onTuning: (message) => void main.log(message),
      onLog: (message) => void main.log(message),
      onSetup: (setup, header, layout) => main.setup({ setup, header, layout }),
      onProgress: (progress) => this.#betweenBatches(progress),
      onTraces: (chunk) => this.#sendTraces(chunk),
      onFrame: (frame) => this.#sendFrame(frame),
      onPeaks: main.peaks,
    });
    this.#viewer.offer(undefined);
    await Promise.all([this.#traceWrite, this.#frameWrite]);
    return record;
  }

  setPaused(paused: boolean): void {
    this.#pause?.resolve();
    this.#pause = paused ? Promise.withResolvers() : undefined;
  }

  cancel(): void {
    this.#cancellation.abort();
    this.setPaused(false);
  }

  async #betweenBatches(progress: Progress): Promise<void> {
    await nextTask();
    if (this.#pause || performance.now() - this.#reported > PROGRESS_INTERVAL_MS) {
      this.#reported = performance.now();
      void this.#main.progress(progress);
    }
    await this.#pause?.promise;
  }

  /** One write of each kind is left in flight, so the solver waits for the disk only when the disk falls behind. */
  async #sendTraces(chunk: TraceChunk): Promise<void> {
    for (const piece of splitChunk(chunk)) {
      await this.#traceWrite;
      this.#traceWrite = this.#main.traces(piece);
    }
  }

  async #sendFrame(frame: Frame): Promise<void> {
    this.#viewer.offer({ runId: this.#job.runId, frame });
    await this.#frameWrite;
    this.#frameWrite = this.#main.frame(frame);
  }
}

/** Lets messages in. The CPU executor never waits for anything, so without this a pause or cancel would go unheard. */
function nextTask(): Promise<void> {
  return scheduler.postTask(() => undefined, { priority: 'background' });
}
