import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { PieceStore, StoredDocument } from '../../core/formats/stored-document.ts';
import type { Database } from './database.ts';
import { damage } from './store-errors.ts';

/** Blank lines, comment lines and the model's name: what can be edited without changing a run's result. */
const INERT_LINE = /^(\s*(#.*)?|name:.*)$/;

/** Model documents and the pieces of their files, each kept once however many revisions and runs use it. */
export class DocumentStore implements PieceStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async put(bytes: Uint8Array): Promise<string> {
    await setImmediate();
    const hash = sha256(bytes);
    this.#database.prepare('INSERT OR IGNORE INTO pieces (hash, bytes) VALUES (?, ?)').run(hash, bytes);
    return hash;
  }

  async get(hash: string): Promise<Uint8Array> {
    await setImmediate();
    const bytes = this.#database.prepare<[string], Buffer>('SELECT bytes FROM pieces WHERE hash = ?').pluck().get(hash);
    if (!bytes) throw new Error('The project lacks part of a file that the model uses.');
    if (sha256(bytes) !== hash) throw damage();
    return bytes;
  }

  find(document: StoredDocument): number | undefined {
    const query = this.#database.prepare<[string], number>('SELECT id FROM documents WHERE hash = ?');
    return query.pluck().get(hashOf(document));
  }

  /** Gives the id of this document, adding it if it is new. Call it within a transaction. */
  intern(document: StoredDocument): number {
    const known = this.find(document);
    if (known !== undefined) return known;

    const { text, files } = document;
    const insert = this.#database.prepare('INSERT INTO documents (hash, meaning, text) VALUES (?, ?, ?)');
    const id = Number(insert.run(hashOf(document), meaningOf(document), text).lastInsertRowid);
    const link = this.#database.prepare('INSERT INTO document_pieces VALUES (?, ?, ?, ?)');
    for (const { path, pieces } of files) pieces.forEach((piece, position) => link.run(id, path, position, piece));
    return id;
  }

  read(id: number): StoredDocument {
    const text = this.#database.prepare<[number], string>('SELECT text FROM documents WHERE id = ?').pluck().get(id);
    if (text === undefined) throw new Error('The project lacks the text of this model.');
    const files = this.#database
      .prepare<[number], { path: string; pieces: string }>(
        `SELECT path, group_concat(piece, ' ' ORDER BY position) AS pieces
         FROM document_pieces WHERE document = ? GROUP BY path`,
      )
      .all(id);
    return { text, files: files.map(({ path, pieces }) => ({ path, pieces: pieces.split(' ') })) };
  }

  dropUnused(): void {
    this.#database.exec(
      'DELETE FROM documents WHERE id NOT IN (SELECT document FROM revisions UNION SELECT document FROM runs)',
    );
  }

  /** Removes one piece that no document uses, and says whether there was one. */
  dropUnusedPiece(): boolean {
    const unused = 'SELECT hash FROM pieces WHERE hash NOT IN (SELECT piece FROM document_pieces) LIMIT 1';
    return this.#database.prepare(`DELETE FROM pieces WHERE hash = (${unused})`).run().changes > 0;
  }
}

/** The same for documents that give the same run. Recordings are only laid over one. */
function meaningOf({ text, files }: StoredDocument): string {
  const kept = text
    .split(/\r?\n/)
    .filter((line) => !INERT_LINE.test(line))
    .join('\n');
  const rest = kept.replace(/\nrecordings:.*(?:\n[ -].*)*/, '');
  return hashOf({ text: rest, files: files.filter(({ path }) => rest.includes(path) || !kept.includes(path)) });
}

function hashOf({ text, files }: StoredDocument): string {
  return sha256(JSON.stringify([text, files.map(({ path, pieces }) => JSON.stringify([path, pieces])).sort()]));
}

function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
