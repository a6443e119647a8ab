import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import {
  readTraces,
  TEXT_FORMATS,
  traceFormatOf,
  type Recording,
  type TextFormat,
  type TraceFormat,
} from '../../core/formats/trace-formats.ts';
import { writeTraces } from '../../core/formats/write-traces.ts';
import { InputError } from '../../core/model/input-error.ts';
import { isFolder, readFile, requireEntry } from './files.ts';

const MAX_TRACE_FILE_BYTES = 256 * 2 ** 20;
/** Where a run, a reference case and SPECFEM3D keep their traces. */
const TRACE_FOLDERS = ['.', 'seismograms', 'REF_SEIS', 'OUTPUT_FILES'];
const WHAT_IS_READ = 'Traces are read from files named like NET.STA.BXZ.semd, or NET.STA.csv.';

/** Writes into the folder itself, making it if need be. Gives the files' names, and what the formats could not hold. */
export async function saveTraces(
  folder: string,
  formats: readonly TraceFormat[],
  run: ExportedRun,
): Promise<{ files: string[]; notes: string[] }> {
  mkdirSync(folder, { recursive: true });
  const files: string[] = [];
  const notes = new Set<string>();
  for (const format of new Set(formats)) {
    for await (const { name, bytes } of writeTraces(format, run, (note) => notes.add(note))) {
      writeFileSync(join(folder, name), bytes);
      files.push(name);
    }
  }
  return { files, notes: [...notes] };
}

function loadFile(path: string, format: TextFormat): Recording[] {
  try {
    return readTraces(format, { name: basename(path), bytes: readFile(path, MAX_TRACE_FILE_BYTES) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((problem) => ({ ...problem, file: path })));
  }
}

export function recordingKey({ station, quantity, component }: Recording): string {
  return `${station} ${quantity} ${component}`;
}

function loadFiles(paths: readonly string[], format: TextFormat): Recording[] {
  const origins = new Map<string, string>();
  return paths.flatMap((path) => {
    const recordings = loadFile(path, format);
    for (const key of recordings.map(recordingKey)) {
      const other = origins.get(key);
      if (other) throw new InputError({ file: path, message: `${other} holds the same trace.`, remedy: 'Remove one.' });
      origins.set(key, path);
    }
    return recordings;
  });
}

/** Reads a file of traces, or those in a folder. A folder with the traces in several formats is read in the first. */
export function loadTraces(path: string): Recording[] {
  if (!requireEntry(path).isDirectory()) {
    const format = TEXT_FORMATS.find((known) => known === traceFormatOf(basename(path)));
    if (format) return loadFiles([path], format);
    throw new InputError({ file: path, message: 'Its name is not that of a trace.', remedy: WHAT_IS_READ });
  }
  for (const folder of TRACE_FOLDERS.map((name) => join(path, name)).filter(isFolder)) {
    // Every station's name has a dot in it, which tells its file from other tables, and from hidden files.
    const names = readdirSync(folder).filter((name) => /^[^.]+\..*\./.test(name));
    for (const format of TEXT_FORMATS) {
      const paths = names.filter((name) => traceFormatOf(name) === format).map((name) => join(folder, name));
      if (paths.length) return loadFiles(paths.sort(), format);
    }
  }
  const message = `It holds no traces, itself or in ${TRACE_FOLDERS.slice(1).join('/, ')}/.`;
  throw new InputError({ file: path, message, remedy: WHAT_IS_READ });
}
