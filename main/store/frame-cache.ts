import { constants } from 'node:fs';
import { cp, mkdir, open, readdir, rm, rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { FRAME_CHANNELS, type Frame, type FrameLayout } from '../../core/solver/views.ts';
import { CheckpointFile } from '../io/checkpoint-file.ts';
import { bytesOf } from './database.ts';

const CHANNELS = FRAME_CHANNELS.length;
/** A record is the time and both fields' scales in float64, then the surface and the volume in int16. */
const HEAD_BYTES = 8 * (1 + 2 * CHANNELS);
const EXTENSION = '.frames';
const CHECKPOINT = '.checkpoint';
const KEY = /^[0-9a-f-]{36}$/;

interface Entry {
  readonly key: string;
  readonly bytes: number;
  readonly written: number;
}

/** Each run's frames, as one file of equal records, and its checkpoint, in a folder that the project can do without. */
export class FrameCache {
  readonly folder: string;

  constructor(projectPath: string) {
    this.folder = `${projectPath}-cache`;
  }

  async write(key: string, layout: FrameLayout, { index, time, surface, volume }: Frame): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const file = await open(this.#pathOf(key), constants.O_WRONLY | constants.O_CREAT);
    const parts = [Float64Array.of(time, ...surface.scales, ...volume.scales), surface.values, volume.values];
    const { bytesWritten } = await file
      .writev(parts.map(bytesOf), index * recordBytes(layout))
      .finally(() => file.close());
    if (bytesWritten !== recordBytes(layout)) throw new Error(`Frame ${index} could not be written whole.`);
  }

  /** Undefined for a frame that was never written or has been cleared. */
  async read(key: string, layout: FrameLayout, index: number): Promise<Frame | undefined> {
    const file = index < (await this.count(key, layout)) && (await open(this.#pathOf(key)).catch(ignoreMissing));
    if (!file) return undefined;
    const head = new Float64Array(HEAD_BYTES / 8);
    const surface = new Int16Array(valueCount(layout.surface.size));
    const volume = new Int16Array(valueCount(layout.volume.size));
    await file.readv([head, surface, volume], index * recordBytes(layout)).finally(() => file.close());
    // A resumed run leaves a hole where its earlier frames had been cleared.
    if (head.every((value) => value === 0)) return undefined;
    return {
      index,
      time: head[0],
      surface: { scales: [...head.subarray(1, 1 + CHANNELS)], values: surface },
      volume: { scales: [...head.subarray(1 + CHANNELS)], values: volume },
    };
  }

  async count(key: string, layout: FrameLayout): Promise<number> {
    const status = await stat(this.#pathOf(key)).catch(ignoreMissing);
    return Math.floor((status?.size ?? 0) / recordBytes(layout));
  }

  clear(key: string): Promise<void> {
    return rm(this.#pathOf(key), { force: true });
  }

  checkpoint(key: string): CheckpointFile {
    return new CheckpointFile(this.#pathOf(key, CHECKPOINT));
  }

  async usedBytes(): Promise<number> {
    return (await this.#entries()).reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Clears the frames of the oldest runs, but never of `spared`, until no more than `budgetBytes` are left. */
  async trim(budgetBytes: number, spared?: string): Promise<void> {
    let used = await this.usedBytes();
    for (const { key, bytes } of (await this.#entries()).sort((a, b) => a.written - b.written)) {
      if (used <= budgetBytes) return;
      if (key === spared) continue;
      await rm(this.#pathOf(key), { force: true });
      used -= bytes;
    }
  }

  /** Clears every other run's files, and the folder itself if that empties it. */
  async keepOnly(keys: ReadonlySet<string>): Promise<void> {
    for (const name of (await readdir(this.folder).catch(ignoreMissing)) ?? []) {
      const [key] = name.split('.');
      if (KEY.test(key) && !keys.has(key)) await rm(join(this.folder, name), { force: true });
    }
    if ((await readdir(this.folder).catch(ignoreMissing))?.length === 0) await rmdir(this.folder);
  }

  async copyTo(other: FrameCache): Promise<void> {
    await cp(this.folder, other.folder, { recursive: true, preserveTimestamps: true }).catch(ignoreMissing);
  }

  async #entries(): Promise<Entry[]> {
    const names = (await readdir(this.folder).catch(ignoreMissing)) ?? [];
    const keys = names.filter((name) => name.endsWith(EXTENSION)).map((name) => name.slice(0, -EXTENSION.length));
    const entryOf = async (key: string): Promise<Entry> => {
      const status = await stat(this.#pathOf(key)).catch(ignoreMissing);
      return { key, bytes: status?.size ?? 0, written: status?.mtimeMs ?? 0 };
    };
    return Promise.all(keys.filter((key) => KEY.test(key)).map(entryOf));
  }

  /** The key comes from the project, which may be anyone's, so it must not be able to name another file. */
  #pathOf(key: string, extension: string = EXTENSION): string {
    if (!KEY.test(key)) throw new RangeError('The project is damaged: a run has an impossible cache key.');
    return join(this.folder, key + extension);
  }
}

function valueCount(size: readonly number[]): number {
  return size.reduce((product, points) => product * points, CHANNELS);
}

function recordBytes({ surface, volume }: FrameLayout): number {
  return HEAD_BYTES + 2 * (valueCount(surface.size) + valueCount(volume.size));
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}
