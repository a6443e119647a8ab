import Sqlite from 'better-sqlite3';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/model/input-error.ts';
import { MIGRATIONS } from './migrations.ts';
import { damage, explain, storeError } from './store-errors.ts';

export type Database = Sqlite.Database;

/** "LOBA" in ASCII, at a fixed place in the file's header. */
const APPLICATION_ID = 0x4c4f4241;

/** Opens a project's database at the current format. A file that is not one, or is too new, is refused untouched. */
export function openDatabase(path: string, create: boolean, migrations: readonly string[] = MIGRATIONS): Database {
  if (!create && !existsSync(path))
    throw refusal(path, 'There is no such project.', 'It may have been moved or renamed.');
  if (!existsSync(dirname(path))) throw refusal(path, 'Its folder does not exist.', 'Make the folder first.');
  let database: Database | undefined;
  try {
    database = new Sqlite(path);
    database.pragma('trusted_schema = OFF');
    database.pragma('foreign_keys = ON');
    // The journal stays SQLite's default one: a write-ahead log would leave saved work outside the project's file.
    // A commit is the journal's removal, which only EXTRA flushes. On macOS only fullfsync gets past the drive's cache.
    database.pragma('synchronous = EXTRA');
    database.pragma('fullfsync = ON');
    // An empty file is also what a crash leaves of a project that was being made.
    if (create && database.pragma('page_count', { simple: true }) === 0) {
      // Both can be chosen only before the first table. Large pages suit the trace chunks that fill most projects.
      database.pragma('page_size = 16384');
      database.pragma('auto_vacuum = INCREMENTAL');
    }
    const isBlank = create && formatOf(database) === 0 && schemaCount(database, 'table') === 0;
    if (!isBlank && database.pragma('application_id', { simple: true }) !== APPLICATION_ID)
      throw storeError('NOTADB', path) as Error;
    // Either would be the file's own code, and ours has none.
    if (schemaCount(database, 'trigger') + schemaCount(database, 'view') > 0) throw damage();
    migrate(database, path, migrations);
    return database;
  } catch (error) {
    database?.close();
    throw explain(error, path);
  }
}

/** A transaction that waits its turn to write. One that began by reading would fail at once if another program wrote. */
export function transact<Result>(database: Database, change: () => Result): Result {
  return database.transaction(change).immediate();
}

function formatOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

function schemaCount(database: Database, type: string): number {
  return database.prepare<[string], number>('SELECT count(*) FROM sqlite_schema WHERE type = ?').pluck().get(type) ?? 0;
}

function migrate(database: Database, path: string, migrations: readonly string[]): void {
  const format = formatOf(database);
  if (format > migrations.length) {
    const message = `The project has format ${format}, and this version of Lobatto reads up to ${migrations.length}.`;
    throw refusal(path, message, 'Open it with a newer Lobatto.');
  }
  if (format === migrations.length) return;
  if (format > 0) backUp(database, path, format);
  transact(database, () => {
    // Another program may have done it meanwhile.
    for (const migration of migrations.slice(formatOf(database))) database.exec(migration);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${migrations.length}`);
  });
}

/** Beside the project, under a name that the earlier version opens. */
function backUp(database: Database, path: string, format: number): void {
  const stem = `${path.replace(/\.lobatto$/i, '')} (format ${format}`;
  const partial = `${stem}).partial`;
  let backup = `${stem}).lobatto`;
  for (let copy = 2; existsSync(backup); copy++) backup = `${stem}, ${copy}).lobatto`;
  try {
    for (const stale of [partial, `${partial}-journal`]) rmSync(stale, { force: true });
    database.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, backup);
  } catch (error) {
    rmSync(partial, { force: true });
    const message = `The project must be brought up from format ${format}, and no backup could be made first (${(error as Error).message}).`;
    throw refusal(path, message, 'Copy it to a folder that can be written and has room for two.');
  }
}

function refusal(file: string, message: string, remedy: string): InputError {
  return new InputError({ file, message, remedy });
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** A blob's bytes in a buffer of their own, and so aligned for any typed array. */
export function bufferOf(blob: Uint8Array): ArrayBufferLike {
  return blob.byteLength === blob.buffer.byteLength ? blob.buffer : new Uint8Array(blob).buffer;
}
