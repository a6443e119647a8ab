import Sqlite from 'better-sqlite3';
import { InputError } from '../../core/model/input-error.ts';

const SAVE_AS = 'Use File › Save Project As to go on in a copy; nothing is lost.';

/** By the start of SQLite's code, the more particular first. */
const TROUBLES: readonly (readonly [code: string, message: string, remedy: string])[] = [
  ['NOTADB', 'This is not a Lobatto project.', 'Choose a .lobatto file that Lobatto made, or a new name.'],
  ['CORRUPT', 'The project is damaged or cut short.', 'Copy it again from its source, or use a backup.'],
  ['FULL', 'The disk is full. The project is as it was before this change.', 'Free some space, and try again.'],
  ['READONLY_DBMOVED', 'The project has been moved or deleted while it was open.', SAVE_AS],
  ['READONLY', 'The project can only be read here.', SAVE_AS],
  ['BUSY', 'Another program is holding the project.', 'Try again when it has finished.'],
  [
    'IOERR_WRITE',
    'The disk refused a write. The project is as it was before this change.',
    'Check its space and quota.',
  ],
  ['IOERR', 'The disk failed, or has gone.', 'Check that it is still connected.'],
  [
    'CANTOPEN',
    'The project or its journal cannot be opened.',
    'Check that it is a file, in a folder that you may write to.',
  ],
];

export function storeError(code: string, file: string): InputError | undefined {
  const trouble = TROUBLES.find(([start]) => code.startsWith(start));
  return trouble && new InputError({ file, message: trouble[1], remedy: trouble[2] });
}

/** Turns what SQLite reports of a file or its disk into words with a remedy. */
export function explain(error: unknown, file: string): unknown {
  return (error instanceof Sqlite.SqliteError && storeError(error.code.replace('SQLITE_', ''), file)) || error;
}

/** The same store, with the errors of all its methods explained. */
export function explaining<Store extends object>(store: Store, file: string): Store {
  const rethrow = (error: unknown): never => {
    throw explain(error, file);
  };
  return new Proxy(store, {
    get:
      (target, name) =>
      (...input: unknown[]): unknown => {
        try {
          const result: unknown = Reflect.apply(Reflect.get(target, name) as () => unknown, target, input);
          return result instanceof Promise ? result.catch(rethrow) : result;
        } catch (error) {
          return rethrow(error);
        }
      },
  });
}

/** For what is wrong in a way that SQLite does not notice. */
export function damage(): Error {
  return new Sqlite.SqliteError('The content is not what was stored.', 'SQLITE_CORRUPT');
}
