import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { traceFormatOf, type TraceFormat } from '../../core/formats/trace-formats.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Model } from '../../core/model/schema.ts';
import type { TraceSet } from '../../core/model/traces.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import { saveTraces } from '../io/trace-files.ts';
import { say } from './terminal.ts';
import { requireWritable } from './writable.ts';

/** What run.json holds. It says `running` until the run ends, and so for good if the process is killed. */
export interface RunReport extends Partial<Omit<RunRecord, 'status'>> {
  readonly status: RunRecord['status'] | 'running';
  /** The trace files that the run wrote, relative to the folder. */
  readonly files?: readonly string[];
}

/** The traces of a cancelled run go to a folder of their own, so that `seismograms` only ever holds whole ones. */
const TRACE_FOLDERS = ['seismograms', 'unfinished'] as const;
export type TraceFolder = (typeof TRACE_FOLDERS)[number];

const earlierReport = z.object({ files: z.array(z.string()) });

/** The folder that `--out` names. Nothing in it changes until `begin`, so a refused run costs no earlier results. */
export class OutputFolder {
  readonly #path: string;
  readonly #reportPath: string;

  constructor(path: string) {
    if (path === '') throw new InputError({ message: '--out is empty.', remedy: 'Name a folder.' });
    this.#path = path;
    this.#reportPath = join(path, 'run.json');
    requireWritable(path, 'folder', '--out');
    requireWritable(this.#reportPath, 'file', '--out');
    for (const folder of TRACE_FOLDERS) requireWritable(join(path, folder), 'folder', '--out');
  }

  /** Takes the folder over from any earlier run, whose traces could otherwise pass for this one's. */
  begin(report: RunReport): void {
    const earlierFiles = this.#earlierFiles();
    mkdirSync(this.#path, { recursive: true });
    this.writeReport(report);
    for (const folder of TRACE_FOLDERS) this.#clear(folder, earlierFiles);
  }

  writeReport(report: RunReport): void {
    const partial = `${this.#reportPath}.${process.pid}.partial`;
    writeFileSync(partial, `${JSON.stringify(report, null, 2)}\n`);
    renameSync(partial, this.#reportPath);
  }

  /** Gives the files' names, as `RunReport.files` lists them. */
  writeTraces(folder: TraceFolder, formats: readonly TraceFormat[], traces: TraceSet, model: Model): string[] {
    return saveTraces(join(this.#path, folder), formats, traces, model)
      .map((name) => `${folder}/${name}`)
      .sort();
  }

  /** Deletes what the earlier run wrote. Traces from elsewhere may be a user's only copy, so those are moved aside. */
  #clear(folder: TraceFolder, earlierFiles: ReadonlySet<string>): void {
    if (!existsSync(join(this.#path, folder))) return;
    let aside: string | undefined;
    for (const name of readdirSync(join(this.#path, folder))) {
      const path = join(this.#path, folder, name);
      if (earlierFiles.has(`${folder}/${name}`)) {
        rmSync(path);
      } else if (traceFormatOf(name)) {
        aside ??= mkdtempSync(join(this.#path, `${folder}-earlier-`));
        renameSync(path, join(aside, name));
      }
    }
    if (aside) say(`Traces that were already in ${join(this.#path, folder)} have been moved to ${aside}.`);
  }

  #earlierFiles(): Set<string> {
    try {
      return new Set(earlierReport.parse(JSON.parse(readFileSync(this.#reportPath, 'utf8'))).files);
    } catch {
      // With no readable report, no file is known to be ours.
      return new Set();
    }
  }
}
