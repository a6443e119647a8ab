import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/model/input-error.ts';

function unreadable(path: string, error: unknown): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  const reason = code === 'EACCES' || code === 'EPERM' ? 'permission is denied' : (code ?? message);
  return new InputError({ file: path, message: `It cannot be read: ${reason}.`, remedy: 'Check its name and access.' });
}

/** What is at a path, or nothing if nothing is. */
export function entryAt(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw unreadable(path, error);
  }
}

export function requireEntry(path: string): Stats {
  const entry = entryAt(path);
  if (entry) return entry;
  throw new InputError({ file: path, message: 'There is no such file or folder.', remedy: 'Check the path.' });
}

export function isFolder(path: string): boolean {
  return entryAt(path)?.isDirectory() ?? false;
}

/** Reads a plain file. Its kind and size are checked first, so a pipe or a huge file is refused at once. */
export function readFile(path: string, maxBytes: number): Uint8Array {
  const entry = requireEntry(path);
  if (!entry.isFile()) throw new InputError({ file: path, message: 'This is not a file.', remedy: 'Name a file.' });
  if (entry.size > maxBytes) {
    const message = `Its ${Math.ceil(entry.size / 2 ** 20)} MB are over the limit of ${maxBytes / 2 ** 20} MB.`;
    throw new InputError({ file: path, message, remedy: 'Check that it is the right file, or thin it.' });
  }
  try {
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function readFileIfAny(path: string, maxBytes: number): Uint8Array | undefined {
  return entryAt(path) && readFile(path, maxBytes);
}

/** A file itself, or those directly within a folder that are not hidden. */
export function filesAt(path: string): string[] {
  if (!requireEntry(path).isDirectory()) return [path];
  const paths = readdirSync(path)
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(path, name));
  return paths.filter((file) => entryAt(file)?.isFile()).sort();
}

const HEAD_BYTES = 4096;

/** Enough of a file to tell its kind. A pipe gives nothing. */
export function readHead(path: string): Uint8Array {
  const head = new Uint8Array(HEAD_BYTES);
  if (!requireEntry(path).isFile()) return head.subarray(0, 0);
  try {
    const file = openSync(path, 'r');
    const length = readSync(file, head);
    closeSync(file);
    return head.subarray(0, length);
  } catch (error) {
    throw unreadable(path, error);
  }
}
