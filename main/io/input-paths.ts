import { basename, dirname, extname, join, resolve } from 'node:path';
import { entryAt, isFolder } from './files.ts';

const MODEL_EXTENSIONS = ['.yaml', '.yml', '.json'];

export function isModelPath(path: string): boolean {
  return MODEL_EXTENSIONS.includes(extname(path).toLowerCase()) && !isFolder(path);
}

/** The deck to which a path belongs: the folder itself, its DATA folder or its Par_file may be named. */
export function deckFolderOf(path: string): string | undefined {
  if (isFolder(join(path, 'DATA'))) return path;
  const data = basename(path) === 'Par_file' ? dirname(path) : path;
  return basename(resolve(data)) === 'DATA' && entryAt(join(data, 'Par_file')) ? join(data, '..') : undefined;
}
