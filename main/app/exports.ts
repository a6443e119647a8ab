import { existsSync } from 'node:fs';
import { appendFile, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export type ExportKind = 'file' | 'folder';

interface Export {
  readonly kind: ExportKind;
  readonly path: string;
  readonly partial: string;
}

/**
 * Files and folders on their way to places that the user chose. The page knows each by a number, never by its path.
 * One is written under another name and takes its own only when it is whole.
 */
export class Exports {
  readonly #open = new Map<number, Export>();
  readonly #finished = new Map<number, string>();
  #count = 0;

  async beginFile(path: string): Promise<number> {
    return this.#begin('file', path, (partial) => writeFile(partial, ''));
  }

  /** Always a new folder within `parent`, so that nothing is overwritten. */
  async beginFolder(parent: string, name: string): Promise<number> {
    let path = join(parent, name);
    for (let copy = 2; existsSync(path); copy++) path = join(parent, `${name}-${copy}`);
    return this.#begin('folder', path, (partial) => mkdir(partial));
  }

  /** Where a folder's files go until it is finished. */
  folderOf(id: number): string {
    const { kind, partial } = this.#get(id);
    if (kind !== 'folder') throw new TypeError(`Export ${id} is not a folder.`);
    return partial;
  }

  async append(id: number, name: string | undefined, bytes: Uint8Array): Promise<void> {
    await appendFile(name === undefined ? this.#get(id).partial : join(this.folderOf(id), name), bytes);
  }

  /** Gives the path, for the user to see. */
  async finish(id: number): Promise<string> {
    const { kind, path, partial } = this.#get(id);
    // Or a power cut could leave an empty file in place of the one that it replaces.
    if (kind === 'file') await appendFile(partial, '', { flush: true });
    await rename(partial, path);
    this.#open.delete(id);
    this.#finished.set(id, path);
    return path;
  }

  pathOf(id: number): string {
    const path = this.#finished.get(id);
    if (path === undefined) throw new RangeError(`Export ${id} has not been finished.`);
    return path;
  }

  async abandon(id: number): Promise<void> {
    await rm(this.#get(id).partial, { recursive: true, force: true });
    this.#open.delete(id);
  }

  async #begin(kind: ExportKind, path: string, make: (partial: string) => Promise<unknown>): Promise<number> {
    const id = ++this.#count;
    const partial = `${path}.${process.pid}-${id}.partial`;
    await make(partial);
    this.#open.set(id, { kind, path, partial });
    return id;
  }

  #get(id: number): Export {
    const entry = this.#open.get(id);
    if (!entry) throw new RangeError(`There is no export ${id}.`);
    return entry;
  }
}
