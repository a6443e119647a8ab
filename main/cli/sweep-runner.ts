import { existsSync, mkdirSync } from 'node:fs';
import { formatCount, formatSeconds } from '../../core/exports/amounts.ts';
import { locateProblems, readModel } from '../../core/formats/model-file.ts';
import { errorData } from '../../core/model/error-data.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Backend } from '../../core/solver/backend.ts';
import { KeptSetup } from '../../core/solver/kept-setup.ts';
import { MOST_RESTARTS, type RunRecord } from '../../core/solver/run-types.ts';
import { warningKind } from '../../core/sweep/expand.ts';
import { inRunningOrder, type SweepRun } from '../../core/sweep/sweep.ts';
import type { LoadedInput } from '../io/load-input.ts';
import type { SweepFolder } from '../io/sweep-folder.ts';
import { CANCELLED } from './cancel.ts';
import { chooseBackend, describeDevice, type SolverFlags, withBackend } from './device.ts';
import { OutputFolder } from './output-folder.ts';
import { Recording } from './recording.ts';
import { type RunFlags, runInput, type SharedDevice } from './run.ts';
import { RunFailure } from './simulate.ts';
import { say, warn } from './terminal.ts';

/** By then a run has two full batches of steps on the device, which hide the host's other work. */
const UNDER_WAY_SECONDS = 0.1;
export const DEFAULT_FRAMES_MEGABYTES = 250;

type Flags = SolverFlags & Partial<Pick<RunFlags, 'format' | 'frames' | 'checkpointEvery'>> & { needsCard?: boolean };

/** Where the time went. */
export interface Timing {
  runs: number;
  reusedSetups: number;
  loopSeconds: number;
}

/** One run on its way. It is written while the next one steps. */
interface Turn {
  /** Settles when the device is free, with the record if the run got as far as its loop. */
  readonly stepped: Promise<RunRecord | undefined>;
  readonly ended: Promise<void>;
  /** Lets it write its results, and waits for that. */
  readonly finish: () => Promise<void>;
}

/** Runs some of a folder's runs on one device, each into its own folder. One that fails does not stop the others. */
export class SweepRunner {
  readonly timing: Timing = { runs: 0, reusedSetups: 0, loopSeconds: 0 };
  readonly #folder: SweepFolder;
  readonly #flags: Flags;
  readonly #warned: Set<string>;
  readonly #inputs = new Map<SweepRun, Promise<LoadedInput>>();

  /** `warned` are the kinds of warning that have been shown already. */
  constructor(folder: SweepFolder, flags: Flags, warned: Iterable<string>) {
    this.#folder = folder;
    this.#flags = flags;
    this.#warned = new Set(warned);
  }

  /** `onEnd` hears of each run that has been tried, once it is written. */
  async run(runs: readonly SweepRun[], onEnd?: (run: SweepRun) => void): Promise<void> {
    const left = inRunningOrder(runs);
    for (let restart = 0; left.length > 0 && restart <= MOST_RESTARTS && !CANCELLED.aborted; restart++) {
      if (restart > 0) say(`warning: Opening the GPU again (${restart} of ${MOST_RESTARTS}).`);
      const choice = chooseBackend({ ...this.#flags, ...(restart > 0 && { backend: 'gpu' }) });
      await withBackend(choice, (backend) => this.#runOn(backend, left, onEnd));
    }
  }

  /** Takes runs off the list until it is empty, or the device is lost. */
  async #runOn(backend: Backend, left: SweepRun[], onEnd?: (run: SweepRun) => void): Promise<void> {
    say(`Running on ${describeDevice(backend.info)}.`);
    if (this.#flags.needsCard && !backend.info.hardware)
      throw new RunFailure('WebGPU finds no graphics card. The node needs its Vulkan driver; --gpus 0 takes the CPU.');
    const kept = new KeptSetup();
    let last: Turn | undefined;
    try {
      while (left.length > 0 && !CANCELLED.aborted) {
        const [[run, next], before] = [left, last];
        last = this.#begin(run, { backend, kept }, () => {
          before?.finish().catch(() => undefined);
          if (next) void this.#inputOf(next);
        });
        const record = await last.stepped;
        await before?.finish();
        if (record?.deviceLost) return;
        left.shift();
        void last.ended.then(
          () => onEnd?.(run),
          () => undefined,
        );
      }
    } finally {
      await last?.finish();
      kept.dispose();
    }
  }

  #begin(run: SweepRun, device: SharedDevice, whenUnderWay: () => void): Turn {
    const [stepped, mayWrite] = [Promise.withResolvers<RunRecord | undefined>(), Promise.withResolvers<void>()];
    let waiting: (() => void) | undefined = whenUnderWay;
    const ended = this.#attempt(run, {
      ...device,
      onProgress({ secondsElapsed }): void {
        if (secondsElapsed < UNDER_WAY_SECONDS) return;
        waiting?.();
        waiting = undefined;
      },
      afterLoop(record): Promise<void> {
        stepped.resolve(record);
        return mayWrite.promise;
      },
    });
    // It is awaited in its turn; until then, a failure must not count as unhandled.
    ended.then(() => stepped.resolve(undefined), stepped.reject);
    const finish = (): Promise<void> => (mayWrite.resolve(), ended);
    return { stepped: stepped.promise, ended, finish };
  }

  async #attempt(run: SweepRun, device: SharedDevice): Promise<void> {
    const out = this.#folder.runPath(run);
    const title = `Run ${run.number} of ${this.#folder.manifest.runs.length} (${run.label})`;
    const isBegun = existsSync(out);
    if (isBegun) await new OutputFolder(out, []).requireIdle();
    const saved = isBegun ? await new Recording(out).checkpoint.peek() : undefined;
    const attempt = async (resume: boolean): Promise<void> => {
      const afterLoop: SharedDevice['afterLoop'] = (record) => {
        this.#tell(title, record, resume ? (saved?.loopSeconds ?? 0) : 0);
        return device.afterLoop?.(record) ?? Promise.resolve();
      };
      const { format = [], frames = DEFAULT_FRAMES_MEGABYTES } = this.#flags;
      const flags = { ...this.#flags, format, frames, out, resume, save: undefined };
      const report = await runInput(await this.#inputOf(run), flags, { ...device, afterLoop });
      if (report.status === 'failed') say(`error: ${title} failed. ${report.error}`);
    };
    try {
      await attempt(saved !== undefined).catch((error: unknown) => {
        if (!saved || !(error instanceof InputError)) throw error;
        say(`warning: ${title} starts from the beginning. ${error.problems[0].message}`);
        return attempt(false);
      });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof RunFailure)) throw error;
      say(`error: ${title} failed. ${error.message}`);
      mkdirSync(out, { recursive: true });
      new OutputFolder(out, []).writeReport({ status: 'failed', error: errorData(error).message });
    } finally {
      this.#inputs.delete(run);
    }
  }

  #tell(title: string, record: RunRecord, earlierSeconds: number): void {
    const { status, stepsDone, steps, loopSeconds, resumedAt, reusedSetup, warnings } = record;
    this.timing.runs++;
    this.timing.reusedSetups += Number(reusedSetup ?? false);
    this.timing.loopSeconds += loopSeconds - earlierSeconds;
    warn(warnings.filter((warning) => this.#warned.size < this.#warned.add(warningKind(warning)).size));
    const from = resumedAt ? `, going on from step ${formatCount(resumedAt.step)}` : '';
    if (status === 'done') say(`${title}: ${formatCount(steps)} steps in ${formatSeconds(loopSeconds)}${from}.`);
    if (status === 'cancelled') say(`${title} stopped after ${formatCount(stepsDone)} of ${formatCount(steps)} steps.`);
  }

  /** Read once, and ahead of its turn where that can be. */
  #inputOf(run: SweepRun): Promise<LoadedInput> {
    const read = async (): Promise<LoadedInput> => {
      const [path, document] = [this.#folder.modelPath(run), await this.#folder.document(run)];
      const model = readModel(document, path);
      const locate: LoadedInput['locate'] = (problems) => locateProblems(problems, document.text, path, model);
      return { kind: 'model', model, document, warnings: [], locate };
    };
    const input = this.#inputs.get(run) ?? read();
    this.#inputs.set(run, input);
    input.catch(() => undefined);
    return input;
  }
}
