import { appendFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readModel } from '../../core/formats/model-file.ts';
import { InputError } from '../../core/model/input-error.ts';
import { planRun } from '../../core/solver/plan.ts';
import {
  JOB_SCRIPT,
  jobScript,
  LOG_FOLDER,
  PROGRAM_FILE,
  type Resources,
  resourcesFor,
  standInDevice,
} from '../../core/sweep/slurm-job.ts';
import { readSlurmSettings, type SlurmSettings } from '../../core/sweep/slurm-settings.ts';
import { isFolder, readFileIfAny } from './files.ts';
import { SLURM_FILE, type SweepFolder } from './sweep-folder.ts';
import { writeWhole } from './whole-files.ts';

/** What the folder's job was last written with, if it has one. */
export function savedSettings(folder: string): SlurmSettings | undefined {
  const file = join(folder, SLURM_FILE);
  const bytes = readFileIfAny(file, 2 ** 20);
  try {
    return bytes && readSlurmSettings(JSON.parse(new TextDecoder().decode(bytes)), file);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError({ file, message: 'This is not JSON.', remedy: 'Delete it, and give the options again.' });
  }
}

/** Makes a sweep's folder ready for sbatch. `program` is Node's path and Lobatto's, where they are known. */
export async function writeJob(
  folder: SweepFolder,
  settings: SlurmSettings,
  program?: readonly [string, string],
): Promise<Resources> {
  const [{ id, runs }, device] = [folder.manifest, standInDevice(settings)];
  const planned = [];
  for (const run of runs) {
    const { expectedSeconds, deviceBytes } = planRun(
      readModel(await folder.document(run), folder.modelPath(run)),
      device,
    );
    planned.push({ ...run, plan: { expectedSeconds, deviceBytes } });
  }
  const resources = resourcesFor(settings, planned);
  // Slurm fails a task, without a word, whose log has no folder.
  mkdirSync(join(folder.path, LOG_FOLDER), { recursive: true });
  writeWhole(join(folder.path, JOB_SCRIPT), jobScript(id, runs.length, settings, resources));
  writeWhole(join(folder.path, SLURM_FILE), `${JSON.stringify(settings, null, 2)}\n`);
  if (program) writeWhole(join(folder.path, PROGRAM_FILE), `${program.join('\n')}\n`);
  return resources;
}

export function noteSubmission(folder: string, job: string): void {
  appendFileSync(join(folder, LOG_FOLDER, 'jobs.txt'), `${job}\n`);
}

/** By Lobatto, or by hand if a task has begun. */
export function wasSubmitted(folder: string): boolean {
  return isFolder(join(folder, LOG_FOLDER)) && readdirSync(join(folder, LOG_FOLDER)).length > 0;
}
