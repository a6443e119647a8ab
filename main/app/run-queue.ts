import { errorData } from '../../core/model/error-data.ts';
import { type AnswerSummary, type Question, residualText } from '../../core/response/question.ts';
import { MOST_RESTARTS, type RunRecord } from '../../core/solver/run-types.ts';
import { inRunningOrder } from '../../core/sweep/sweep.ts';
import type { CheckpointFile } from '../io/checkpoint-file.ts';
import type { Project } from '../store/project.ts';
import type { ActiveRun, Job, SolveJob } from './ipc/messages.ts';
import { type JobObserver, recordInto } from './run-recorder.ts';
import type { Settings } from './settings-schema.ts';
import { recordSolve, type SolveObserver } from './solve-recorder.ts';

const MEGABYTE = 1e6;

/** The engine died under a job. */
export class EngineCrash extends Error {}

/** Whatever does the computing, one job at a time. */
export interface Engine {
  /** Rejects if the job cannot begin, or with an EngineCrash. */
  run(job: Job, observer: JobObserver): Promise<RunRecord>;
  /** Gives nothing if it is cancelled. It cannot be paused. */
  solve(job: SolveJob, observer: SolveObserver): Promise<AnswerSummary | undefined>;
  setPaused(paused: boolean): void;
  cancel(): void;
  /** Cancels, but drops the job, which then rejects, if it has nothing to save or falls silent. */
  stop(): void;
}

export interface QueueHost {
  settings(): Settings;
  /** A run's entry in the project has changed. */
  onRunsChanged(): void;
  onActiveChanged(active: ActiveRun | undefined): void;
  /** Something went wrong that the project itself could not record. */
  onTrouble(error: unknown): void;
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

  has(runId: number): boolean {
    return this.#active?.runId === runId || this.#waiting.includes(runId);
  }

  add(...runIds: number[]): void {
    this.#waiting.push(...runIds);
    this.#host.onRunsChanged();
    this.#working ??= this.#work().finally(() => (this.#working = undefined));
  }

  /** Queues a run that stopped early, or all such of a sweep. Each goes on from its checkpoint, or else from the start. */
  resume(runId: number): void {
    const { runs } = this.#project;
    const left = this.#runsOf(runId).filter((id) => !this.has(id) && runs.summary(id).status !== 'done');
    if (left.length === 0) return;
    runs.setStatus(left, 'queued');
    this.add(...left);
  }

  async checkpointStep(runId: number): Promise<number | undefined> {
    return (await this.#checkpointOf(runId).peek())?.step;
  }

  setPaused(paused: boolean): void {
    if (this.#active?.phase !== (paused ? 'running' : 'paused') || this.#active.solving) return;
    this.#engine.setPaused(paused);
    this.#update({ phase: paused ? 'paused' : 'running' });
    this.#project.runs.addToLog(this.#active.runId, paused ? 'Paused.' : 'Resumed.');
  }

  cancel(runId: number): void {
    const ids = this.#runsOf(runId);
    if (this.#active && ids.includes(this.#active.runId)) {
      this.#engine.cancel();
      this.#update({ phase: 'cancelling' });
    }
    const waiting = ids.filter((id) => this.#waiting.includes(id));
    if (waiting.length === 0) return;
    this.#waiting = this.#waiting.filter((other) => !waiting.includes(other));
    this.#project.runs.setStatus(waiting, 'cancelled');
    this.#host.onRunsChanged();
  }

  /** Ends everything at a checkpoint, as when the project closes. */
  async stop(): Promise<void> {
    this.#stopping = true;
    const waiting = this.#waiting.splice(0);
    if (this.#active) this.#engine.stop();
    this.#update({ phase: 'cancelling' });
    await this.#working;
    this.#stopping = false;
    try {
      if (waiting.length > 0) this.#project.runs.setStatus(waiting, 'interrupted');
    } catch (error) {
      this.#host.onTrouble(error);
    }
  }

  /** A sweep's members in the order that they run, or else the run itself. */
  #runsOf(runId: number): number[] {
    const { sweeps } = this.#project;
    const members = sweeps.members(runId);
    if (members.length === 0) return [runId];
    return inRunningOrder(sweeps.outline(runId).runs).map(({ number }) => members[number - 1]);
  }

  async #work(): Promise<void> {
    for (let runId = this.#waiting.shift(); runId !== undefined; runId = this.#waiting.shift()) {
      this.#active = { runId, phase: 'running', samplesReady: 0, framesReady: 0 };
      // If even the failure cannot be written, as on a full disk, the next opening marks the run as interrupted.
      await this.#execute(runId).catch((error: unknown) => this.#host.onTrouble(error));
      this.#active = undefined;
      this.#host.onRunsChanged();
    }
    this.#host.onActiveChanged(undefined);
  }

  async #execute(runId: number): Promise<void> {
    const { runs } = this.#project;
    const checkpoint = this.#checkpointOf(runId);
    try {
      runs.setStatus(runId, 'running');
      this.#host.onRunsChanged();
      const { samplesReady, question } = runs.summary(runId);
      if (question) return await this.#solve(runId, question);
      this.#update({ samplesReady });
      const record = await this.#persist(runId, checkpoint);
      runs.finish(runId, record);
      runs.addToLog(runId, describeEnd(record));
      if (record.status === 'done') await checkpoint.remove();
      else if (this.#stopping) runs.setStatus(runId, 'interrupted');
    } catch (error) {
      const { message } = errorData(error);
      runs.setStatus(runId, this.#stopping ? 'interrupted' : 'failed', this.#stopping ? undefined : message);
      runs.addToLog(runId, this.#stopping ? 'Interrupted: the project was closed.' : `Failed: ${message}`);
    } finally {
      await checkpoint.close();
    }
  }

  async #solve(runId: number, question: Question): Promise<void> {
    const { runs, answers } = this.#project;
    const observer = recordSolve(this.#project, runId, (solving) => this.#update({ solving }));
    observer.onProgress({ stage: 'Setting up' });
    const summary = await this.#engine.solve({ document: runs.document(runId), question }, observer);
    if (summary) answers.finish(runId, summary);
    else runs.setStatus(runId, this.#stopping ? 'interrupted' : 'cancelled');
    runs.addToLog(runId, summary ? describeAnswer(summary) : 'Stopped before the end.');
  }

  /** Tries again after the loss of the engine or of its device, a few times. */
  async #persist(runId: number, checkpoint: CheckpointFile): Promise<RunRecord> {
    for (let restart = 1; ; restart++) {
      const ending = await this.#attempt(runId, checkpoint).catch((error: unknown) => {
        if (error instanceof EngineCrash) return error;
        throw error;
      });
      const isCrash = ending instanceof EngineCrash;
      if (!isCrash && !ending.deviceLost) return ending;
      const cause = isCrash ? ending.message : ending.error;
      if (this.#active?.phase === 'cancelling') throw new Error(cause);
      if (restart > MOST_RESTARTS)
        throw new Error(`${cause} It was started again ${MOST_RESTARTS} times. A lower frequency needs less memory.`);
      this.#project.runs.addToLog(runId, `${cause} Starting it again (${restart} of ${MOST_RESTARTS}).`);
    }
  }

  async #attempt(runId: number, checkpoint: CheckpointFile): Promise<RunRecord> {
    const { recordWavefield, runFramesMegabytes, projectFramesMegabytes } = this.#host.settings();
    const budget = Math.min(runFramesMegabytes, projectFramesMegabytes) * MEGABYTE;
    const resume = await checkpoint.open();
    if (this.#stopping) throw new Error('The run was stopped.');
    const isInSweep = this.#project.runs.summary(runId).member !== undefined;
    const job = {
      runId,
      isInSweep,
      document: this.#project.runs.document(runId),
      frameBudgetBytes: recordWavefield && !isInSweep ? budget : undefined,
      resume: resume?.header,
    };
    const observer = recordInto(this.#project, runId, {
      frameBudgetBytes: projectFramesMegabytes * MEGABYTE,
      onSetup: () => this.#host.onRunsChanged(),
      onActivity: (changes) => this.#update(changes),
    });
    const running = this.#engine.run(job, { ...observer, checkpoint, resume });
    // What the user asked of an engine that has since been replaced.
    if (this.#active?.phase === 'paused') this.#engine.setPaused(true);
    if (this.#active?.phase === 'cancelling') this.#engine.cancel();
    return running;
  }

  #checkpointOf(runId: number): CheckpointFile {
    return this.#project.frames.checkpoint(this.#project.runs.summary(runId).cacheKey);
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

function describeAnswer({ stall, iterations, residual, seconds }: AnswerSummary): string {
  const work = residual === undefined ? '' : `: ${iterations} iterations, to a residual of ${residualText(residual)},`;
  return stall ?? `Done${work} in ${seconds.toFixed(1)} s.`;
}
