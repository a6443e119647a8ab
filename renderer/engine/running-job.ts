import { splitChunk } from '../../core/formats/trace-pieces.ts';
import type { Model } from '../../core/model/schema.ts';
import type { TraceChunk } from '../../core/model/traces.ts';
import type { Backend } from '../../core/solver/backend.ts';
import type { Progress, RunOptions, RunRecord } from '../../core/solver/run-types.ts';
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

  async run(model: Model, backend: Backend, options: Pick<RunOptions, 'measurements' | 'kept'>): Promise<RunRecord> {
    const [main, { resume }] = [this.#main, this.#job];
    // A project that can take no more will stop the run through its traces.
    const log = (message: string): void => void main.log(message).catch(() => undefined);
    const record = await runModel(model, backend, {
      signal: this.#cancellation.signal,
      frameBudgetBytes: this.#job.frameBudgetBytes,
      ...options,
      resume: resume && { header: resume, next: main.readCheckpoint },
      checkpoints: {
        begin: async (header) => {
          await Promise.all([this.#traceWrite, this.#frameWrite]);
          await main.beginCheckpoint(header);
        },
        add: main.addToCheckpoint,
        commit: main.commitCheckpoint,
      },
      onTrouble: log,
      onTuning: log,
      onLog: log,
      onSetup: (setup, header, layout) => main.setup({ setup, header, layout }),
      onProgress: (progress, checkpoint) => this.#betweenBatches(progress, checkpoint),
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

  async #betweenBatches(progress: Progress, checkpoint: () => Promise<void>): Promise<void> {
    await nextTask();
    if (this.#pause || performance.now() - this.#reported > PROGRESS_INTERVAL_MS) {
      this.#reported = performance.now();
      void this.#main.progress(progress);
    }
    if (this.#pause) await checkpoint();
    await this.#pause?.promise;
  }

  /** One write of each kind is left in flight, so the solver waits for the disk only when the disk falls behind. */
  async #sendTraces(chunk: TraceChunk): Promise<void> {
    for (const piece of splitChunk(chunk)) {
      await this.#traceWrite;
      this.#traceWrite = this.#main.traces(piece);
      // It is awaited in its turn; until then, a failure must not count as unhandled.
      this.#traceWrite.catch(() => undefined);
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
