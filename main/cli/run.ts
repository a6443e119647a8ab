import { withoutData } from '../../core/model/bulk-data.ts';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { writeDeck } from '../../core/exports/deck/write-deck.ts';
import { isFolderFormat, isTraceFormat, type RunFormat } from '../../core/exports/run-formats.ts';
import type { TraceFormat } from '../../core/formats/trace-formats.ts';
import { InputError, type Problem } from '../../core/model/input-error.ts';
import { BackendError, type Backend } from '../../core/solver/backend.ts';
import { planRun } from '../../core/solver/plan.ts';
import type { RunOptions, RunSetup } from '../../core/solver/run-types.ts';
import { runModel } from '../../core/solver/run.ts';
import type { FrameLayout, PeakMaps } from '../../core/solver/views.ts';
import { VERSION } from '../../core/version.ts';
import type { LoadedInput } from '../io/load-input.ts';
import { RunFiles } from '../io/run-files.ts';
import { cancelOnSignal } from './cancel.ts';
import { chooseBackend, describeDevice, tuningFor, withBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { OutputFolder, type RunReport } from './output-folder.ts';
import { showProgress, type ProgressDisplay } from './progress.ts';
import { Recording, type RunOutcome } from './recording.ts';
import { formatBytes, formatCount, formatSeconds, print, printJson, say, sayFirst, warn } from './terminal.ts';

export interface RunFlags extends SolverFlags {
  readonly out: string;
  readonly format?: readonly RunFormat[];
  /** Megabytes. */
  readonly frames: number;
  readonly save?: string;
}

/** A run that was cancelled or broke down. Its message says all that there is to say. */
export class RunFailure extends Error {}

export async function run(path: string, flags: RunFlags): Promise<void> {
  const choice = chooseBackend(flags);
  const folder = new OutputFolder(flags.out, flags.format?.filter(isFolderFormat) ?? []);
  if (flags.save !== undefined) (await import('./project.ts')).checkSaveTarget(flags.save);
  const input = await openInput(path, flags.model);
  // Most bad input shows in the Plan, which needs no device.
  await located(input, () => planRun(input.model));
  const formats = flags.format ?? [input.kind === 'deck' ? 'specfem' : 'csv'];
  // A model that a deck cannot hold is refused by the time of its first file.
  if (formats.includes('deck')) await located(input, () => writeDeck(input.model, () => undefined).next());

  const others = new RunFiles(flags.out, formats.filter(isFolderFormat), input.model);
  const frameBudgetBytes = formats.includes('paraview') || formats.includes('geotiff') ? 1e6 * flags.frames : undefined;
  const outcome = await withBackend(choice, (backend) =>
    simulate(input, backend, folder, others, { frameBudgetBytes, ...tuningFor(flags) }),
  );
  const { record } = outcome;
  const report = await writeResults(folder, formats.filter(isTraceFormat), others, outcome);
  sayFirst('note', report.notes ?? []);
  if (flags.save !== undefined) {
    const { saveRun } = await import('./project.ts');
    await saveRun(flags.save, input.document, outcome).catch((error: Error) => {
      throw new RunFailure(
        `The run's results are in ${flags.out}, but the project did not take them. ${error.message}`,
      );
    });
    say(`Saved the run in ${flags.save}.`);
  }

  if (flags.json) printJson(report);
  if (report.status !== 'done') throw new RunFailure(describeStop(report, flags.out));
  say(`Done: ${formatCount(record.steps)} steps in ${formatSeconds(record.loopSeconds)}.`);
  const folders = new Set(flags.json ? [] : report.files?.map((file) => file.split('/')[0]));
  for (const name of folders)
    print(`The ${name === 'seismograms' ? name : `${name} files`} are in ${join(flags.out, name)}`);
}

async function simulate(
  input: LoadedInput,
  backend: Backend,
  folder: OutputFolder,
  others: RunFiles,
  options: RunOptions,
): Promise<RunOutcome> {
  const { model } = input;
  const allWarnings = ({ warnings }: RunSetup): Problem[] => [...input.warnings, ...input.locate(warnings)];
  const controller = new AbortController();
  let report: RunReport = {
    status: 'running',
    version: VERSION,
    ...backend.info,
    warnings: input.warnings,
    model: withoutData(model),
  };
  let recording: Recording | undefined;
  let layout: FrameLayout | undefined;
  let peaks: PeakMaps | undefined;
  let progress: ProgressDisplay | undefined;

  say(`Setting up "${model.name}" on ${describeDevice(backend.info)}...`);
  try {
    const record = await located(input, () =>
      runModel(model, backend, {
        ...options,
        signal: controller.signal,
        onFrame: (frame) => layout && others.addFrame(layout, frame),
        onPeaks: (maps) => void (peaks = maps),
        onSetup(setup, header, frames): void {
          layout = frames;
          recording = new Recording(header, setup.precision);
          report = { ...report, ...setup, warnings: allWarnings(setup) };
          // Until here a signal simply ends the process, which is quicker and has changed nothing.
          cancelOnSignal(controller);
          folder.begin(report);
          warn(allWarnings(setup));
          say(describeSetup(setup));
          progress = showProgress(setup.steps);
        },
        onTraces: (chunk) => recording?.add(chunk),
        onProgress(state): Promise<void> {
          progress?.update(state);
          // Signals are only heard when the event loop turns.
          return setImmediate();
        },
      }),
    );
    if (!recording) throw new Error(record.error ?? 'The run ended during set-up.');
    return { record: { ...record, warnings: allWarnings(record) }, traces: recording.traces(), peaks };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = error as Error;
    folder.begin({ ...report, status: 'failed', error: message });
    // A RangeError is memory that could not be had. Anything else is a fault of ours, and its stack is wanted.
    const foreseen = error instanceof BackendError || error instanceof RangeError;
    throw foreseen ? new RunFailure(`The run failed: ${message}`, { cause: error }) : error;
  } finally {
    progress?.stop();
  }
}

/** The report is written last, so it says `done` only once every trace is on the disk. */
async function writeResults(
  folder: OutputFolder,
  formats: readonly TraceFormat[],
  others: RunFiles,
  { record, traces, peaks }: RunOutcome,
): Promise<RunReport> {
  const { status, version, model, ...figures } = record;
  let report: RunReport = { status, version, ...figures, files: [], model };
  try {
    if (status !== 'failed' && traces.sampleCount > 0 && traces.stations.length > 0) {
      const where = status === 'done' ? 'seismograms' : 'unfinished';
      report = { ...report, ...(await folder.writeTraces(where, formats, { traces, model, sources: record.sources })) };
    }
    if (status === 'done') others.addDeck();
    // The maps of a run that stopped early would pass for whole ones.
    const { files, notes } = await others.finish(status === 'done' ? peaks : undefined);
    report = {
      ...report,
      files: [...(report.files ?? []), ...files],
      ...(notes.length > 0 && { notes: [...(report.notes ?? []), ...notes] }),
    };
  } catch (error) {
    report = { ...report, status: 'failed', error: `The results could not be written: ${(error as Error).message}` };
  }
  folder.writeReport(report);
  return report;
}

function describeSetup({ elements, degree, steps, dt, deviceBytes, setupSeconds }: RunSetup): string {
  const mesh = `${formatCount(elements)} elements of degree ${degree}`;
  const time = `${formatCount(steps)} steps of ${formatSeconds(dt)}`;
  return `${mesh}, ${time}, ${formatBytes(deviceBytes)}. Set-up took ${formatSeconds(setupSeconds)}.`;
}

function describeStop({ status, error, stepsDone = 0, steps = 0, files }: RunReport, out: string): string {
  const when = `after ${formatCount(stepsDone)} of ${formatCount(steps)} steps`;
  if (status === 'failed') return `The run failed ${when}. ${error}`;
  return `The run was cancelled ${when}.${files?.some((file) => file.startsWith('unfinished')) ? ` The traces so far are in ${join(out, 'unfinished')}.` : ''}`;
}
