import { errorData } from '../../core/model/error-data.ts';
import { describeProblem } from '../../core/model/input-error.ts';
import type { RunObserver, RunRecord } from '../../core/solver/run-types.ts';
import type { FrameLayout } from '../../core/solver/views.ts';
import type { Project } from '../store/project.ts';
import type { ActiveRun, Job } from './ipc/messages.ts';
import type { Settings } from './settings-schema.ts';

const MEGABYTE = 1e6;

/** Whatever does the computing, one job at a time. */
export interface Engine {
  /** Rejects if the job cannot begin, or if the engine dies under it. */
  run(job: Job, observer: Required<RunObserver>): Promise<RunRecord>;
  setPaused(paused: boolean): void;
  cancel(): void;
  /** Drops the job in hand at once, which rejects. */
  abort(): void;
}

export interface QueueHost {
  settings(): Settings;
  /** A run's entry in the project has changed. */
  onRunsChanged(): void;
  onActiveChanged(active: ActiveRun | undefined): void;
}

/** Gives a project's queued runs to the engine in order, and writes what comes back into the project. */
export class RunQueue {
  readonly #project: Project;
  readonly #engine: Engine;
  readonly #host: QueueHost;
  #waiting: number[] = [];
  #active: ActiveRun | undefined;
  #working: Promise<void> | undefined;
  #stopping = false;

  constructor(project: Project, engine: Engine, host: QueueHost) {
    this.#project = project;
    this.#engine = engine;
    this.#host = host;
  }

  get active(): ActiveRun | undefined {
    return this.#active;
  }

  add(runId: number): void {
    this.#waiting.push(runId);
    this.#host.onRunsChanged();
    this.#working ??= this.#work().finally(() => (this.#working = undefined));
  }

  setPaused(paused: boolean): void {
    if (this.#active?.phase !== (paused ? 'running' : 'paused')) return;
    this.#engine.setPaused(paused);
    this.#project.runs.addToLog(this.#active.runId, paused ? 'Paused.' : 'Resumed.');
    this.#update({ phase: paused ? 'paused' : 'running' });
  }

  cancel(runId: number): void {
    if (this.#active?.runId === runId) {
      this.#engine.cancel();
      this.#update({ phase: 'cancelling' });
    } else if (this.#waiting.includes(runId)) {
      this.#waiting = this.#waiting.filter((other) => other !== runId);
      this.#project.runs.setStatus(runId, 'cancelled');
      this.#host.onRunsChanged();
    }
  }

  /** Ends everything now, as when the project closes. Traces so far are kept. */
  async stop(): Promise<void> {
    this.#stopping = true;
    for (const runId of this.#waiting.splice(0)) this.#project.runs.setStatus(runId, 'interrupted');
    if (this.#active) this.#engine.abort();
    await this.#working;
    this.#stopping = false;
  }

  async #work(): Promise<void> {
    for (let runId = this.#waiting.shift(); runId !== undefined; runId = this.#waiting.shift()) {
      this.#active = { runId, phase: 'running', samplesReady: 0, framesReady: 0 };
      // If even the failure cannot be written, as on a full disk, the next opening marks the run as interrupted.
      await this.#execute(runId).catch((error: unknown) => console.error(error));
      this.#active = undefined;
      this.#host.onRunsChanged();
    }
    this.#host.onActiveChanged(undefined);
  }

  async #execute(runId: number): Promise<void> {
    const { runs } = this.#project;
    try {
      runs.setStatus(runId, 'running');
      this.#host.onRunsChanged();
      this.#update({});
      const { recordWavefield, runFramesMegabytes, projectFramesMegabytes } = this.#host.settings();
      const budget = Math.min(runFramesMegabytes, projectFramesMegabytes) * MEGABYTE;
      const job = { runId, document: runs.document(runId), frameBudgetBytes: recordWavefield ? budget : undefined };
      const record = await this.#engine.run(job, this.#observer(runId));
      runs.finish(runId, record);
      runs.addToLog(runId, describeEnd(record));
    } catch (error) {
      const { message } = errorData(error);
      runs.setStatus(runId, this.#stopping ? 'interrupted' : 'failed', this.#stopping ? undefined : message);
      runs.addToLog(runId, this.#stopping ? 'Interrupted: the project was closed.' : `Failed: ${message}`);
    }
  }

  #observer(runId: number): Required<RunObserver> {
    const { runs, results, frames } = this.#project;
    const { cacheKey } = runs.summary(runId);
    let frameLayout: FrameLayout | undefined;
    /** Frames are a cache, so trouble with them costs the frames and not the run. */
    const giveUpFrames = (error: unknown): void => {
      frameLayout = undefined;
      runs.addToLog(runId, `No more frames will be kept: ${errorData(error).message}`);
    };
    return {
      onLog: (message) => runs.addToLog(runId, message),
      onSetup: async (setup, header, layout) => {
        runs.saveSetup(runId, setup, header, layout);
        for (const warning of setup.warnings) runs.addToLog(runId, `Warning: ${describeProblem(warning)}`);
        this.#host.onRunsChanged();
        frameLayout = layout;
        if (!layout) return;
        const budget = this.#host.settings().projectFramesMegabytes * MEGABYTE;
        await frames.trim(budget - layout.frameCount * layout.bytesPerFrame).catch(giveUpFrames);
      },
      onProgress: (progress) => this.#update({ progress }),
      onTraces: async (chunk) => {
        await results.addTraces(runId, chunk);
        this.#update({ samplesReady: chunk.firstSample + chunk.sampleCount });
      },
      onFrame: async (frame) => {
        if (!frameLayout) return;
        await frames
          .write(cacheKey, frameLayout, frame)
          .then(() => this.#update({ framesReady: frame.index + 1 }), giveUpFrames);
      },
      onPeaks: (maps) => results.savePeaks(runId, maps),
    };
  }

  #update(changes: Partial<ActiveRun>): void {
    if (!this.#active) return;
    this.#active = { ...this.#active, ...changes };
    this.#host.onActiveChanged(this.#active);
  }
}

function describeEnd({ status, error, stepsDone, steps, loopSeconds }: RunRecord): string {
  if (status === 'done') return `Done: ${steps} steps in ${loopSeconds.toFixed(1)} s.`;
  return status === 'cancelled' ? `Cancelled at step ${stepsDone} of ${steps}.` : `Failed: ${error}`;
}
