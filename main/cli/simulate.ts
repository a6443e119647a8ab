import { setImmediate } from 'node:timers/promises';
import { formatBytes, formatCount, formatSeconds } from '../../core/exports/amounts.ts';
import { withoutData } from '../../core/model/bulk-data.ts';
import { errorData } from '../../core/model/error-data.ts';
import { InputError, type Problem } from '../../core/model/input-error.ts';
import { BackendError, type Backend } from '../../core/solver/backend.ts';
import type { RunOptions, RunRecord, RunSetup } from '../../core/solver/run-types.ts';
import { runModel } from '../../core/solver/run.ts';
import type { FrameLayout, PeakMaps } from '../../core/solver/views.ts';
import { VERSION } from '../../core/version.ts';
import type { LoadedInput } from '../io/load-input.ts';
import type { RunFiles } from '../io/run-files.ts';
import { cancelOnSignal, CANCELLED } from './cancel.ts';
import { describeDevice } from './device.ts';
import { located } from './input.ts';
import type { OutputFolder, RunReport } from './output-folder.ts';
import { showProgress, type ProgressDisplay } from './progress.ts';
import type { Recording } from './recording.ts';
import { describeParts } from './mpi/describe-parts.ts';
import { say, warn } from './terminal.ts';

/** A run that was cancelled or broke down. Its message says all that there is to say. */
export class RunFailure extends Error {}

/** Where a run's outputs go. */
export interface Outputs {
  readonly folder: OutputFolder;
  readonly recording: Recording;
  readonly others: RunFiles;
}

export interface RunOutcome {
  readonly record: RunRecord;
  readonly peaks?: PeakMaps;
}

/** Sets a run up and steps it, with its progress on the terminal. */
export async function simulate(
  input: LoadedInput,
  backend: Backend,
  outputs: Outputs,
  options: RunOptions,
): Promise<RunOutcome> {
  const [{ model }, { folder, recording, others }] = [input, outputs];
  const allWarnings = ({ warnings }: RunSetup): Problem[] => [...input.warnings, ...input.locate(warnings)];
  const report: RunReport = {
    status: 'running',
    version: VERSION,
    ...backend.info,
    warnings: input.warnings,
    model: withoutData(model),
  };
  let layout: FrameLayout | undefined;
  let peaks: PeakMaps | undefined;
  let progress: ProgressDisplay | undefined;

  // A sweep names its device and its warnings once, for all its runs.
  if (!options.kept) say(`Setting up "${model.name}" on ${describeDevice(backend.info)}...`);
  try {
    const record = await located(input, () =>
      runModel(model, backend, {
        ...options,
        signal: CANCELLED,
        checkpoints: recording.checkpoint,
        onTrouble: (message) => say(`warning: ${message}`),
        onFrame: (frame) => layout && others.addFrame(layout, frame),
        onPeaks: (maps) => void (peaks = maps),
        async onSetup(setup, header, frames): Promise<void> {
          layout = frames;
          // Until here a signal simply ends the process, which is quicker and has changed nothing.
          cancelOnSignal();
          await recording.begin(setup, header);
          folder.begin({ ...report, ...setup, warnings: allWarnings(setup) });
          if (frames && setup.resumedAt)
            others.resume(frames, Math.floor(setup.resumedAt.step / Math.round(frames.interval / setup.dt)));
          if (!options.kept) warn(allWarnings(setup));
          if (!setup.reusedSetup) say(describeSetup(setup));
          if (setup.parts) say(describeParts(setup, setup.parts));
          progress = showProgress(setup.steps);
        },
        lendsTraces: true,
        onTraces: (chunk) => recording.add(chunk),
        async onProgress(state, checkpoint): Promise<void> {
          progress?.update(state);
          await options.onProgress?.(state, checkpoint);
          // Signals are only heard when the event loop turns.
          return setImmediate();
        },
      }),
    );
    return { record: { ...record, warnings: allWarnings(record) }, peaks };
  } catch (error) {
    // A RangeError is memory that could not be had, and a code is the disk's. Anything else is a fault of ours, and its
    // stack is wanted.
    const { message, code } = errorData(error);
    const foreseen = error instanceof BackendError || error instanceof RangeError || code !== undefined;
    if (!(error instanceof InputError)) folder.noteFailure({ ...report, status: 'failed', error: message });
    throw foreseen ? new RunFailure(`The run failed: ${message}`, { cause: error }) : error;
  } finally {
    progress?.stop();
  }
}

function describeSetup({ elements, degree, steps, dt, deviceBytes, setupSeconds, resumedAt }: RunSetup): string {
  const mesh = `${formatCount(elements)} elements of degree ${degree}`;
  const time = `${formatCount(steps)} steps of ${formatSeconds(dt)}`;
  const resumed = resumedAt ? ` Going on from step ${formatCount(resumedAt.step)}.` : '';
  return `${mesh}, ${time}, ${formatBytes(deviceBytes)}. Set-up took ${formatSeconds(setupSeconds)}.${resumed}`;
}
