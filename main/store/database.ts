import Sqlite from 'better-sqlite3';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/model/input-error.ts';
import { MIGRATIONS } from './migrations.ts';

export type Database = Sqlite.Database;

/** "LOBA" in ASCII, at a fixed place in the file's header. */
const APPLICATION_ID = 0x4c4f4241;

/** Opens a project's database at the current format. A file that is not one, or is too new, is refused untouched. */
export function openDatabase(path: string, create: boolean): Database {
  const isNew = !existsSync(path);
  if (isNew && !create) throw refusal(path, 'There is no such project.', 'It may have been moved or renamed.');
  if (!existsSync(dirname(path))) throw refusal(path, 'Its folder does not exist.', 'Make the folder first.');
  let database: Database | undefined;
  try {
    database = new Sqlite(path);
    database.pragma('trusted_schema = OFF');
    database.pragma('foreign_keys = ON');
    if (isNew) {
      // Both can be chosen only before the first table. Large pages suit the trace chunks that fill most projects.
      database.pragma('page_size = 16384');
      database.pragma('auto_vacuum = INCREMENTAL');
    } else if (database.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
      throw notAProject(path);
    }
    // The journal stays SQLite's default one: a write-ahead log would leave saved work outside the project's file.
    migrate(database, path);
    return database;
  } catch (error) {
    database?.close();
    throw error instanceof Sqlite.SqliteError ? explain(error.code, error.message, path) : error;
  }
}

function migrate(database: Database, path: string): void {
  const version = database.pragma('user_version', { simple: true }) as number;
  if (version > MIGRATIONS.length) {
    const message = `The project has format ${version}, and this version of Lobatto reads up to ${MIGRATIONS.length}.`;
    throw refusal(path, message, 'Open it with a newer Lobatto.');
  }
  if (version === MIGRATIONS.length) return;
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(version)) database.exec(migration);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${MIGRATIONS.length}`);
  })();
}

function explain(code: string, message: string, path: string): InputError {
  if (code === 'SQLITE_NOTADB') return notAProject(path);
  if (code.startsWith('SQLITE_CORRUPT')) {
    return refusal(path, 'The project is damaged or cut short.', 'Copy it again from its source, or use a backup.');
  }
  const remedy = 'Check that it is a file that you may read and write, and that no other program is writing to it.';
  return refusal(path, `The project cannot be opened (${message}).`, remedy);
}

function notAProject(path: string): InputError {
  return refusal(path, 'This is not a Lobatto project.', 'Choose a .lobatto file that Lobatto made, or a new name.');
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
