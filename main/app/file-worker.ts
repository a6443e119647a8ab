import { realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { writeDeck } from '../../core/exports/deck/write-deck.ts';
import { decodeFiles } from '../../core/formats/grids/decoded-files.ts';
import { readModel, type ModelDocument } from '../../core/formats/model-file.ts';
import { withoutData } from '../../core/model/bulk-data.ts';
import { chooseTraces, type TraceChoice } from '../../core/formats/trace-choice.ts';
import { isFolderFormat, isTraceFormat, type RunFormat } from '../../core/exports/run-formats.ts';
import { outcomeOf, valueOf } from '../../core/model/error-data.ts';
import { InputError, type Problem } from '../../core/model/input-error.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { ModelFiles } from '../../core/model/schema.ts';
import { refuse } from '../../core/model/validate.ts';
import { tooMany } from '../../core/model/rules/common.ts';
import { freeFileName } from '../../core/formats/safe-text.ts';
import type { TraceSet } from '../../core/model/traces.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import type { FrameLayout, PeakMaps } from '../../core/solver/views.ts';
import { filesAt, readFile } from '../io/files.ts';
import { deckFolderOf } from '../io/input-paths.ts';
import { loadDocument, loadInput, type MayRead } from '../io/load-input.ts';
import { saveFiles, saveWavefield, type Wavefield } from '../io/run-files.ts';
import { saveTraces } from '../io/trace-files.ts';
import { FrameCache } from '../store/frame-cache.ts';
import { SWEEP_TASKS } from './sweep-tasks.ts';

interface Imported {
  readonly name: string;
  readonly document: ModelDocument;
  readonly warnings: readonly Problem[];
}

interface RunExport {
  readonly folder: string;
  readonly formats: readonly RunFormat[];
  readonly choice: TraceChoice;
  readonly traces: TraceSet;
  readonly sources: RunRecord['sources'];
  readonly document: ModelDocument;
  /** Absent for a run that was interrupted or is still going. */
  readonly record?: RunRecord;
  readonly peaks?: PeakMaps;
  readonly frames?: { readonly project: string; readonly key: string; readonly layout: FrameLayout };
}

/** A model file with faults is taken all the same, since the editor is the place to mend them. */
async function importWhole(path: string, mayRead: MayRead): Promise<Imported> {
  try {
    const { model, document, warnings } = await loadInput(path, mayRead);
    return { name: model.name, document, warnings };
  } catch (error) {
    const document =
      error instanceof InputError && /\.(ya?ml|json)$/i.test(path) && (await loadDocument(path, mayRead));
    if (!document || !/\blobatto"?\s*:/.test(document.text)) throw error;
    return { name: parse(path).name, document, warnings: error.problems };
  }
}

const TASKS = {
  ...SWEEP_TASKS,

  /** Reads no file outside the input's own folder but those `allowed`, and names the others that it would need. */
  async importInput({
    path,
    allowed,
  }: {
    path: string;
    allowed: readonly string[];
  }): Promise<Imported | { outside: string[] }> {
    const home = realpathSync(deckFolderOf(path) ?? dirname(path));
    const outside = new Set<string>();
    const mayRead = (file: string): boolean => {
      const real = realpathSync(file);
      const steps = relative(home, real);
      if ((steps.split(sep)[0] !== '..' && !isAbsolute(steps)) || allowed.includes(real)) return true;
      outside.add(real);
      return false;
    };
    const outcome = await outcomeOf(() => importWhole(path, mayRead));
    return outside.size > 0 ? { outside: [...outside] } : valueOf(outcome);
  },

  /** Files, and those within folders, by their own names. Two of one name are told apart by a number. */
  readFiles(paths: readonly string[]): ModelFiles {
    const found = paths.flatMap(filesAt);
    if (found.length === 0)
      throw new InputError({
        file: paths[0],
        message: 'This folder holds no files.',
        remedy: 'Drop the files themselves.',
      });
    refuse(tooMany([], found.length, LIMITS.importedFiles, 'files', 'Import fewer at a time.'));
    const files = new Map<string, Uint8Array>();
    for (const path of found) files.set(freeFileName(basename(path), files), readFile(path, LIMITS.namedFileBytes));
    return files;
  },

  async exportDeck({ folder, document }: Pick<RunExport, 'folder' | 'document'>): Promise<string[]> {
    await decodeFiles(document.files);
    const notes: string[] = [];
    saveFiles(
      folder,
      writeDeck(readModel(document), (note) => notes.push(note)),
    );
    return notes;
  },

  /** The folder has the layout of the command line's `--out`. Gives what the formats could not hold. */
  async exportRun({
    folder,
    formats,
    choice,
    traces,
    sources,
    document,
    record,
    peaks,
    frames,
  }: RunExport): Promise<string[]> {
    await decodeFiles(document.files);
    const report = record ?? { status: 'unfinished', model: withoutData(readModel(document)) };
    const [traceFormats, others, notes] = [
      formats.filter(isTraceFormat),
      formats.filter(isFolderFormat),
      [] as string[],
    ];
    if (traceFormats.length > 0) {
      const chosen = chooseTraces({ traces, model: report.model, sources, band: record?.band }, choice);
      notes.push(...(await saveTraces(join(folder, 'seismograms'), traceFormats, chosen)).notes);
    }
    if (others.length > 0) {
      const frame: Wavefield['frame'] =
        frames && ((index) => new FrameCache(frames.project).read(frames.key, frames.layout, index));
      notes.push(
        ...(await saveWavefield(folder, others, { model: readModel(document), layout: frames?.layout, frame, peaks }))
          .notes,
      );
    }
    writeFileSync(join(folder, 'run.json'), `${JSON.stringify({ ...report, choice, notes }, null, 2)}\n`);
    return notes;
  },
};

export type FileTasks = typeof TASKS;

const { name, input } = workerData as { name: keyof FileTasks; input: never };
parentPort?.postMessage(await outcomeOf<unknown>(() => TASKS[name](input)));
