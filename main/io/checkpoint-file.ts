import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../../core/model/input-error.ts';
import {
  checkpointHeader,
  type CheckpointHeader,
  type CheckpointSink,
  type SavedCheckpoint,
} from '../../core/solver/checkpoint.ts';
import { RecordFile } from './record-file.ts';

/** A run's latest checkpoint: its header and then its pieces. A new one is written beside it, and renamed when whole. */
export class CheckpointFile implements CheckpointSink {
  readonly path: string;
  readonly #partial: string;
  readonly #beforeCommit: (() => Promise<void>) | undefined;
  #file: RecordFile | undefined;

  constructor(path: string, beforeCommit?: () => Promise<void>) {
    this.path = path;
    this.#partial = `${path}.partial`;
    this.#beforeCommit = beforeCommit;
  }

  async begin(header: CheckpointHeader): Promise<void> {
    await this.close();
    await mkdir(dirname(this.path), { recursive: true });
    this.#file = new RecordFile(await open(this.#partial, 'wx'));
    await this.add(Buffer.from(JSON.stringify(header)));
  }

  add(piece: Uint8Array): Promise<void> {
    return this.#writing((file) => file.write(piece));
  }

  commit(): Promise<void> {
    return this.#writing(async ({ handle }) => {
      await Promise.all([handle.datasync(), this.#beforeCommit?.()]);
      await handle.close();
      await rename(this.#partial, this.path);
    });
  }

  /** Nothing if there is none. Its file stays open until `close`, or until the next is begun. */
  async open(): Promise<SavedCheckpoint | undefined> {
    await this.#file?.handle.close();
    if (!existsSync(this.path)) return undefined;
    const file = (this.#file = new RecordFile(await open(this.path)));
    const damaged = new InputError({
      file: this.path,
      message: 'The checkpoint is damaged.',
      remedy: 'Run from the start.',
    });
    const next = async (): Promise<Uint8Array> => (await file.read()) ?? Promise.reject(damaged);
    const header = checkpointHeader.safeParse(JSON.parse(new TextDecoder().decode(await next()))).data;
    if (!header) throw damaged;
    return { header, next };
  }

  /** The header of a checkpoint that looks sound. It disturbs no other program's writing. */
  async peek(): Promise<CheckpointHeader | undefined> {
    const reader = new CheckpointFile(this.path);
    const saved = await reader.open().catch(() => undefined);
    await reader.#file?.handle.close();
    return saved?.header;
  }

  /** Drops one that is half written, which on a full disk also gives its space back. */
  async close(): Promise<void> {
    await this.#file?.handle.close();
    this.#file = undefined;
    await rm(this.#partial, { force: true });
  }

  async remove(): Promise<void> {
    await this.close();
    await rm(this.path, { force: true });
  }

  async #writing(write: (file: RecordFile) => Promise<unknown>): Promise<void> {
    if (!this.#file) throw new Error('No checkpoint has been begun.');
    await write(this.#file).catch(async (error: unknown) => {
      await this.close();
      throw error;
    });
  }
}
