import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../../core/exports/amounts.ts';
import { MAP_FORMATS } from '../../core/exports/response/answer-files.ts';
import { isFolderFormat, isTraceFormat, type RunFormat } from '../../core/exports/run-formats.ts';
import { filesNamedIn } from '../../core/formats/model-file.ts';
import { chooseTraces, type TraceChoice } from '../../core/formats/trace-choice.ts';
import { traceFormatOf } from '../../core/formats/trace-formats.ts';
import { InputError } from '../../core/model/input-error.ts';
import { validateModel } from '../../core/model/validate.ts';
import { requireEntry } from '../io/files.ts';
import { deckFolderOf, isModelPath } from '../io/input-paths.ts';
import { loadInput } from '../io/load-input.ts';
import { saveWavefield, type Wavefield } from '../io/run-files.ts';
import { readRunReport } from '../io/stored-traces.ts';
import { saveTraces } from '../io/trace-files.ts';
import { writeWholeInto } from '../io/whole-files.ts';
import { STALLED_FOLDER, writeAnswer } from './answer-folder.ts';
import { isProjectPath, openRun } from './input.ts';
import { print, printJson, sayFirst } from './terminal.ts';
import { requireWritable } from './writable.ts';

export interface ExportFlags extends Omit<TraceChoice, 'quantities'> {
  readonly out: string;
  readonly format: readonly RunFormat[];
  readonly quantity?: TraceChoice['quantities'];
  readonly run?: number;
  readonly json?: boolean;
}

/** The files of two exports would mix, and those from elsewhere may be a user's only copy. */
function requireRoom(folder: string, formats: readonly RunFormat[]): void {
  requireWritable(folder, 'folder', '--out');
  const isTaken = (name: string): boolean =>
    formats.some((format) => format === (isFolderFormat(format) ? name : traceFormatOf(name)));
  const held = existsSync(folder) && readdirSync(folder).find(isTaken);
  if (held)
    throw new InputError({ file: folder, message: `It already holds ${held}.`, remedy: 'Give --out another folder.' });
}

/** A project's run has all of it. A model, or the record of a run, gives the mesh and the ground alone. */
async function openWavefield(path: string, number: number | undefined): Promise<Wavefield> {
  if (isProjectPath(path)) return (await import('./project.ts')).loadProjectWavefield(path, number);
  if (isModelPath(path) || deckFolderOf(path)) return loadInput(path);
  const { model } = readRunReport(path);
  if (filesNamedIn(JSON.stringify(model)).length === 0) return { model: validateModel(model) };
  throw new InputError({
    file: path,
    message: 'Its model names files, which the folder does not hold.',
    remedy: 'Export from the model file.',
  });
}

/** Writes a project's static or harmonic solve, with its figures, and says whether the run was one. */
async function exportSolve(path: string, { run, out, format, json }: ExportFlags): Promise<boolean> {
  const solved = run && isProjectPath(path) && (await (await import('./project.ts')).loadProjectAnswer(path, run));
  if (!solved) return false;
  const formats = MAP_FORMATS.filter((name) => name === 'svg' || format.includes(name));
  if (formats.length <= format.length) {
    const message = `Run ${run} is a ${solved.answer.kind} solve, and has no traces or wavefield.`;
    throw new InputError({ file: path, message, remedy: 'Give --format csv, geotiff or both.' });
  }
  const record = await writeAnswer(out, solved.model, solved.answer, { formats });
  if (json) printJson(record);
  else print(`Wrote run ${run} into ${solved.answer.status === 'stalled' ? join(out, STALLED_FOLDER) : out}`);
  return true;
}

export async function exportRun(path: string, flags: ExportFlags): Promise<void> {
  const { out, format, quantity, run: number, json, ...choice } = flags;
  const [traceFormats, others] = [format.filter(isTraceFormat), format.filter(isFolderFormat)];
  requireEntry(path);
  requireRoom(out, format);
  if (await exportSolve(path, flags)) return;
  const run = traceFormats.length > 0 && chooseTraces(await openRun(path, number), { ...choice, quantities: quantity });
  const wavefield = others.length > 0 && (await openWavefield(path, number));
  const written = await writeWholeInto(out, async (stage) => [
    ...(wavefield ? [await saveWavefield(stage, others, wavefield)] : []),
    ...(run ? [await saveTraces(stage, traceFormats, run)] : []),
  ]);
  const [files, notes] = [written.flatMap((part) => part.files), written.flatMap((part) => part.notes)];
  sayFirst('note', notes);
  if (json) printJson({ files, notes });
  else print(`Wrote ${formatCount(files.length)} ${files.length === 1 ? 'file' : 'files'} into ${out}`);
}
