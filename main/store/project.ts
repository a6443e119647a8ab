import { realpathSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ModelDocument } from '../../core/formats/model-file.ts';
import { DocumentTransfer } from '../../core/formats/stored-document.ts';
import { AnswerStore } from './answers.ts';
import { claimProject, clearPlace } from './claim.ts';
import { openDatabase, transact, type Database } from './database.ts';
import { DocumentStore } from './documents.ts';
import { FrameCache } from './frame-cache.ts';
import { ModelStore } from './models.ts';
import { ResultStore } from './results.ts';
import { RunStore } from './runs.ts';
import { explain, explaining } from './store-errors.ts';
import { SweepStore } from './sweeps.ts';

export const PROJECT_EXTENSION = '.lobatto';

/** 4 MB of pages: as much as is copied or released before the event loop turns again. */
const PAGES_AT_A_TIME = 256;

const DOOMED_RUNS = 'SELECT runs.id FROM runs JOIN models ON models.id = model WHERE runs.deleted OR models.deleted';

/** One `.lobatto` file. Every change is a transaction, so between calls the file is whole by itself. */
export class Project {
  readonly path: string;
  readonly documents: DocumentStore;
  readonly transfer: DocumentTransfer;
  readonly models: ModelStore;
  readonly runs: RunStore;
  readonly results: ResultStore;
  readonly answers: AnswerStore;
  readonly sweeps: SweepStore;
  readonly frames: FrameCache;
  readonly #database: Database;
  #release: (() => void) | undefined;

  /** Throws an InputError for a file that is missing (unless `create`), foreign, damaged or from a newer version. */
  constructor(path: string, { create = false }: { create?: boolean } = {}) {
    this.path = resolve(path);
    this.#database = openDatabase(this.path, create);
    this.documents = explaining(new DocumentStore(this.#database), this.path);
    this.transfer = new DocumentTransfer(this.documents);
    this.models = explaining(new ModelStore(this.#database, this.documents), this.path);
    this.runs = explaining(new RunStore(this.#database, this.documents, this.models), this.path);
    this.results = explaining(new ResultStore(this.#database, this.runs), this.path);
    this.answers = explaining(new AnswerStore(this.#database, this.runs), this.path);
    this.sweeps = explaining(new SweepStore(this.#database, this.models, this.runs), this.path);
    this.frames = new FrameCache(this.path);
  }

  /** Tries a change and takes it back, since permissions do not tell of the journal's folder or of a read-only disk. */
  requireWritable(): void {
    try {
      this.#database.exec(`BEGIN IMMEDIATE; PRAGMA user_version = 0`);
    } catch (error) {
      throw explain(error, this.path);
    } finally {
      if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
    }
  }

  /** For a program that will edit and run. If it cannot have the project, it is left to read it, and is told why. */
  takeCharge(): 'taken' | 'open elsewhere' | 'read-only' {
    let refusal: 'open elsewhere' | 'read-only' = 'open elsewhere';
    try {
      this.#release = claimProject(realpathSync(this.path));
      if (this.#release) {
        this.requireWritable();
        return 'taken';
      }
    } catch {
      refusal = 'read-only';
    }
    this.#database.pragma('query_only = ON');
    return refusal;
  }

  get isReadOnly(): boolean {
    return this.#database.pragma('query_only', { simple: true }) === 1;
  }

  loadModel(id: number): Promise<ModelDocument> {
    return this.transfer.load(this.models.read(id));
  }

  /** Gives the id of a model with exactly this text and these files, adding one if there is none. */
  async findOrAddModel(name: string, document: ModelDocument): Promise<number> {
    const stored = await this.transfer.store(document);
    return this.models.find(stored) ?? this.models.create(name, stored, 'Imported');
  }

  /** Writes a copy, with its frames and checkpoints, which takes the place of any file at `path` only once it is whole. */
  async copyTo(path: string): Promise<void> {
    const partial = `${path}.${process.pid}.partial`;
    try {
      await this.#database.backup(partial, { progress: () => PAGES_AT_A_TIME });
      clearPlace(path, () => renameSync(partial, path));
    } catch (error) {
      throw explain(error, path);
    } finally {
      await rm(partial, { force: true });
    }
    // The copy is whole without its cache.
    await this.frames.copyTo(new FrameCache(path)).catch((error: unknown) => console.error(error));
  }

  /** Removes deleted models and runs for good, and gives their space back to the disk. */
  async emptyTrash(): Promise<void> {
    if (this.isReadOnly) return;
    for (const table of ['trace_chunks', 'answer_pieces']) {
      const dropOne = this.#database.prepare(
        `DELETE FROM ${table} WHERE rowid = (SELECT rowid FROM ${table} WHERE run IN (${DOOMED_RUNS}) LIMIT 1)`,
      );
      await this.#inSteps(() => dropOne.run().changes > 0);
    }
    transact(this.#database, () => {
      this.#database.exec('DELETE FROM runs WHERE deleted; DELETE FROM models WHERE deleted');
      this.documents.dropUnused();
    });
    await this.#inSteps(() => this.documents.dropUnusedPiece());
    await this.#inSteps(() => {
      this.#database.pragma(`incremental_vacuum(${PAGES_AT_A_TIME})`);
      return this.#database.pragma('freelist_count', { simple: true }) !== 0;
    });
    await this.frames.keepOnly(new Set(this.runs.list().map(({ cacheKey }) => cacheKey)));
  }

  close(): void {
    this.#database.close();
    this.#release?.();
    this.#release = undefined;
  }

  /** Repeats `step` until it says that nothing is left, in transactions of a few milliseconds each. */
  async #inSteps(step: () => boolean): Promise<void> {
    const burst = this.#database.transaction((): boolean => {
      const end = performance.now() + 10;
      while (step()) if (performance.now() > end) return true;
      return false;
    });
    while (burst.immediate()) await setImmediate();
  }
}
