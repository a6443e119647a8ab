import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { appendFile, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { z } from 'zod';
import { decodeFiles } from '../../core/formats/grids/decoded-files.ts';
import { filesNamedIn, type ModelDocument, renameFiles } from '../../core/formats/model-file.ts';
import { portablePaths } from '../../core/formats/portable-model.ts';
import { InputError } from '../../core/model/input-error.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { ModelFiles } from '../../core/model/schema.ts';
import { someOf } from '../../core/model/wording.ts';
import { PRECISIONS } from '../../core/solver/precision.ts';
import type { Sweep } from '../../core/sweep/expand.ts';
import { isResultFile, type SweepResults, writeResults } from '../../core/sweep/results.ts';
import { JOB_SCRIPT, LOG_FOLDER, PROGRAM_FILE } from '../../core/sweep/slurm-job.ts';
import { runName, type SweepRun, sweepOutlineSchema, sweepRunSchema } from '../../core/sweep/sweep.ts';
import type { RunState } from '../../core/sweep/tables.ts';
import { VERSION } from '../../core/version.ts';
import { isFolder, readFile, readFileIfAny } from './files.ts';
import { saveFiles, type Written } from './run-files.ts';
import { loadRunFolder, readRunFolder } from './stored-traces.ts';
import { isPartial, writeWhole, writeWholeInto } from './whole-files.ts';

const [MANIFEST, MODELS, RUNS] = ['sweep.json', 'models', 'runs'];
export const SLURM_FILE = 'slurm.json';
const OWN_NAMES = [MODELS, RUNS, SLURM_FILE, JOB_SCRIPT, PROGRAM_FILE, LOG_FOLDER];

const manifestSchema = sweepOutlineSchema.extend({
  lobatto: z.literal(1),
  version: z.string(),
  /** The folder's own, which goes with it when it is copied. */
  id: z.uuid(),
  runs: z
    .array(sweepRunSchema.extend({ hash: z.string() }))
    .min(1)
    .max(LIMITS.sweepRuns)
    .refine((runs) => runs.every(({ number }, index) => number === index + 1)),
  /** The model as it was written, and where each of its files now is under `models/`. */
  model: z.object({
    text: z.string(),
    files: z.array(z.tuple([z.string(), z.string().regex(/^files(-\d+)?\/[^./\\][^/\\]*$/)])),
  }),
});
export type Manifest = z.output<typeof manifestSchema>;

const stateSchema = z
  .object({
    ...{ adapter: z.string(), precision: z.enum(PRECISIONS), error: z.string() },
    ...{ elements: z.number(), steps: z.number(), dt: z.number(), setupSeconds: z.number(), loopSeconds: z.number() },
    receivers: z.array(z.unknown()),
  })
  .partial()
  .extend({ status: z.string() });

const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** A sweep as a folder will hold it. */
export interface SweepContents {
  readonly manifest: Omit<Manifest, 'id'>;
  readonly texts: readonly string[];
  readonly files: ModelFiles;
}

export function contentsOf({ name, columns, runs }: Sweep, document: ModelDocument): SweepContents {
  // Files that lay together stay so, since an external mesh is found by its neighbours.
  const paths = portablePaths(document, (index) => `files${index ? `-${index + 1}` : ''}/`);
  const files = new Map([...paths].map(([from, to]) => [to, document.files.get(from) ?? new Uint8Array()]));
  const hashes = new Map([...files].map(([path, bytes]) => [path, sha256(bytes)]));
  const texts = runs.map(({ text }) => (paths.size > 0 ? renameFiles(text, (path) => paths.get(path) ?? path) : text));
  const hashOf = (text: string): string =>
    sha256(
      text.replace(/^(name|description):.*\n(( .*)?\n)*/gm, '') +
        filesNamedIn(text)
          .map((path) => hashes.get(path))
          .join(),
    );
  const listed = runs.map(({ text, plan, ...run }, index) => ({ ...run, hash: hashOf(texts[index]) }));
  const model = { text: document.text, files: [...paths] };
  return { manifest: { lobatto: 1, version: VERSION, name, columns, runs: listed, model }, texts, files };
}

export function isSweepFolder(path: string): boolean {
  return isFolder(path) && existsSync(join(path, MANIFEST));
}

function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST);
  const text = new TextDecoder().decode(readFileIfAny(file, LIMITS.sweepBytes));
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    const message = 'It is missing, or is not the record of a sweep that this version can read.';
    throw new InputError({ file, message, remedy: 'Give the folder that a sweep was written into.' });
  }
}

/** A sweep on the disk: a model file and a folder for each run, and the results of all. Its state is in its files alone. */
export class SweepFolder {
  readonly path: string;
  readonly manifest: Manifest;
  #files: ModelFiles | undefined;

  constructor(path: string) {
    this.path = path;
    this.manifest = readManifest(path);
  }

  /**
   * Writes a sweep into a folder, and keeps the runs there that are the same as before. `beforeChange` is called if the
   * folder holds a sweep that must change, with the runs that it would lose, and may throw.
   */
  static async write(
    path: string,
    { manifest, texts, files }: SweepContents,
    beforeChange?: (earlier: SweepFolder, lost: readonly SweepRun[]) => Promise<void>,
  ): Promise<SweepFolder> {
    const earlier = isSweepFolder(path) ? new SweepFolder(path) : undefined;
    const next: Manifest = { id: earlier?.manifest.id ?? randomUUID(), ...manifest };
    const isSame = JSON.stringify(manifestSchema.parse(next)) === JSON.stringify(earlier?.manifest);
    if (!earlier) requireRoom(path);
    else if (!isSame) {
      const lost = earlier.manifest.runs.filter(({ hash }, index) => hash !== manifest.runs[index]?.hash);
      await beforeChange?.(earlier, lost);
      earlier.discard(lost);
    }
    // In this order, a kill at any moment leaves no model or result under another's label.
    if (!isSame || !next.runs.every((run) => earlier && existsSync(earlier.modelPath(run)))) {
      rmSync(join(path, MODELS), { recursive: true, force: true });
      mkdirSync(path, { recursive: true });
      writeWhole(join(path, MANIFEST), `${JSON.stringify(next, null, 1)}\n`);
      const models = texts.map((text, index) => ({ name: `${runName(index + 1)}.yaml`, bytes: Buffer.from(text) }));
      const all = [...models, ...Array.from(files, ([name, bytes]) => ({ name, bytes }))];
      await writeWholeInto(join(path, MODELS), (stage) => Promise.resolve(saveFiles(stage, all)));
    }
    const folder = new SweepFolder(path);
    folder.#files = files;
    return folder;
  }

  modelPath({ number }: SweepRun): string {
    return join(this.path, MODELS, `${runName(number)}.yaml`);
  }

  runPath({ number }: SweepRun): string {
    return join(this.path, RUNS, runName(number));
  }

  /** The sweep's files are read once, and no others are. */
  async document(run: SweepRun): Promise<ModelDocument> {
    const text = new TextDecoder().decode(readFile(this.modelPath(run), LIMITS.sweepBytes));
    return { text, files: await this.files() };
  }

  async files(): Promise<ModelFiles> {
    const read = (path: string): Uint8Array => readFile(join(this.path, MODELS, path), LIMITS.namedFileBytes);
    this.#files ??= new Map(this.manifest.model.files.map(([, path]) => [path, read(path)]));
    await decodeFiles(this.#files);
    return this.#files;
  }

  /** The model that lists the sweep, exactly as it was. */
  async source(): Promise<ModelDocument> {
    const [{ text, files }, held] = [this.manifest.model, await this.files()];
    return { text, files: new Map(files.map(([from, to]) => [from, held.get(to) ?? new Uint8Array()])) };
  }

  /** The models and their files that are links to elsewhere. */
  linksOutside(): string[] {
    const { runs, model } = this.manifest;
    const paths = [
      ...runs.map((run) => this.modelPath(run)),
      ...model.files.map(([, to]) => join(this.path, MODELS, to)),
    ];
    const home = join(realpathSync(this.path), sep);
    return paths
      .filter((path) => existsSync(path))
      .map((path) => realpathSync(path))
      .filter((path) => !path.startsWith(home));
  }

  /** `done`, `failed`, `stopped` or `missing`. A run that has lost its samples is missing. */
  stateOf(run: SweepRun): RunState {
    try {
      const report: unknown = JSON.parse(readFileSync(join(this.runPath(run), 'run.json'), 'utf8'));
      const { status, receivers = [], ...figures } = stateSchema.parse(report);
      if (status === 'done' && receivers.length > 0) loadRunFolder(this.runPath(run));
      const isEnded = status === 'done' || status === 'failed';
      return { status: isEnded ? status : 'stopped', ...figures, stations: receivers.length };
    } catch {
      return { status: 'missing' };
    }
  }

  /** Deletes these runs, and the results that were made with them. */
  discard(runs: readonly SweepRun[]): void {
    this.#removeResults([]);
    for (const run of runs) rmSync(this.runPath(run), { recursive: true, force: true });
  }

  /** Writes the tables and the surveys. They take their places only when all are whole. */
  async collect(stateOf: SweepResults['stateOf']): Promise<Written> {
    const results = { outline: this.manifest, stateOf, load: (run: SweepRun) => readRunFolder(this.runPath(run)) };
    const written = await writeWholeInto(this.path, (stage) => saveResults(stage, results));
    this.#removeResults(written.files);
    return written;
  }

  /** Of writers that were killed. For when no other is at work. */
  removePartials(): void {
    for (const name of readdirSync(this.path).filter(isPartial))
      rmSync(join(this.path, name), { recursive: true, force: true });
  }

  #removeResults(kept: readonly string[]): void {
    for (const name of readdirSync(this.path))
      if (isResultFile(name) && !kept.includes(name)) rmSync(join(this.path, name), { force: true });
  }
}

/** What is there under one of a sweep's names is someone's own. */
function requireRoom(path: string): void {
  const taken = isFolder(path)
    ? readdirSync(path).filter((name) => OWN_NAMES.includes(name) || isResultFile(name))
    : [];
  if (taken.length === 0) return;
  const message = `It holds ${someOf(taken, 3)}, and no sweep.`;
  throw new InputError({ file: path, message, remedy: 'Give --out another folder.' });
}

/** Into a folder that has none of them yet. */
export async function saveResults(folder: string, results: SweepResults): Promise<Written> {
  const [files, notes] = [new Set<string>(), new Set<string>()];
  for await (const { name, bytes } of writeResults(results, (note) => notes.add(note))) {
    await (bytes ? appendFile(join(folder, name), bytes) : rm(join(folder, name), { force: true }));
    files[bytes ? 'add' : 'delete'](name);
  }
  return { files: [...files].sort(), notes: [...notes] };
}
