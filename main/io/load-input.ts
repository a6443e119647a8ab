import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { decodeFiles } from '../../core/formats/grids/decoded-files.ts';
import {
  filesNamedIn,
  locateProblems,
  readModel,
  writeModel,
  type ModelDocument,
} from '../../core/formats/model-file.ts';
import { readDeck, type Deck } from '../../core/formats/specfem/deck.ts';
import { InputError, type Problem } from '../../core/model/input-error.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Model } from '../../core/model/schema.ts';
import { planRun } from '../../core/solver/plan.ts';
import { entryAt, readFile, requireEntry } from './files.ts';
import { deckFolderOf, isModelPath } from './input-paths.ts';

export interface LoadedInput {
  readonly kind: 'model' | 'deck';
  readonly model: Model;
  readonly document: ModelDocument;
  readonly warnings: readonly Problem[];
  /** Gives problems with fields of the model their file and line. */
  readonly locate: (problems: readonly Problem[]) => Problem[];
}

const WHAT_IS_READ =
  'Give a model file (.yaml, .yml or .json), or a SPECFEM3D folder that holds DATA/. lobatto import makes a model of other files.';

function pathFrom(folder: string, name: string): string {
  return isAbsolute(name) ? name : join(folder, name);
}

/** Asked of each existing file that an input names. One that may not be read counts as missing. */
export type MayRead = (path: string) => boolean;

function readNamed(path: string, mayRead: MayRead | undefined): Uint8Array | undefined {
  return entryAt(path) && mayRead?.(path) !== false ? readFile(path, LIMITS.namedFileBytes) : undefined;
}

/** A model file and the files that it names, not yet validated, so that one with faults can still be edited. */
export async function loadDocument(path: string, mayRead?: MayRead): Promise<ModelDocument> {
  const text = new TextDecoder().decode(readFile(path, LIMITS.modelBytes));
  const files = new Map<string, Uint8Array>();
  for (const name of filesNamedIn(text)) {
    const bytes = readNamed(pathFrom(dirname(path), name), mayRead);
    if (bytes) files.set(name, bytes);
  }
  await decodeFiles(files);
  return { text, files };
}

async function loadModelFile(path: string, mayRead?: MayRead): Promise<LoadedInput> {
  const document = await loadDocument(path, mayRead);
  const model = readModel(document, path);
  return {
    kind: 'model',
    model,
    document,
    warnings: [],
    locate: (problems) => locateProblems(problems, document.text, path, model),
  };
}

/** A deck gives a mesh and no frequency, so its model promises what the Plan finds that mesh to carry. */
function withPlannedFrequency(deck: Deck): Deck {
  try {
    return { ...deck, model: { ...deck.model, frequency: Number(planRun(deck.model).band.toPrecision(2)) } };
  } catch (error) {
    throw error instanceof InputError ? new InputError(deck.locate(error.problems)) : error;
  }
}

function loadDeck(folder: string, mayRead?: MayRead): LoadedInput {
  const inFolder = (problems: readonly Problem[]): Problem[] =>
    problems.map((problem) => (problem.file ? { ...problem, file: pathFrom(folder, problem.file) } : problem));
  try {
    const read = (name: string): Uint8Array | undefined => readNamed(resolve(folder, name), mayRead);
    const { model, files, warnings, locate } = withPlannedFrequency(readDeck(read, basename(resolve(folder))));
    let document: ModelDocument | undefined;
    return {
      kind: 'deck',
      model,
      // Writing a large terrain as YAML takes longer than reading the deck, and a plain run never asks for it.
      get document(): ModelDocument {
        return (document ??= { text: writeModel(model), files });
      },
      warnings: inFolder(warnings),
      locate: (problems) => inFolder(locate(problems)),
    };
  } catch (error) {
    throw error instanceof InputError ? new InputError(inFolder(error.problems)) : error;
  }
}

/** Reads a model file or a SPECFEM3D folder. Throws an InputError for anything that cannot be run. */
export async function loadInput(path: string, mayRead?: MayRead): Promise<LoadedInput> {
  const entry = requireEntry(path);
  const deck = deckFolderOf(path);
  if (deck) return loadDeck(deck, mayRead);
  if (isModelPath(path)) return loadModelFile(path, mayRead);
  const message = entry.isDirectory() ? 'This folder holds no DATA/.' : 'This is not a kind of file that can be run.';
  throw new InputError({ file: path, message, remedy: WHAT_IS_READ });
}
