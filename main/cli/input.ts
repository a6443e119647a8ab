import { extname } from 'node:path';
import { InputError } from '../../core/model/input-error.ts';
import { loadInput, type LoadedInput } from '../io/load-input.ts';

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

/** Does work that sees only the model, and gives its complaints the file and line that the user has to mend. */
export async function located<Result>(input: LoadedInput, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(input.locate(error.problems)) : error;
  }
}
