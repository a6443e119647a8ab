import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { formatFigure, formatSeconds } from '../../core/exports/amounts.ts';
import { InputError } from '../../core/model/input-error.ts';
import { countOf, listOf, someOf } from '../../core/model/wording.ts';
import { expandSweep, sweepWarnings, warningKind } from '../../core/sweep/expand.ts';
import { JOB_SCRIPT, solverOf, tasksOf } from '../../core/sweep/slurm-job.ts';
import { readSlurmSettings, type SlurmSettings, slurmSettingsSchema } from '../../core/sweep/slurm-settings.ts';
import type { SweepRun } from '../../core/sweep/sweep.ts';
import { type RunState, tallyOf } from '../../core/sweep/tables.ts';
import type { Written } from '../io/run-files.ts';
import { savedSettings } from '../io/slurm-folder.ts';
import { contentsOf, isSweepFolder, SweepFolder } from '../io/sweep-folder.ts';
import { CANCELLED } from './cancel.ts';
import { chooseBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { OutputFolder } from './output-folder.ts';
import { RunFailure } from './simulate.ts';
import { prepareJob, requireNoTasks, runsInSlurm } from './slurm.ts';
import { SweepRunner, type Timing } from './sweep-runner.ts';
import { print, printJson, say, sayFirst, warn } from './terminal.ts';
import { requireWritable } from './writable.ts';

export interface SweepFlags extends SolverFlags, Omit<SlurmSettings, keyof SolverFlags> {
  readonly out?: string;
  readonly save?: string;
  readonly replace?: boolean;
  readonly collect?: boolean;
  readonly slurm?: boolean;
  readonly submit?: boolean;
  readonly task?: number;
  readonly needsCard?: boolean;
}

const FOR_SLURM = ['partition', 'account', 'gpus', 'cpus', 'memory', 'time', 'atOnce', 'sbatch'] as const;

export async function sweep(path: string, flags: SweepFlags): Promise<void> {
  chooseBackend(flags);
  const out = folderFor(path, flags);
  if (flags.task !== undefined) return runTask(new SweepFolder(out), flags.task, flags);
  const settings = slurmSettingsOf(out, flags);
  if (flags.save !== undefined) (await import('./project.ts')).checkSaveTarget(flags.save);
  const { folder, warned } = isSweepFolder(path)
    ? { folder: new SweepFolder(path), warned: [] }
    : await expand(path, out, flags);
  const { runs } = folder.manifest;
  const precision = settings
    ? solverOf(settings).precision
    : (flags.precision ?? (flags.backend === 'cpu' && 'double'));
  let states = runs.map((run) => folder.stateOf(run));
  const unlike = runs.filter(
    (_, at) => states[at].status === 'done' && precision && states[at].precision !== precision,
  );
  if (unlike.length > 0 && !flags.collect) {
    await requireReplaceable(folder, unlike, flags, `in another precision than ${precision}`);
    folder.discard(unlike);
    states = runs.map((run) => folder.stateOf(run));
  }
  if (settings && settings.runsPerTask !== savedSettings(out)?.runsPerTask) await requireNoTasks(folder);

  const undone: SweepRun[] = runs.filter((_, index) => states[index].status !== 'done');
  const inSlurm = undone.length > 0 ? await runsInSlurm(folder) : [];
  // A task may have ended meanwhile.
  const left = undone.filter((run) => !inSlurm.includes(run) && folder.stateOf(run).status !== 'done');
  const stateOf = (run: SweepRun): RunState => {
    const state = undone.includes(run) ? folder.stateOf(run) : states[run.number - 1];
    return inSlurm.includes(run) && state.status !== 'done' ? { status: 'queued' } : state;
  };
  say(`"${folder.manifest.name}" has ${countOf(runs.length, 'run')}: ${tallyOf(runs.map(stateOf))}.`);
  if (settings && undone.length > 0) return toSlurm(folder, settings, left, flags);
  if (flags.format && undone.length < runs.length)
    say('note: Runs that are done keep their formats. lobatto export writes one in others.');

  const runner = new SweepRunner(folder, flags, warned);
  const written = await runAndCollect(folder, runner, flags.collect ? [] : left, stateOf);
  if (flags.save !== undefined) {
    await (await import('./project.ts')).saveSweep(flags.save, folder);
    say(`Saved the sweep in ${flags.save}.`);
  }
  conclude(folder, runs.map(stateOf), written, runner.timing, flags);
}

async function requireIdle(folder: SweepFolder, runs: readonly SweepRun[]): Promise<void> {
  for (const run of runs)
    if (existsSync(folder.runPath(run))) await new OutputFolder(folder.runPath(run), []).requireIdle();
}

/** Each run goes into the results while later ones step. */
async function runAndCollect(
  folder: SweepFolder,
  runner: SweepRunner,
  runs: readonly SweepRun[],
  stateOf: (run: SweepRun) => RunState,
): Promise<Written> {
  await requireIdle(folder, runs);
  if (runs.length > 0) folder.removePartials();
  const endings = new Map(runs.map((run) => [run, Promise.withResolvers<void>()]));
  const running = runner
    .run(runs, (run) => endings.get(run)?.resolve())
    .finally(() => endings.forEach((ending) => ending.resolve()));
  const collecting = folder.collect(async (run) => (await endings.get(run)?.promise, stateOf(run)));
  await Promise.allSettled([running, collecting]);
  await running;
  return collecting;
}

function folderFor(path: string, { out, task }: SweepFlags): string {
  const isFolder = task !== undefined || isSweepFolder(path);
  if (isFolder && out !== undefined && resolve(out) !== resolve(path))
    throw new InputError({ file: path, message: 'A sweep goes on in its own folder.', remedy: 'Leave --out out.' });
  const folder = isFolder ? path : out;
  if (!folder) throw new InputError({ message: 'A sweep needs a folder.', remedy: 'Name one with --out.' });
  requireWritable(folder, 'folder', '--out');
  return folder;
}

/** Those given, over those that the folder remembers. */
function slurmSettingsOf(out: string, flags: SweepFlags): SlurmSettings | undefined {
  if (!flags.slurm) {
    if (![...FOR_SLURM, 'runsPerTask' as const].some((key) => flags[key] !== undefined)) return undefined;
    throw new InputError({ message: 'Options for Slurm are given without --slurm.', remedy: 'Add it, or --submit.' });
  }
  const { backend, threads, ...others } = flags;
  const given = Object.entries({ cpus: threads, ...others, backend: backend === 'auto' ? undefined : backend }).filter(
    ([key, value]) => key in slurmSettingsSchema.shape && value !== undefined,
  );
  const settings = readSlurmSettings({ ...savedSettings(out), ...Object.fromEntries(given) });
  solverOf(settings);
  return settings;
}

/** Makes every run's model, and only then touches the folder. */
async function expand(
  path: string,
  out: string,
  flags: SweepFlags,
): Promise<{ folder: SweepFolder; warned: string[] }> {
  const input = await openInput(path, flags.model);
  const made = await located(input, () => expandSweep(input.document));
  const folder = await SweepFolder.write(out, contentsOf(made, input.document), (earlier, lost) =>
    requireReplaceable(earlier, lost, flags, 'that the model no longer gives'),
  );
  warn(input.locate(sweepWarnings(made)));
  return { folder, warned: made.runs.flatMap(({ plan }) => plan.warnings.map(warningKind)) };
}

async function requireReplaceable(
  folder: SweepFolder,
  runs: readonly SweepRun[],
  { replace }: SweepFlags,
  why: string,
): Promise<void> {
  await requireNoTasks(folder);
  await requireIdle(folder, folder.manifest.runs);
  const holdsWork = (run: SweepRun): boolean =>
    folder.stateOf(run).status === 'done' || existsSync(join(folder.runPath(run), 'checkpoint'));
  const numbers = runs.filter(holdsWork).map(({ number }) => String(number));
  if (replace || numbers.length === 0) return;
  const message = `It holds ${countOf(numbers.length, 'run')} ${why}: ${someOf(numbers, 6)}.`;
  throw new InputError({
    file: folder.path,
    message,
    remedy: 'Give --out another folder, or --replace to delete that.',
  });
}

async function toSlurm(
  folder: SweepFolder,
  settings: SlurmSettings,
  left: readonly SweepRun[],
  { submit = false, json, save }: SweepFlags,
): Promise<void> {
  const submission = await prepareJob(folder, settings, left, submit);
  const { tasks, job } = submission;
  if (save !== undefined) say('note: Nothing goes into the project until every run is done, or --collect is given.');
  if (json) printJson({ status: job ? 'submitted' : 'written', ...submission });
  else if (job) print(`Submitted ${countOf(tasks.length, 'task')} as job ${job}.`);
  else if (tasks.length === 0) print('Slurm already has a task for every run that is left.');
  else
    print(`Wrote ${join(folder.path, JOB_SCRIPT)}. Add --submit, or give "sbatch ${JOB_SCRIPT}" within that folder.`);
}

/** One task of a job array. Whichever finds the sweep whole writes its results. */
async function runTask(folder: SweepFolder, task: number, flags: SweepFlags): Promise<void> {
  const { runs } = folder.manifest;
  const tasks = tasksOf(runs, readSlurmSettings({ runsPerTask: flags.runsPerTask }).runsPerTask);
  const own = tasks[task - 1];
  if (!own)
    throw new InputError({ message: `There is no task ${task}.`, remedy: `Give one from 1 to ${tasks.length}.` });
  const isDone = (run: SweepRun): boolean => folder.stateOf(run).status === 'done';
  const runner = new SweepRunner(folder, flags, []);
  await runner.run(own.filter((run) => !isDone(run)));
  if (!own.every(isDone))
    throw new RunFailure(`Task ${task} is not done. Submit the sweep again, and it goes on from where it is.`);
  if (!runs.every(isDone) || CANCELLED.aborted) return;
  const { files, notes } = await folder.collect((run) => folder.stateOf(run));
  sayFirst('note', notes);
  say(`The sweep is done. Its results are ${listOf(files, 'and')}.`);
}

function conclude(
  folder: SweepFolder,
  states: RunState[],
  { files, notes }: Written,
  timing: Timing,
  flags: SweepFlags,
): void {
  const { name, columns, runs } = folder.manifest;
  // From the start of the process, so that nothing is left out.
  const seconds = performance.now() / 1000;
  sayFirst('note', notes);
  if (timing.runs > 0) {
    const outside = seconds - timing.loopSeconds;
    const share = `${formatFigure((100 * outside) / seconds)} %, or ${formatSeconds(outside / timing.runs)} a run`;
    say(`${countOf(timing.runs, 'run')} took ${formatSeconds(seconds)}. Outside the time loop: ${share}.`);
  }
  const isDone = states.every(({ status }) => status === 'done');
  if (flags.json) {
    const listed = runs.map(({ hash, ...run }, index) => ({ ...run, ...states[index] }));
    const status = isDone ? 'done' : 'unfinished';
    printJson({ status, name, columns, runs: listed, files, notes, timing: { seconds, ...timing } });
  } else {
    print(`${listOf(files, 'and')} ${files.length > 1 ? 'are' : 'is'} in ${folder.path}`);
  }
  if (!isDone && !flags.collect)
    throw new RunFailure(`The sweep is not whole: ${tallyOf(states)}. The same command runs only what is left.`);
}
