import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TraceChunk, TraceHeader, TraceSet } from '../../core/model/traces.ts';
import type { RunSetup } from '../../core/solver/run-types.ts';
import { CheckpointFile } from '../io/checkpoint-file.ts';
import { SAMPLES_FILE, tracesInFile } from '../io/stored-traces.ts';
import { TraceSpool } from '../io/trace-spool.ts';
import { say } from './terminal.ts';
import { requireWritable } from './writable.ts';

/** A checkpoint of more work than this is never deleted by a run that did not ask to resume. */
const WORTH_KEEPING_SECONDS = 30;

export interface TraceStream {
  readonly header: TraceHeader;
  readonly chunks: Iterable<TraceChunk>;
}

/** What a run keeps on the disk while it steps, in `checkpoint/`: its traces so far, and its latest state. */
export class Recording {
  readonly checkpoint: CheckpointFile;
  readonly #out: string;
  readonly #folder: string;
  readonly #spoolPath: string;
  readonly #unfinishedPath: string;
  #open: { readonly spool: TraceSpool; readonly header: TraceHeader; readonly setup: RunSetup } | undefined;

  constructor(out: string) {
    this.#out = out;
    this.#folder = join(out, 'checkpoint');
    this.#spoolPath = join(this.#folder, 'traces.spool');
    this.#unfinishedPath = join(this.#folder, 'unfinished.bin');
    this.checkpoint = new CheckpointFile(join(this.#folder, 'state.bin'), async () => this.#open?.spool.sync());
    requireWritable(this.#folder, 'folder', '--out');
  }

  async begin(setup: RunSetup, header: TraceHeader): Promise<void> {
    await this.#open?.spool.close();
    if (!setup.resumedAt) await this.#putAsideEarlier();
    mkdirSync(this.#folder, { recursive: true });
    const spool = await TraceSpool.open(this.#spoolPath, header, setup.precision, setup.resumedAt?.samples ?? 0);
    this.#open = { spool, header, setup };
  }

  async add(chunk: TraceChunk): Promise<void> {
    await this.#open?.spool.add(chunk);
  }

  /** What has come so far, if anything: a run that stopped early gives shorter traces, never ones padded with zeros. */
  traces(isWhole: boolean): TraceSet | undefined {
    if (!this.#open?.spool.sampleCount || this.#open.header.stations.length === 0) return undefined;
    const { spool, header, setup } = this.#open;
    const path = isWhole ? join(this.#out, SAMPLES_FILE) : this.#unfinishedPath;
    spool.writeInOrder(path);
    return tracesInFile(path, { ...header, sampleCount: spool.sampleCount }, setup.precision);
  }

  /** The same, as they came. */
  stream(): TraceStream {
    if (!this.#open) throw new Error('The run has not begun.');
    return { header: this.#open.header, chunks: this.#open.spool.chunks() };
  }

  /** Leaves only what a later run could resume from, and says whether there is any. */
  async close(isDone: boolean): Promise<boolean> {
    await this.#open?.spool.close();
    await (isDone ? this.checkpoint.remove() : this.checkpoint.close());
    rmSync(this.#unfinishedPath, { force: true });
    if (existsSync(this.checkpoint.path)) return true;
    rmSync(this.#spoolPath, { force: true });
    if (existsSync(this.#folder) && readdirSync(this.#folder).length === 0) rmdirSync(this.#folder);
    return false;
  }

  async #putAsideEarlier(): Promise<void> {
    const earlier = await this.checkpoint.peek();
    if ((earlier?.loopSeconds ?? 0) < WORTH_KEEPING_SECONDS) return this.checkpoint.remove();
    await this.checkpoint.close();
    const aside = mkdtempSync(join(this.#out, 'stopped-run-'));
    renameSync(this.#folder, join(aside, 'checkpoint'));
    say(`The checkpoint of an earlier run has been moved. To go on with that run, give --out ${aside} --resume.`);
  }
}
