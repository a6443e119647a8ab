import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { formatSeconds } from '../../core/exports/amounts.ts';
import { countOf } from '../../core/model/wording.ts';
import { InputError } from '../../core/model/input-error.ts';
import { arrayOf, gpuCount, JOB_SCRIPT, jobName, standInDevice, tasksOf } from '../../core/sweep/slurm-job.ts';
import { minutesOf, type SlurmSettings } from '../../core/sweep/slurm-settings.ts';
import type { SweepRun } from '../../core/sweep/sweep.ts';
import { noteSubmission, savedSettings, wasSubmitted, writeJob } from '../io/slurm-folder.ts';
import { SLURM_FILE, type SweepFolder } from '../io/sweep-folder.ts';
import { RunFailure } from './simulate.ts';
import { say } from './terminal.ts';

/** What one of Slurm's commands prints, or nothing where there is no Slurm. No shell comes between. */
async function ask(command: string, args: readonly string[], cwd: string): Promise<string | undefined> {
  try {
    const { stdout, stderr } = await promisify(execFile)(command, args, { cwd });
    if (stderr) say(stderr.trim());
    return stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT') return undefined;
    throw new RunFailure(`${command} failed: ${stderr?.trim() || message}`);
  }
}

/** The runs of the folder's tasks that Slurm has waiting or running. */
export async function runsInSlurm({ path, manifest }: SweepFolder): Promise<SweepRun[]> {
  const settings = savedSettings(path);
  if (!settings) return [];
  const query = [`--name=${jobName(manifest.id)}`, '--all', '--array', '--noheader', '--format=%K'];
  const tasks = tasksOf(manifest.runs, settings.runsPerTask);
  const answer = await ask('squeue', query, path).catch((error: RunFailure) => {
    // A workstation may have Slurm's commands and no cluster.
    if (!wasSubmitted(path)) return undefined;
    const remedy = `If none of the sweep's tasks is waiting or running, delete ${join(path, SLURM_FILE)}.`;
    throw new RunFailure(`${error.message}\n${remedy}`);
  });
  const listed = answer?.match(/\d+/g) ?? [];
  return [...new Set(listed)].flatMap((task) => tasks[Number(task) - 1] ?? []);
}

export interface Submission {
  readonly time: string;
  readonly tasks: readonly number[];
  readonly job?: string;
}

/** Writes the folder's job, and if asked submits the tasks that hold the `wanted` runs. */
export async function prepareJob(
  folder: SweepFolder,
  settings: SlurmSettings,
  wanted: readonly SweepRun[],
  submit: boolean,
): Promise<Submission> {
  const resources = await writeJob(folder, settings, [process.execPath, process.argv[1]]);
  const { time, cpus, memory, expectedSeconds } = resources;
  const all = tasksOf(folder.manifest.runs, settings.runsPerTask);
  const tasks = all.flatMap((runs, index) => (runs.some((run) => wanted.includes(run)) ? [index + 1] : []));
  const gpus = gpuCount(settings);
  say(
    `${countOf(all.length, 'task')}, each with ${countOf(gpus, 'GPU')}, ${countOf(cpus, 'core')}, ${memory} GB and a limit of ${time}.`,
  );
  say(`By the Plan, the longest takes ${formatSeconds(expectedSeconds)} on ${standInDevice(settings).adapter}.`);
  if (expectedSeconds > 60 * minutesOf(time))
    say('note: That is over the limit. Tasks then stop at a checkpoint, and the same command goes on from there.');
  if (gpus > 1) say('warning: A task computes on one GPU, and leaves the others idle.');
  if (!submit || tasks.length === 0) return { time, tasks };

  // On the command line, the array takes the place of the script's.
  const answer = await ask(
    'sbatch',
    ['--parsable', `--array=${arrayOf(tasks, settings.atOnce)}`, JOB_SCRIPT],
    folder.path,
  );
  if (answer !== undefined) {
    const job = /^\d+/m.exec(answer)?.[0] ?? answer.trim();
    noteSubmission(folder.path, job);
    return { time, tasks, job };
  }
  throw new RunFailure(
    `There is no sbatch here. The folder is written: copy it to the cluster, and there give "sbatch ${JOB_SCRIPT}" within it.`,
  );
}

/** A task reads its model when it starts, and knows its runs by their place in the list. */
export async function requireNoTasks(folder: SweepFolder): Promise<void> {
  if ((await runsInSlurm(folder)).length === 0) return;
  throw new InputError({
    file: folder.path,
    message: 'Its runs cannot change while Slurm has tasks for them.',
    remedy: `Wait, or cancel them with scancel --name=${jobName(folder.manifest.id)}.`,
  });
}
