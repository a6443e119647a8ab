import { extname } from 'node:path';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import { InputError } from '../../core/model/input-error.ts';
import { loadInput, type LoadedInput } from '../io/load-input.ts';
import { loadRunFolder } from '../io/stored-traces.ts';

export function isProjectPath(path: string): boolean {
  return extname(path).toLowerCase() === '.lobatto';
}

/** Reads a model file, a SPECFEM3D folder, or one model of a project. */
export async function openInput(path: string, modelName: string | undefined): Promise<LoadedInput> {
  // Loaded on demand: SQLite is a native package, which nothing else needs.
  if (isProjectPath(path)) return (await import('./project.ts')).loadProjectModel(path, modelName);
  if (modelName !== undefined) {
    throw new InputError({
      file: path,
      message: '--model chooses among the models of a project, and this is not one.',
      remedy: 'Leave --model out, or name a .lobatto file.',
    });
  }
  return loadInput(path);
}

/** Reads the --out folder of a run, or one run of a project. */
export async function openRun(path: string, number: number | undefined): Promise<ExportedRun> {
  if (isProjectPath(path)) return (await import('./project.ts')).loadProjectRun(path, number);
  if (number === undefined) return loadRunFolder(path);
  const message = '--run chooses among the runs of a project, and this is not one.';
  throw new InputError({ file: path, message, remedy: 'Leave --run out, or name a .lobatto file.' });
}

/** Does work that sees only the model, and gives its complaints the file and line that the user has to mend. */
export async function located<Result>(input: LoadedInput, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(input.locate(error.problems)) : error;
  }
}
