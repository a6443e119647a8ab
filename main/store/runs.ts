import { randomUUID } from 'node:crypto';
import type { StoredDocument } from '../../core/formats/stored-document.ts';
import type { TraceHeader } from '../../core/model/traces.ts';
import type { AnswerSummary, Question } from '../../core/response/question.ts';
import type { RunRecord, RunSetup } from '../../core/solver/run-types.ts';
import type { FrameLayout } from '../../core/solver/views.ts';
import { transact, type Database } from './database.ts';
import type { DocumentStore } from './documents.ts';
import type { ModelStore } from './models.ts';

export type RunStatus = 'queued' | 'running' | 'interrupted' | RunRecord['status'] | AnswerSummary['status'];

/** The few figures that a list of runs shows. */
export interface RunFacts
  extends Pick<RunSetup, 'adapter' | 'elements' | 'steps' | 'band'>, Partial<Pick<RunSetup, 'precision'>> {
  readonly stations: number;
  readonly samples: number;
  readonly seconds?: number;
}

export type Tally = Partial<Record<RunStatus, number>>;

export interface RunSummary {
  readonly id: number;
  readonly modelId: number;
  readonly note?: string;
  readonly status: RunStatus;
  readonly error?: string;
  readonly created: number;
  /** Known once set-up has ended. */
  readonly facts?: RunFacts;
  readonly samplesReady: number;
  /** Of a run that solves for something other than seismograms. It has `answer` at its end, and never `facts`. */
  readonly question?: Question;
  readonly answer?: AnswerSummary;
  /** Of a sweep: how many of its members have each status. */
  readonly tally?: Tally;
  /** Of a sweep's member: the sweep's id, and its own number in that. */
  readonly member?: { readonly of: number; readonly number: number };
  /** The model has been edited, in more than its name or comments, since this run was made from it. */
  readonly modelChanged: boolean;
  /** Names the run's files in the cache. Unlike the id, it is never the same in two projects. */
  readonly cacheKey: string;
}

export interface RunDetails {
  readonly setup: RunSetup;
  readonly header: TraceHeader;
  readonly layout?: FrameLayout;
  /** Absent until the solver ends the run. */
  readonly record?: RunRecord;
}

/** A run of something other than the model as it stands: an earlier run's document, perhaps refined. */
export interface RunVariant {
  readonly of: number;
  readonly document: StoredDocument;
  readonly note: string;
}

export interface LogEntry {
  readonly time: number;
  readonly message: string;
}

interface RunRow extends Pick<RunSummary, 'id' | 'modelId' | 'status' | 'created' | 'samplesReady' | 'cacheKey'> {
  readonly note: string | null;
  readonly error: string | null;
  readonly facts: string | null;
  readonly question: string | null;
  readonly modelChanged: number;
  readonly sweep: number | null;
  readonly number: number;
  readonly tally: string;
}

const SELECT_RUNS = `
  SELECT runs.id, model AS modelId, note, status, error, created, facts, question, samples_ready AS samplesReady,
    cache_key AS cacheKey, sweep, number,
    (SELECT json_group_object(status, members) FROM
      (SELECT status, count(*) AS members FROM runs AS member WHERE member.sweep = runs.id GROUP BY status)) AS tally,
    meaning != (SELECT meaning FROM revisions JOIN documents ON documents.id = document
                WHERE model = runs.model ORDER BY revisions.id DESC LIMIT 1) AS modelChanged
  FROM runs JOIN models ON models.id = model`;

export class RunStore {
  readonly #database: Database;
  readonly #documents: DocumentStore;
  readonly #models: ModelStore;

  constructor(database: Database, documents: DocumentStore, models: ModelStore) {
    this.#database = database;
    this.#documents = documents;
    this.#models = models;
  }

  /** Newest first, without those that are deleted or whose model is. */
  list(): RunSummary[] {
    const query = `${SELECT_RUNS} WHERE NOT runs.deleted AND NOT models.deleted ORDER BY runs.id DESC`;
    return this.#database.prepare<[], RunRow>(query).all().map(summaryOf);
  }

  summary(id: number): RunSummary {
    const row = this.#database.prepare<[number], RunRow>(`${SELECT_RUNS} WHERE runs.id = ?`).get(id);
    if (!row) throw new RangeError(`The project has no run ${id}.`);
    return summaryOf(row);
  }

  /** Freezes the model as it stands in a new, queued run. */
  create(modelId: number, question?: Question): number {
    return transact(this.#database, () => {
      const id = this.createFrom(modelId, this.#models.read(modelId), question);
      this.#models.mark(modelId, `Run ${id}`);
      return id;
    });
  }

  /** The same for any document of the model's. Call it within a transaction. */
  createFrom(modelId: number, document: StoredDocument, question?: Question): number {
    return this.#insert(
      `SELECT @modelId, id, meaning, NULL, @key, 'queued', @now, @question FROM documents WHERE id = @document`,
      { modelId, document: this.#documents.intern(document), question: question ? JSON.stringify(question) : null },
    );
  }

  /** A variant asks the same question as the run that it came from, and is out of date exactly when that is. */
  createVariant({ of, document, note }: RunVariant): number {
    return transact(this.#database, () =>
      this.#insert(`SELECT model, @document, meaning, @note, @key, 'queued', @now, question FROM runs WHERE id = @of`, {
        of: this.summary(of).id,
        note,
        document: this.#documents.intern(document),
      }),
    );
  }

  document(id: number): StoredDocument {
    const query = this.#database.prepare<[number], number>('SELECT document FROM runs WHERE id = ?').pluck();
    return this.#documents.read(query.get(this.summary(id).id) ?? 0);
  }

  setStatus(ids: number | readonly number[], status: RunStatus, error?: string): void {
    this.#database
      .prepare('UPDATE runs SET status = ?, error = ? WHERE id IN (SELECT value FROM json_each(?))')
      .run(status, error ?? null, JSON.stringify([ids].flat()));
  }

  /** A run that is taken up again keeps its samples, unless they are no longer those of the same traces. */
  saveSetup(id: number, setup: RunSetup, header: TraceHeader, layout?: FrameLayout): void {
    const { adapter, precision, elements, steps, band } = setup;
    const facts = {
      adapter,
      precision,
      elements,
      steps,
      band,
      stations: header.stations.length,
      samples: header.sampleCount,
    };
    transact(this.#database, () => {
      const earlier = this.details(id);
      if (earlier && !continues(earlier, setup, header)) {
        this.#database.prepare('DELETE FROM trace_chunks WHERE run = ?').run(id);
        this.#database.prepare('UPDATE runs SET samples_ready = 0 WHERE id = ?').run(id);
      }
      this.#database
        .prepare('INSERT OR REPLACE INTO run_details (run, setup, header, layout) VALUES (?, ?, ?, ?)')
        .run(id, JSON.stringify(setup), JSON.stringify(header), layout ? JSON.stringify(layout) : null);
      this.#database
        .prepare(`UPDATE runs SET status = 'running', facts = ? WHERE id = ?`)
        .run(JSON.stringify(facts), id);
    });
  }

  finish(id: number, record: RunRecord): void {
    transact(this.#database, () => {
      this.#database.prepare('UPDATE run_details SET record = ? WHERE run = ?').run(JSON.stringify(record), id);
      this.#database
        .prepare(`UPDATE runs SET facts = json_set(facts, '$.seconds', ?) WHERE id = ?`)
        .run(record.setupSeconds + record.loopSeconds, id);
      this.setStatus(id, record.status, record.error);
    });
  }

  /** Undefined until set-up has ended. */
  details(id: number): RunDetails | undefined {
    const row = this.#database
      .prepare<[number], { setup: string; header: string; layout: string | null; record: string | null }>(
        'SELECT setup, header, layout, record FROM run_details WHERE run = ?',
      )
      .get(id);
    if (!row) return undefined;
    return {
      setup: JSON.parse(row.setup) as RunSetup,
      header: JSON.parse(row.header) as TraceHeader,
      layout: parseOptional<FrameLayout>(row.layout),
      record: parseOptional<RunRecord>(row.record),
    };
  }

  frameLayout(id: number): FrameLayout | undefined {
    const query = this.#database.prepare<[number], string | null>('SELECT layout FROM run_details WHERE run = ?');
    return parseOptional<FrameLayout>(query.pluck().get(id) ?? null);
  }

  addToLog(id: number, message: string): void {
    this.#database.prepare('INSERT INTO run_log (run, time, message) VALUES (?, ?, ?)').run(id, Date.now(), message);
  }

  log(id: number): LogEntry[] {
    return this.#database
      .prepare<[number], LogEntry>('SELECT time, message FROM run_log WHERE run = ? ORDER BY id')
      .all(id);
  }

  /** A sweep's members go with it, and never alone. */
  setDeleted(id: number, deleted: boolean): void {
    this.#database
      .prepare('UPDATE runs SET deleted = ? WHERE (id = @id AND sweep IS NULL) OR sweep = @id')
      .run(Number(deleted), { id });
  }

  /**
   * For a program that takes charge of the queue: whatever is still marked as under way was left so by a crash.
   * Gives those runs, oldest first.
   */
  markInterrupted(): number[] {
    const left = this.#database
      .prepare<[], number>(`SELECT id FROM runs WHERE status IN ('queued', 'running') ORDER BY id`)
      .pluck()
      .all();
    if (left.length > 0) this.setStatus(left, 'interrupted');
    return left;
  }

  #insert(select: string, values: Record<string, number | string | null>): number {
    const insert = `INSERT INTO runs (model, document, meaning, note, cache_key, status, created, question) ${select}`;
    return Number(
      this.#database.prepare(insert).run({ ...values, key: randomUUID(), now: Date.now() }).lastInsertRowid,
    );
  }
}

function sweepStatus(tally: Tally): RunStatus {
  if (tally.running || (tally.queued && tally.done)) return 'running';
  return (['queued', 'failed', 'cancelled', 'interrupted'] as const).find((status) => tally[status]) ?? 'done';
}

function summaryOf({ question, facts, sweep, number, tally: counts, ...row }: RunRow): RunSummary {
  const tally = JSON.parse(counts) as Tally;
  return {
    ...row,
    ...(Object.keys(tally).length > 0 && { tally, status: sweepStatus(tally) }),
    ...(sweep !== null && { member: { of: sweep, number } }),
    note: row.note ?? undefined,
    error: row.error ?? undefined,
    ...(question === null
      ? { facts: parseOptional<RunFacts>(facts) }
      : { question: JSON.parse(question) as Question, answer: parseOptional<AnswerSummary>(facts) }),
    modelChanged: row.modelChanged === 1,
  };
}

function parseOptional<Value>(json: string | null): Value | undefined {
  return json === null ? undefined : (JSON.parse(json) as Value);
}

/** A try from the start on another device, or in another precision, must not be spliced onto the last one's samples. */
function continues(earlier: RunDetails, setup: RunSetup, header: TraceHeader): boolean {
  const isRepeated = (['adapter', 'precision', 'variant'] as const).every((key) => earlier.setup[key] === setup[key]);
  return JSON.stringify(earlier.header) === JSON.stringify(header) && (isRepeated || Boolean(setup.resumedAt));
}
