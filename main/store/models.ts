import type { StoredDocument } from '../../core/formats/stored-document.ts';
import { transact, type Database } from './database.ts';
import type { DocumentStore } from './documents.ts';

/** Edits join the newest revision until the user rests this long, or it has gathered edits for the longer time. */
const REST_MS = 60_000;
const LONGEST_REVISION_MS = 5 * 60_000;

export interface ModelSummary {
  readonly id: number;
  readonly name: string;
  /** The example that it began as. */
  readonly example?: string;
  readonly saved: number;
  readonly deleted: boolean;
}

export interface Revision {
  readonly id: number;
  readonly name: string;
  readonly saved: number;
  /** What made it a landmark, such as "Imported" or "Run 3". Later edits never join a revision that has a note. */
  readonly note: string | null;
}

interface RevisionRow extends Revision {
  readonly model: number;
  readonly document: number;
  readonly begun: number;
}

/** Each model is a series of revisions, of which the newest is the model as it stands. */
export class ModelStore {
  readonly #database: Database;
  readonly #documents: DocumentStore;

  constructor(database: Database, documents: DocumentStore) {
    this.#database = database;
    this.#documents = documents;
  }

  /** In order of creation, deleted ones included. */
  list(): ModelSummary[] {
    return this.#database
      .prepare<[], { id: number; name: string; example: string | null; saved: number; deleted: number }>(
        `SELECT id, name, example, deleted, (SELECT max(saved) FROM revisions WHERE model = models.id) AS saved
         FROM models ORDER BY id`,
      )
      .all()
      .map((row) => ({ ...row, example: row.example ?? undefined, deleted: row.deleted === 1 }));
  }

  /** The models whose name or text holds the words, in any case. */
  search(words: string): number[] {
    const wanted = words.toLowerCase().split(/\s+/);
    const matches = ({ id, name }: ModelSummary): boolean => {
      const text = `${name}\n${this.read(id).text}`.toLowerCase();
      return wanted.every((word) => text.includes(word));
    };
    return this.list()
      .filter(matches)
      .map(({ id }) => id);
  }

  /** The first model, not deleted, that stands at exactly this document. */
  find(document: StoredDocument): number | undefined {
    const documentId = this.#documents.find(document);
    return this.list().find(({ id, deleted }) => !deleted && this.#newest(id).document === documentId)?.id;
  }

  create(name: string, document: StoredDocument, note: string, example?: string): number {
    return transact(this.#database, () => {
      const insert = this.#database.prepare('INSERT INTO models (name, example) VALUES (?, ?)');
      const id = Number(insert.run(name, example ?? null).lastInsertRowid);
      this.#append(id, name, this.#documents.intern(document), note);
      return id;
    });
  }

  read(id: number): StoredDocument {
    return this.#documents.read(this.#newest(id).document);
  }

  save(id: number, name: string, document: StoredDocument): void {
    transact(this.#database, () => {
      const newest = this.#newest(id);
      const documentId = this.#documents.intern(document);
      if (documentId === newest.document && name === newest.name) return;
      const now = Date.now();
      if (newest.note === null && now - newest.saved < REST_MS && now - newest.begun < LONGEST_REVISION_MS) {
        this.#database.prepare('DELETE FROM revisions WHERE id = ?').run(newest.id);
        this.#append(id, name, documentId, null, newest.begun);
        this.#documents.dropUnused();
      } else {
        this.#append(id, name, documentId, null);
      }
    });
  }

  /** Keeps the model as it stands as a revision of its own. */
  mark(id: number, note: string): void {
    this.#database.prepare('UPDATE revisions SET note = coalesce(note, ?) WHERE id = ?').run(note, this.#newest(id).id);
  }

  /** Newest first. */
  history(id: number): Revision[] {
    return this.#database
      .prepare<[number], Revision>('SELECT id, name, saved, note FROM revisions WHERE model = ? ORDER BY id DESC')
      .all(id);
  }

  readRevision(revisionId: number): StoredDocument {
    return this.#documents.read(this.#revision(revisionId).document);
  }

  /** Adds the old text as a new revision, so that restoring loses nothing either. */
  restore(revisionId: number): void {
    const { model, name, document } = this.#revision(revisionId);
    transact(this.#database, () => this.#append(model, name, document, 'Restored'));
  }

  /** A deleted model and its runs stay in the file, and can be brought back, until the project's trash is emptied. */
  setDeleted(id: number, deleted: boolean): void {
    this.#database.prepare('UPDATE models SET deleted = ? WHERE id = ?').run(Number(deleted), id);
  }

  #append(model: number, name: string, document: number, note: string | null, begun: number = Date.now()): void {
    this.#database
      .prepare('INSERT INTO revisions (model, document, name, note, begun, saved) VALUES (?, ?, ?, ?, ?, ?)')
      .run(model, document, name, note, begun, Date.now());
    this.#database.prepare('UPDATE models SET name = ? WHERE id = ?').run(name, model);
  }

  #newest(model: number): RevisionRow {
    return this.#findRevision('model = ? ORDER BY id DESC', model, 'model');
  }

  #revision(id: number): RevisionRow {
    return this.#findRevision('id = ?', id, 'revision');
  }

  #findRevision(condition: string, id: number, kind: string): RevisionRow {
    const row = this.#database.prepare<[number], RevisionRow>(`SELECT * FROM revisions WHERE ${condition}`).get(id);
    if (!row) throw new RangeError(`The project has no ${kind} ${id}.`);
    return row;
  }
}
