import Sqlite from 'better-sqlite3';
import { rmSync } from 'node:fs';
import { InputError } from '../../core/model/input-error.ts';

/**
 * Takes sole charge of a project, and gives the function that lets go; or nothing if another program has it. The claim
 * is SQLite's lock on an empty file, so the system drops it when a program dies.
 */
export function claimProject(path: string): (() => void) | undefined {
  const lock = new Sqlite(`${path}-lock`, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  return () => {
    lock.close();
    rmSync(`${path}-lock`, { force: true });
  };
}

/** Lets `replace` do away with a project, as the user has agreed. Its journal would otherwise be played into its successor. */
export function clearPlace(path: string, replace: () => void): void {
  const release = claimProject(path);
  if (!release)
    throw new InputError({
      file: path,
      message: 'It is open in another Lobatto.',
      remedy: 'Close it there, or choose another name.',
    });
  try {
    rmSync(`${path}-journal`, { force: true });
    replace();
  } finally {
    release();
  }
}
