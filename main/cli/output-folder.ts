import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { join, relative, sep } from 'node:path';
import { z } from 'zod';
import { FOLDER_FORMATS, type FolderFormat } from '../../core/exports/run-formats.ts';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import { traceFormatOf, type TraceFormat } from '../../core/formats/trace-formats.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import { isFolder } from '../io/files.ts';
import { SAMPLES_FILE, type TraceLayout } from '../io/stored-traces.ts';
import { saveTraces } from '../io/trace-files.ts';
import { isPartial, writeWhole, writeWholeInto } from '../io/whole-files.ts';
import { awaitEnd, type Owner, ownerSchema, THIS_PROCESS } from './owner.ts';
import { say } from './terminal.ts';
import { requireWritable } from './writable.ts';

/** What run.json holds. It says `running` until the run ends, and so for good if the process is killed. */
export interface RunReport extends Partial<Omit<RunRecord, 'status'>> {
  readonly status: RunRecord['status'] | 'running';
  /** The files that the run wrote, relative to the folder. */
  readonly files?: readonly string[];
  /** What their formats could not hold. */
  readonly notes?: readonly string[];
  /** The layout of traces.bin. */
  readonly traces?: TraceLayout;
  /** Of the model and its files. */
  readonly fingerprint?: string;
  /** While it runs. */
  readonly process?: Owner;
}

/** The traces of a run that stopped early go to a folder of their own, so that `seismograms` only ever holds whole ones. */
const TRACE_FOLDERS = ['seismograms', 'unfinished'] as const;
export type TraceFolder = (typeof TRACE_FOLDERS)[number];

const earlierReport = z
  .looseObject({ status: z.string(), files: z.array(z.string()), fingerprint: z.string(), process: ownerSchema })
  .partial();

/** The folder that `--out` names. Nothing in it changes until `begin`, so a refused run costs no earlier results. */
export class OutputFolder {
  readonly path: string;
  readonly #reportPath: string;
  readonly #wanted: readonly FolderFormat[];

  constructor(path: string, wanted: readonly FolderFormat[]) {
    this.#wanted = wanted;
    if (path === '') throw new InputError({ message: '--out is empty.', remedy: 'Name a folder.' });
    this.path = path;
    this.#reportPath = join(path, 'run.json');
    requireWritable(path, 'folder', '--out');
    requireWritable(this.#reportPath, 'file', '--out');
    requireWritable(join(path, SAMPLES_FILE), 'file', '--out');
    for (const folder of [...TRACE_FOLDERS, ...wanted]) requireWritable(join(path, folder), 'folder', '--out');
  }

  /** What the last run here recorded. With no readable report, no file is known to be ours. */
  earlier(): z.output<typeof earlierReport> {
    try {
      return earlierReport.parse(JSON.parse(readFileSync(this.#reportPath, 'utf8')));
    } catch {
      return {};
    }
  }

  async requireIdle(): Promise<void> {
    const { process: owner } = this.earlier();
    if (!owner || (await awaitEnd(owner))) return;
    const message = `Another run is writing into this folder, as process ${owner.pid}.`;
    throw new InputError({ file: this.path, message, remedy: 'Wait for it, or give --out another folder.' });
  }

  /** Takes the folder over from any earlier run, whose traces could otherwise pass for this one's. */
  begin(report: RunReport): void {
    const earlierFiles = new Set(this.earlier().files);
    mkdirSync(this.path, { recursive: true });
    this.writeReport(report.status === 'running' ? { ...report, process: THIS_PROCESS } : report);
    for (const name of [SAMPLES_FILE, ...readdirSync(this.path).filter(isPartial)])
      rmSync(join(this.path, name), { force: true, recursive: true });
    for (const folder of TRACE_FOLDERS) this.#clear(folder, earlierFiles);
    // A resumed run goes on with its frames.
    if (!report.resumedAt) for (const folder of FOLDER_FORMATS) this.#clearWhole(folder, earlierFiles);
  }

  /** Records a run that never began, unless that would cost an earlier run its results or its record. */
  noteFailure(report: RunReport): void {
    const { status, process: owner } = this.earlier();
    if (status !== undefined && owner?.began !== THIS_PROCESS.began) return;
    try {
      mkdirSync(this.path, { recursive: true });
      this.writeReport(report);
    } catch {
      // The disk may be the very trouble, and the terminal has the message.
    }
  }

  writeReport(report: RunReport): void {
    writeWhole(this.#reportPath, `${JSON.stringify(report, null, 2)}\n`);
  }

  /** Gives what the report should say of them. */
  async writeTraces(
    folder: TraceFolder,
    formats: readonly TraceFormat[],
    run: ExportedRun,
  ): Promise<Pick<RunReport, 'files' | 'notes'>> {
    if (formats.length === 0) return { files: [], notes: [] };
    const { files, notes } = await writeWholeInto(join(this.path, folder), (stage) => saveTraces(stage, formats, run));
    return { files: files.map((name) => `${folder}/${name}`).sort(), notes };
  }

  /** Deletes what the earlier run wrote. Traces from elsewhere may be a user's only copy, so those are moved aside. */
  #clear(folder: TraceFolder, earlierFiles: ReadonlySet<string>): void {
    if (!existsSync(join(this.path, folder))) return;
    let aside: string | undefined;
    for (const name of readdirSync(join(this.path, folder))) {
      const path = join(this.path, folder, name);
      if (earlierFiles.has(`${folder}/${name}`)) {
        rmSync(path);
      } else if (traceFormatOf(name)) {
        aside ??= mkdtempSync(join(this.path, `${folder}-earlier-`));
        renameSync(path, join(aside, name));
      }
    }
    // So that the new one can appear all at once.
    if (readdirSync(join(this.path, folder)).length === 0 && lstatSync(join(this.path, folder)).isDirectory())
      rmdirSync(join(this.path, folder));
    if (aside) say(`Traces that were already in ${join(this.path, folder)} have been moved to ${aside}.`);
  }

  /** Likewise. A deck may have been run since, and whatever that left is kept. */
  #clearWhole(folder: FolderFormat, earlierFiles: ReadonlySet<string>): void {
    const path = join(this.path, folder);
    if (!isFolder(path)) return;
    const entries = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
    const isOurs = entries.every(({ parentPath, name }) =>
      earlierFiles.has(relative(this.path, join(parentPath, name)).replaceAll(sep, '/')),
    );
    if (isOurs) return rmSync(path, { recursive: true });
    if (!this.#wanted.includes(folder) && ![...earlierFiles].some((file) => file.startsWith(`${folder}/`))) return;
    const aside = mkdtempSync(`${path}-earlier-`);
    renameSync(path, join(aside, folder));
    say(`What was already in ${path} has been moved to ${aside}.`);
  }
}
