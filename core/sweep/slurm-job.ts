import { max, range, sum } from 'd3-array';
import { InputError } from '../model/input-error.ts';
import type { Plan } from '../solver/plan.ts';
import type { DeviceProfile } from '../solver/run-types.ts';
import { minutesOf, readSlurmSettings, type SlurmSettings, slurmTime } from './slurm-settings.ts';
import { inRunningOrder, type SweepRun } from './sweep.ts';

export const JOB_SCRIPT = 'job.sh';
/** Node's path and Lobatto's, a line each. */
export const PROGRAM_FILE = 'program.txt';
export const LOG_FOLDER = 'logs';

const LEAST_MINUTES = 10;
/** The Plan is of a stand-in device, and a first run also times the kernels. */
const [TIME_MARGIN, START_SECONDS] = [1.5, 120];
/** A shared file system, on a bad day. */
const CHECKPOINT_BYTES_PER_SECOND = 1e8;

type Cost = Pick<Plan, 'expectedSeconds' | 'deviceBytes'>;

/** What each task asks of Slurm, with every default filled in. */
export interface Resources {
  readonly gpus: string;
  readonly cpus: number;
  readonly memory: number;
  readonly time: string;
  /** Of the longest task, on the stand-in device. */
  readonly expectedSeconds: number;
  /** How long before the limit a task is told to stop. */
  readonly graceSeconds: number;
}

function gpusOf({ gpus, backend, precision }: SlurmSettings): string {
  return gpus ?? (backend === 'cpu' || precision === 'double' ? '0' : '1');
}

export function gpuCount(settings: SlurmSettings): number {
  return Number(gpusOf(settings).split(':').at(-1));
}

function cpusOf(settings: SlurmSettings): number {
  return settings.cpus ?? (gpuCount(settings) > 0 ? 2 : solverOf(settings).precision === 'double' ? 1 : 8);
}

/** A task uses what it was given: it neither falls back on the CPU, nor takes a card that it did not ask for. */
export function solverOf(settings: SlurmSettings): Required<Pick<SlurmSettings, 'backend' | 'precision'>> {
  const { backend = 'auto', precision = backend === 'cpu' ? 'double' : 'single' } = settings;
  const isCpu = backend === 'cpu' || precision === 'double' || (backend === 'auto' && gpuCount(settings) === 0);
  if (isCpu && precision !== 'single' && precision !== 'double')
    throw new InputError({ message: `The ${precision} precision needs a GPU.`, remedy: 'Ask for one.' });
  return { backend: isCpu ? 'cpu' : 'gpu', precision };
}

/** A cluster's nodes cannot be timed from here. This is a card a quarter as fast as an H100, or cores of a 2.6 GHz Xeon. */
export function standInDevice(settings: SlurmSettings): DeviceProfile {
  const { backend, precision } = solverOf(settings);
  const common = { precision, secondsPerStep: 1e-4, secondsPerElementSetup: 3e-5 };
  if (backend === 'gpu') {
    const speed = { secondsPerElementStep: 1e-8, surcharges: { uneven: 0.15, solid: 0.8, damper: 0.5 } };
    return { ...common, ...speed, backend, adapter: 'a mid-range GPU', hardware: true };
  }
  const secondsPerElementStep = precision === 'double' ? 25e-6 : 1.9e-6 / cpusOf(settings) ** 0.7;
  const speed = { secondsPerElementStep, surcharges: { uneven: 0.4, solid: 0.25, damper: 0.3 } };
  return { ...common, ...speed, backend: 'cpu', adapter: 'a typical CPU', hardware: false };
}

/** The runs of each task of the array, whose first is number 1. */
export function tasksOf<Run extends SweepRun>(runs: readonly Run[], runsPerTask: number = 1): Run[][] {
  const ordered = inRunningOrder(runs);
  return range(0, runs.length, runsPerTask).map((first) => ordered.slice(first, first + runsPerTask));
}

/** The runs' plans are for `standInDevice`. */
export function resourcesFor(settings: SlurmSettings, runs: readonly (SweepRun & { plan: Cost })[]): Resources {
  const tasks = tasksOf(runs, settings.runsPerTask);
  const expectedSeconds = max(tasks, (task) => sum(task, ({ plan }) => plan.expectedSeconds)) ?? 0;
  const bytes = max(runs, ({ plan }) => plan.deviceBytes) ?? 0;
  const grace = 60 + bytes / CHECKPOINT_BYTES_PER_SECOND;
  const needed = (TIME_MARGIN * expectedSeconds + START_SECONDS + grace) / 60;
  const minutes = settings.time ? minutesOf(settings.time) : Math.max(LEAST_MINUTES, 5 * Math.ceil(needed / 5));
  return {
    gpus: gpusOf(settings),
    cpus: cpusOf(settings),
    memory: settings.memory ?? Math.ceil(2 + 1.5e-9 * bytes),
    time: slurmTime(minutes),
    expectedSeconds,
    // A short limit must leave most of itself for stepping. Slurm takes no more than 65,535.
    graceSeconds: Math.ceil(Math.min(grace, 15 * minutes, 65_535)),
  };
}

/** As sbatch takes them: 1-3,7%2. */
export function arrayOf(tasks: readonly number[], atOnce: number | undefined): string {
  const firsts = tasks.filter((task, at) => tasks[at - 1] !== task - 1);
  const lasts = tasks.filter((task, at) => tasks[at + 1] !== task + 1);
  const spans = firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`));
  return spans.join() + (atOnce ? `%${atOnce}` : '');
}

/** By which a folder's tasks are found in the queue. */
export function jobName(folderId: string): string {
  return `lobatto-${folderId.replace(/[^\da-f]/g, '').slice(0, 8)}`;
}

/**
 * The script is given no name and no path, so none can become a command: it works in the folder that it was submitted
 * from, and finds all else there. The settings are checked here once more, whoever made them.
 */
export function jobScript(folderId: string, runCount: number, given: SlurmSettings, resources: Resources): string {
  const settings = readSlurmSettings(given);
  const { partition, account, runsPerTask = 1, atOnce, sbatch = [], variant, format, frames } = settings;
  const { backend, precision } = solverOf(settings);
  const tasks = range(1, Math.ceil(runCount / runsPerTask) + 1);
  const directives = [
    `--job-name=${jobName(folderId)}`,
    `--array=${arrayOf(tasks, atOnce)}`,
    partition && `--partition=${partition}`,
    account && `--account=${account}`,
    gpuCount(settings) > 0 && `--gres=gpu:${gpusOf(settings)}`,
    '--nodes=1',
    '--ntasks=1',
    `--cpus-per-task=${resources.cpus}`,
    `--mem=${resources.memory}G`,
    `--time=${resources.time}`,
    `--signal=B:TERM@${resources.graceSeconds}`,
    `--output=${LOG_FOLDER}/%A_%a.log`,
    ...sbatch,
  ];
  const flags = [
    `--runs-per-task ${runsPerTask} --backend ${backend} --precision ${precision} --threads ${resources.cpus}`,
    gpuCount(settings) > 0 && backend === 'gpu' && '--needs-card',
    variant && `--variant ${variant}`,
    format?.length && `--format ${format.join()}`,
    frames && `--frames ${frames}`,
    settings.checkpointEvery && `--checkpoint-every ${settings.checkpointEvery}`,
  ];
  return `#!/bin/bash
# A Lobatto sweep. Submit it from this folder, with "sbatch ${JOB_SCRIPT}" or "lobatto sweep . --slurm --submit".
# The latter writes this file anew, and leaves out the tasks that are done.
${directives.flatMap((directive) => (directive ? `#SBATCH ${directive}` : [])).join('\n')}
set -e

# The Lobatto that wrote this folder, if the node has it, and otherwise the one on the PATH.
if [[ -f ${PROGRAM_FILE} ]]; then mapfile -t program < ${PROGRAM_FILE}; fi
if [[ ! -x \${program[0]} || ! -f \${program[1]} ]]; then program=(lobatto); fi

# By exec, the signal before the time limit reaches the run, which then stops at a checkpoint.
exec "\${program[@]}" sweep . --task "$SLURM_ARRAY_TASK_ID" ${flags.filter(Boolean).join(' ')}
`;
}
