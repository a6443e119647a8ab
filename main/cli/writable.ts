import { accessSync, constants, lstatSync, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../core/model/input-error.ts';

/** Refuses a file or folder that could be neither written nor made, and leaves nothing behind. */
export function requireWritable(path: string, kind: 'file' | 'folder', flag: string): void {
  let obstacle: string | undefined;
  try {
    obstacle = obstacleAt(resolve(path), kind);
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    obstacle = getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
  }
  if (obstacle) {
    throw new InputError({
      file: path,
      message: `This ${kind} cannot be written: ${obstacle}.`,
      remedy: `Give ${flag} another path.`,
    });
  }
}

function obstacleAt(path: string, kind: 'file' | 'folder'): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })) {
    return dirname(path) === path ? 'there is no such drive' : obstacleAt(dirname(path), 'folder');
  }
  const isFolder = statSync(path).isDirectory();
  if (isFolder !== (kind === 'folder')) return `${path} is a ${isFolder ? 'folder' : 'file'}`;
  // Permissions do not tell of a read-only or special file system: only trying does.
  if (isFolder) rmdirSync(mkdtempSync(join(path, '.lobatto-')));
  else accessSync(path, constants.W_OK);
  return undefined;
}
