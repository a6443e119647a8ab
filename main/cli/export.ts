import { existsSync, readdirSync } from 'node:fs';
import { chooseTraces, type TraceChoice } from '../../core/formats/trace-choice.ts';
import { traceFormatOf, type TraceFormat } from '../../core/formats/trace-formats.ts';
import { InputError } from '../../core/model/input-error.ts';
import { requireEntry } from '../io/files.ts';
import { loadRunFolder } from '../io/stored-traces.ts';
import { saveTraces } from '../io/trace-files.ts';
import { isProjectPath } from './input.ts';
import { formatCount, print, printJson, sayFirst } from './terminal.ts';
import { requireWritable } from './writable.ts';

export interface ExportFlags extends Omit<TraceChoice, 'quantities'> {
  readonly out: string;
  readonly format: readonly TraceFormat[];
  readonly quantity?: TraceChoice['quantities'];
  readonly run?: number;
  readonly json?: boolean;
}

/** Traces of two exports would mix, and those from elsewhere may be a user's only copy. */
function requireNoTraces(folder: string, formats: readonly TraceFormat[]): void {
  requireWritable(folder, 'folder', '--out');
  const held = existsSync(folder) && readdirSync(folder).find((name) => formats.some((f) => f === traceFormatOf(name)));
  if (held) {
    throw new InputError({ file: folder, message: `It already holds ${held}.`, remedy: 'Give --out another folder.' });
  }
}

export async function exportRun(path: string, flags: ExportFlags): Promise<void> {
  const { out, format, quantity, run: number, json, ...choice } = flags;
  requireEntry(path);
  requireNoTraces(out, format);
  if (number !== undefined && !isProjectPath(path)) {
    const message = '--run chooses among the runs of a project, and this is not one.';
    throw new InputError({ file: path, message, remedy: 'Leave --run out, or name a .lobatto file.' });
  }
  const run = isProjectPath(path)
    ? await (await import('./project.ts')).loadProjectRun(path, number)
    : loadRunFolder(path);
  const { files, notes } = await saveTraces(out, format, chooseTraces(run, { ...choice, quantities: quantity }));
  sayFirst('note', notes);
  if (json) printJson({ files, notes });
  else print(`Wrote ${formatCount(files.length)} ${files.length === 1 ? 'file' : 'files'} into ${out}`);
}
