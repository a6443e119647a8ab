import { join } from 'node:path';
import { formatCount, formatSeconds } from '../../core/exports/amounts.ts';
import { writeDeck } from '../../core/exports/deck/write-deck.ts';
import { isFolderFormat, isTraceFormat, type RunFormat } from '../../core/exports/run-formats.ts';
import type { TraceFormat } from '../../core/formats/trace-formats.ts';
import { errorData } from '../../core/model/error-data.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Backend } from '../../core/solver/backend.ts';
import { fingerprintOf, type SavedCheckpoint } from '../../core/solver/checkpoint.ts';
import type { KeptSetup } from '../../core/solver/kept-setup.ts';
import { planRun } from '../../core/solver/plan.ts';
import type { Leader } from '../../core/solver/ranks/leader.ts';
import { MOST_RESTARTS, type Progress, type RunRecord } from '../../core/solver/run-types.ts';
import type { LoadedInput } from '../io/load-input.ts';
import { RunFiles } from '../io/run-files.ts';
import { layoutOf } from '../io/stored-traces.ts';
import { CANCELLED } from './cancel.ts';
import { chooseBackend, tuningFor, withBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { joinJob } from './mpi/job.ts';
import { launchOf } from './mpi/launch.ts';
import { OutputFolder, type RunReport } from './output-folder.ts';
import { Recording } from './recording.ts';
import { type Outputs, RunFailure, type RunOutcome, simulate } from './simulate.ts';
import { print, printJson, say, sayFirst } from './terminal.ts';

export interface RunFlags extends SolverFlags {
  readonly out: string;
  readonly format?: readonly RunFormat[];
  /** Megabytes. */
  readonly frames: number;
  readonly save?: string;
  readonly resume?: boolean;
  readonly checkpointEvery?: number;
  readonly leader?: Leader;
}

interface Results extends RunOutcome {
  readonly report: RunReport;
}

/** What several runs in a row have in common. */
export interface SharedDevice {
  readonly backend: Backend;
  readonly kept: KeptSetup;
  readonly onProgress?: (progress: Progress) => void;
  /** Called when the device is free again. The results are written once it settles. */
  readonly afterLoop?: (record: RunRecord) => Promise<void>;
}

type Destination = Omit<Outputs, 'others'>;

interface Ending {
  readonly report: RunReport;
  readonly wasDoneAlready?: boolean;
  readonly canResume?: boolean;
}

/** Under a launcher of MPI, only rank 0 reads and writes files. */
export function run(path: string, flags: RunFlags): Promise<void> {
  const launch = launchOf();
  return launch
    ? joinJob(launch, flags.threads, (leader, threads) => runFile(path, { ...flags, leader, threads }))
    : runFile(path, flags);
}

async function runFile(path: string, flags: RunFlags): Promise<void> {
  // Flags that contradict each other are refused before anything is read.
  chooseBackend(flags);
  const destination = destinationOf(flags);
  if (flags.save !== undefined) (await import('./project.ts')).checkSaveTarget(flags.save);
  const input = await openInput(path, flags.model);
  if (input.model.sweep) say('note: This runs the model as written, without its sweep. lobatto sweep runs that.');
  // Most bad input shows in the Plan, which needs no device.
  await located(input, () => planRun(input.model));
  const { report, wasDoneAlready, canResume = false } = await runInto(destination, input, flags);

  if (flags.json) printJson(report);
  if (wasDoneAlready) return say(`The run in ${flags.out} is done already. lobatto export writes it in other formats.`);
  if (report.status !== 'done') throw new RunFailure(describeStop(report, flags.out, canResume));
  say(`Done: ${formatCount(report.steps ?? 0)} steps in ${formatSeconds(report.loopSeconds ?? 0)}.`);
  const folders = new Set(flags.json ? [] : report.files?.map((file) => file.split('/')[0]));
  for (const name of folders)
    print(`The ${name === 'seismograms' ? name : `${name} files`} are in ${join(flags.out, name)}`);
}

/** Runs an input into the folder `flags.out`, and gives the report whatever its status. A shared device that is lost stays so. */
export async function runInput(input: LoadedInput, flags: RunFlags, shared?: SharedDevice): Promise<RunReport> {
  return (await runInto(destinationOf(flags), input, flags, shared)).report;
}

function destinationOf({ out, format }: RunFlags): Destination {
  return { folder: new OutputFolder(out, format?.filter(isFolderFormat) ?? []), recording: new Recording(out) };
}

async function runInto(
  destination: Destination,
  input: LoadedInput,
  flags: RunFlags,
  shared?: SharedDevice,
): Promise<Ending> {
  const { folder, recording } = destination;
  const formats = flags.format ?? [input.kind === 'deck' ? 'specfem' : 'csv'];
  // A model that a deck cannot hold is refused by the time of its first file.
  if (formats.includes('deck')) await located(input, () => writeDeck(input.model, () => undefined).next());
  await folder.requireIdle();
  if (flags.resume && (await isDoneAlready(input, folder))) {
    await recording.close(true);
    return { report: folder.earlier() as RunReport, wasDoneAlready: true };
  }

  let results = await attempt(input, formats, destination, flags, shared);
  const restarts = shared ? 0 : MOST_RESTARTS;
  for (let restart = 1; results.record.deviceLost && restart <= restarts && !CANCELLED.aborted; restart++) {
    say(`warning: ${results.record.error} Starting it again (${restart} of ${restarts}).`);
    results = await attempt(input, formats, destination, { ...flags, backend: 'gpu', resume: true });
  }
  const { report } = results;
  sayFirst('note', report.notes ?? []);
  const unsaved = await saveToProject(input, results, recording, flags).then(() => undefined, errorData);
  const canResume = await recording.close(report.status === 'done');
  if (unsaved)
    throw new RunFailure(
      `The run's results are in ${flags.out}, but the project did not take them. ${unsaved.message}`,
    );
  return { report, canResume };
}

/** So that the same command can be given until it succeeds. */
async function isDoneAlready({ model }: LoadedInput, folder: OutputFolder): Promise<boolean> {
  const { status, fingerprint } = folder.earlier();
  if (status !== 'done') return false;
  if (fingerprint === (await fingerprintOf(model))) return true;
  const message = 'It holds the finished run of another model, and nothing to resume.';
  throw new InputError({
    file: folder.path,
    message,
    remedy: 'Leave --resume out to replace it, or give --out another folder.',
  });
}

async function attempt(
  input: LoadedInput,
  formats: readonly RunFormat[],
  { folder, recording }: Destination,
  flags: RunFlags,
  shared?: SharedDevice,
): Promise<Results> {
  const needsFrames = formats.includes('paraview') || formats.includes('geotiff');
  const resume = flags.resume ? await checkpointToResume(recording, needsFrames) : undefined;
  if (flags.resume && !resume && !shared) say('There is no checkpoint, so the run starts from the beginning.');
  const isUnchosen =
    !flags.precision && (flags.backend === 'auto' || (flags.backend === 'gpu' && resume?.header.backend === 'gpu'));
  const choice = chooseBackend({
    ...flags,
    ...(resume && isUnchosen && { backend: resume.header.backend, precision: resume.header.precision }),
  });
  const outputs = { folder, recording, others: new RunFiles(flags.out, formats.filter(isFolderFormat), input.model) };
  const options = {
    ...tuningFor(flags),
    frameBudgetBytes: needsFrames ? 1e6 * flags.frames : undefined,
    checkpointEvery: flags.checkpointEvery,
    resume,
    leader: flags.leader,
    kept: shared?.kept,
    onProgress: shared?.onProgress,
  };
  const simulateOn = (backend: Backend): Promise<RunOutcome> => simulate(input, backend, outputs, options);
  const outcome = await (shared ? simulateOn(shared.backend) : withBackend(choice, simulateOn));
  await shared?.afterLoop?.(outcome.record);
  return writeResults(outputs, formats.filter(isTraceFormat), outcome, await fingerprintOf(input.model));
}

async function checkpointToResume(
  { checkpoint }: Recording,
  needsFrames: boolean,
): Promise<SavedCheckpoint | undefined> {
  const saved = await checkpoint.open();
  if (!saved || !needsFrames || saved.header.frameBudgetBytes !== undefined) return saved;
  const message = 'The checkpoint is of a run that kept no frames or peak maps.';
  throw new InputError({
    file: checkpoint.path,
    message,
    remedy: 'Leave paraview and geotiff out of --format, or run from the start.',
  });
}

/** The report is written last, so it says `done` only once every trace is on the disk. */
async function writeResults(
  { folder, recording, others }: Outputs,
  formats: readonly TraceFormat[],
  outcome: RunOutcome,
  fingerprint: string,
): Promise<Results> {
  const { status, version, model, ...figures } = outcome.record;
  const isDone = status === 'done';
  let report: RunReport = { status, version, ...figures, fingerprint, files: [], model };
  try {
    const traces = recording.traces(isDone);
    if (traces) {
      const run = { traces, model, sources: figures.sources, band: figures.band };
      const written = await folder.writeTraces(isDone ? 'seismograms' : 'unfinished', formats, run);
      report = { ...report, ...(isDone && { traces: layoutOf(traces) }), ...written };
    }
    if (isDone) others.addDeck();
    // The maps of a run that stopped early would pass for whole ones.
    const { files, notes } = await others.finish(isDone ? outcome.peaks : undefined);
    report = {
      ...report,
      files: [...(report.files ?? []), ...files],
      ...(notes.length > 0 && { notes: [...(report.notes ?? []), ...notes] }),
    };
    folder.writeReport(report);
  } catch (error) {
    report = {
      ...report,
      status: 'failed',
      error: report.error ?? `The results could not be written: ${errorData(error).message}`,
    };
    folder.noteFailure(report);
  }
  return { ...outcome, report };
}

async function saveToProject(
  input: LoadedInput,
  results: Results,
  recording: Recording,
  { save }: RunFlags,
): Promise<void> {
  if (save === undefined) return;
  await (await import('./project.ts')).saveRun(save, input.document, results, recording.stream());
  say(`Saved the run in ${save}.`);
}

function describeStop(
  { status, error, stepsDone = 0, steps = 0, files }: RunReport,
  out: string,
  canResume: boolean,
): string {
  const when = `after ${formatCount(stepsDone)} of ${formatCount(steps)} steps`;
  return [
    status === 'failed' ? `The run failed ${when}. ${error}` : `The run was cancelled ${when}.`,
    files?.some((file) => file.startsWith('unfinished')) && `The traces so far are in ${join(out, 'unfinished')}.`,
    canResume && 'Add --resume to go on from its checkpoint.',
  ]
    .filter(Boolean)
    .join(' ');
}
