import { powerSaveBlocker, type BrowserWindow, type WebContents } from 'electron';
import { totalmem } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { errorData, errorFrom, type Outcome, valueOf } from '../../core/model/error-data.ts';
import type { AnswerSummary } from '../../core/response/question.ts';
import type { DeviceProfile, RunRecord } from '../../core/solver/run-types.ts';
import { forgetMeasurements, MEASUREMENT_HANDLERS } from './device-measurements.ts';
import type { DeviceRequest, EngineState, Job, SolveJob } from './ipc/messages.ts';
import { send, serve } from './ipc/serve.ts';
import type { Events, Handlers } from './ipc/table.ts';
import { type Engine, EngineCrash } from './run-queue.ts';
import type { JobObserver } from './run-recorder.ts';
import type { SolveObserver } from './solve-recorder.ts';
import { createWindow } from './windows.ts';

export interface EngineHost {
  request(): DeviceRequest;
  getPiece(hash: string): Promise<Uint8Array>;
  onStateChanged(state: EngineState): void;
}

interface Task {
  readonly job: Job;
  readonly observer: JobObserver;
  readonly settle: (outcome: Outcome<RunRecord> | EngineCrash) => void;
  stepping: boolean;
  /** Set once the task is being stopped; every word from the engine winds it up again. */
  patience?: NodeJS.Timeout;
  paused: boolean;
  cancelled: boolean;
}

interface SolveTask {
  readonly job: SolveJob;
  readonly observer: SolveObserver;
  readonly settle: (outcome: Outcome<AnswerSummary | undefined>) => void;
}

/** An engine that has hung must not be able to keep a project from closing. */
const PATIENCE_MS = 30_000;

/** The hidden window that runs the solver. When it dies, another is opened. */
export class EngineWindow implements Engine {
  readonly #host: EngineHost;
  #window: BrowserWindow | undefined;
  #request: DeviceRequest | undefined;
  #state: EngineState = {};
  #task: Task | undefined;
  #solve: SolveTask | undefined;

  constructor(host: EngineHost) {
    this.#host = host;
  }

  get state(): EngineState {
    return this.#state;
  }

  /** Undefined until the page is listening. */
  get contents(): WebContents | undefined {
    return this.#state.device && this.#window?.webContents;
  }

  /** Brings the engine into line with the settings. During a run, that waits for its end. */
  refresh(): void {
    if (this.#task || this.#solve) return;
    if (!this.#window || !isDeepStrictEqual(this.#request, this.#host.request())) this.#open();
  }

  async measureAgain(): Promise<void> {
    await forgetMeasurements();
    this.#request = undefined;
    this.refresh();
  }

  async run(job: Job, observer: JobObserver): Promise<RunRecord> {
    this.refresh();
    const blocker = powerSaveBlocker.start('prevent-app-suspension');
    const outcome = await new Promise<Outcome<RunRecord> | EngineCrash>((settle) => {
      this.#task = { job, observer, settle, stepping: false, paused: false, cancelled: false };
      this.#begin();
    });
    clearTimeout(this.#task?.patience);
    this.#task = undefined;
    powerSaveBlocker.stop(blocker);
    // A failure may have been the device's, so the next run gets a new one. An engine that never started is not
    // tried again until there is a run for it, so that one which always crashes does not do so for ever.
    const failed =
      outcome instanceof EngineCrash ||
      ('error' in outcome ? !outcome.error.problems : outcome.value.status === 'failed');
    if (this.#state.device && failed) this.#open();
    else if (this.#state.device) this.refresh();
    if (outcome instanceof EngineCrash) throw outcome;
    if ('error' in outcome && outcome.error.name === 'DeviceLost') throw new EngineCrash(outcome.error.message);
    if ('error' in outcome) throw errorFrom(outcome.error);
    return outcome.value;
  }

  async solve(job: SolveJob, observer: SolveObserver): Promise<AnswerSummary | undefined> {
    this.refresh();
    const blocker = powerSaveBlocker.start('prevent-app-suspension');
    const outcome = await new Promise<Outcome<AnswerSummary | undefined>>((settle) => {
      this.#solve = { job, observer, settle };
      this.#begin();
    });
    this.#solve = undefined;
    powerSaveBlocker.stop(blocker);
    // A solve has nothing to save, and on the CPU it may not listen for minutes: to cancel it is to close its window.
    const isSound = 'error' in outcome ? outcome.error.problems : outcome.value;
    if (this.#state.device && !isSound) this.#open();
    else if (this.#state.device) this.refresh();
    return valueOf(outcome);
  }

  setPaused(paused: boolean): void {
    if (this.#task) this.#task.paused = paused;
    this.#send('setPaused', paused);
  }

  cancel(): void {
    this.#solve?.settle({ value: undefined });
    if (this.#task) this.#task.cancelled = true;
    this.#send('cancel', undefined);
  }

  stop(): void {
    this.cancel();
    if (!this.#task) return;
    this.#task.patience = setTimeout(() => this.#fail('The run was stopped.'), this.#task.stepping ? PATIENCE_MS : 0);
  }

  dispose(): void {
    this.#window?.destroy();
    this.#window = undefined;
  }

  #open(): void {
    this.dispose();
    this.#setState({});
    const request = (this.#request = this.#host.request());
    const { webContents } = (this.#window = createWindow('engine', { show: false, title: 'Lobatto engine' }));
    serve(webContents, 'engine', this.#handlers(request));
    webContents.on('render-process-gone', (_, { reason }) => {
      const cause = reason === 'oom' ? 'it ran out of memory' : reason;
      const message = `The engine stopped unexpectedly (${cause}).`;
      if (!this.#state.device) this.#giveUp(message);
      else if (this.#task) this.#task.settle(new EngineCrash(message));
      else if (this.#solve) this.#fail(`${message} A coarser mesh needs less memory.`);
      else this.#open();
    });
  }

  #handlers(request: DeviceRequest): Handlers<'engine'> {
    const observer = (): JobObserver => {
      if (!this.#task) throw new Error('No run is under way.');
      if (this.#task.stepping) this.#task.patience?.refresh();
      return this.#task.observer;
    };
    const measured = (device: DeviceProfile): void =>
      this.#setState({ device: { memoryBytes: totalmem(), ...device } });
    return {
      start: () => request,
      ready: (outcome) => {
        if ('error' in outcome) return this.#giveUp(outcome.error.message);
        measured(outcome.value);
        this.#begin();
      },
      measured,
      ...MEASUREMENT_HANDLERS,
      getPiece: (hash) => this.#host.getPiece(hash),
      log: (message) => (this.#solve?.observer ?? observer()).onLog(message),
      setup: ({ setup, header, layout }) => {
        if (this.#task) this.#task.stepping = true;
        return observer().onSetup(setup, header, layout);
      },
      beginCheckpoint: (header) => observer().checkpoint.begin(header),
      addToCheckpoint: (piece) => observer().checkpoint.add(piece),
      commitCheckpoint: () => observer().checkpoint.commit(),
      readCheckpoint: () => observer().resume?.next() ?? new Uint8Array(),
      progress: (progress) => observer().onProgress(progress),
      traces: (chunk) => observer().onTraces(chunk),
      frame: (frame) => observer().onFrame(frame),
      peaks: (maps) => observer().onPeaks(maps),
      finished: (outcome) => this.#task?.settle(outcome),
      solving: (progress) => this.#solve?.observer.onProgress(progress),
      answerPiece: ({ index, piece }) => this.#solve?.observer.onPiece(index, piece),
      solved: (outcome) => this.#solve?.settle(outcome),
    };
  }

  /** Sends the task, with whatever the user asked of it while the engine was still starting. */
  #begin(): void {
    if (this.#solve) this.#send('solve', this.#solve.job);
    if (!this.#task) return;
    this.#send('run', this.#task.job);
    if (this.#task.paused) this.#send('setPaused', true);
    if (this.#task.cancelled) this.#send('cancel', undefined);
  }

  #giveUp(error: string): void {
    this.dispose();
    this.#setState({ error });
    this.#fail(error);
  }

  #fail(message: string): void {
    (this.#task ?? this.#solve)?.settle({ error: errorData(new Error(message)) });
  }

  #send<Name extends keyof Events<'engine'>>(name: Name, payload: Events<'engine'>[Name]): void {
    if (this.contents) send(this.contents, 'engine', name, payload);
  }

  #setState(state: EngineState): void {
    this.#state = state;
    this.#host.onStateChanged(state);
  }
}
