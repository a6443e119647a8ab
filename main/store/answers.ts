import { crc32 } from 'node:zlib';
import type { AnswerSummary } from '../../core/response/question.ts';
import { transact, type Database } from './database.ts';
import type { RunStore } from './runs.ts';
import { damage } from './store-errors.ts';

/** The results of static and harmonic solves, each as the pieces of its packed data. */
export class AnswerStore {
  readonly #database: Database;
  readonly #runs: RunStore;

  constructor(database: Database, runs: RunStore) {
    this.#database = database;
    this.#runs = runs;
  }

  /** Pieces come in order, and the first takes the place of all that an earlier try left. */
  addPiece(run: number, position: number, bytes: Uint8Array): void {
    transact(this.#database, () => {
      this.#database.prepare('DELETE FROM answer_pieces WHERE run = ? AND position >= ?').run(run, position);
      this.#database.prepare('INSERT INTO answer_pieces VALUES (?, ?, ?, ?)').run(run, position, crc32(bytes), bytes);
    });
  }

  /** From now on the pieces count as whole. */
  finish(run: number, summary: AnswerSummary): void {
    transact(this.#database, () => {
      this.#database.prepare('UPDATE runs SET facts = ? WHERE id = ?').run(JSON.stringify(summary), run);
      this.#runs.setStatus(run, summary.status, summary.stall);
    });
  }

  /** Nothing past the last. */
  piece(run: number, position: number): Uint8Array | undefined {
    const row = this.#database
      .prepare<[number, number], { checksum: number; bytes: Buffer }>(
        'SELECT checksum, bytes FROM answer_pieces WHERE run = ? AND position = ?',
      )
      .get(run, position);
    if (row && crc32(row.bytes) !== row.checksum) throw damage();
    return row?.bytes;
  }
}
