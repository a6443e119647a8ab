import type { StoredDocument } from '../../core/formats/stored-document.ts';
import { listOf } from '../../core/model/wording.ts';
import { type SweepOutline, sweepOutlineSchema } from '../../core/sweep/sweep.ts';
import { transact, type Database } from './database.ts';
import type { ModelStore } from './models.ts';
import type { RunStore } from './runs.ts';

export interface NewSweep {
  readonly modelId: number;
  /** The model that lists the sweep. */
  readonly document: StoredDocument;
  readonly outline: SweepOutline;
  /** Each run's model. */
  readonly documents: readonly StoredDocument[];
  /** Tells the folder that it came from, if any, from all others. */
  readonly origin?: string;
}

/** A sweep is an entry among the runs that takes no step itself: it has members, which are ordinary runs. */
export class SweepStore {
  readonly #database: Database;
  readonly #models: ModelStore;
  readonly #runs: RunStore;

  constructor(database: Database, models: ModelStore, runs: RunStore) {
    this.#database = database;
    this.#models = models;
    this.#runs = runs;
  }

  /** Its members wait to be resumed, or to be given their results. */
  create({ modelId, document, outline, documents, origin }: NewSweep): number {
    const join = this.#database.prepare(`UPDATE runs SET sweep = ?, number = ?, status = 'interrupted' WHERE id = ?`);
    return transact(this.#database, () => {
      const id = this.#runs.createFrom(modelId, document);
      this.#runs.setStatus(id, 'done');
      this.#database
        .prepare('INSERT INTO sweeps (run, outline, origin) VALUES (?, ?, ?)')
        .run(id, JSON.stringify(sweepOutlineSchema.parse(outline)), origin ?? null);
      for (const { number, label } of outline.runs)
        join.run(id, number, this.#runs.createVariant({ of: id, document: documents[number - 1], note: label }));
      this.#runs.addToLog(id, `A sweep over ${listOf(outline.columns, 'and')}. Each of its runs has a log of its own.`);
      this.#models.mark(modelId, `Run ${id}`);
      return id;
    });
  }

  outline(id: number): SweepOutline {
    const text = this.#database.prepare<[number], string>('SELECT outline FROM sweeps WHERE run = ?').pluck().get(id);
    if (text === undefined) throw new RangeError(`Run ${id} is no sweep.`);
    return sweepOutlineSchema.parse(JSON.parse(text));
  }

  /** By their numbers. Anything but a sweep has none. */
  members(id: number): number[] {
    const query = this.#database.prepare<[number], number>('SELECT id FROM runs WHERE sweep = ? ORDER BY number');
    return query.pluck().all(id);
  }

  findImported(origin: string): number | undefined {
    const query = `SELECT run FROM sweeps JOIN runs ON runs.id = run JOIN models ON models.id = model
      WHERE origin = ? AND NOT runs.deleted AND NOT models.deleted`;
    return this.#database.prepare<[string], number>(query).pluck().get(origin);
  }
}
