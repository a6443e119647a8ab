import { z } from 'zod';
import { InputError } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import { countOf } from '../model/wording.ts';
import { PRECISIONS } from './precision.ts';
import type { StateRegion } from './state.ts';

const PIECE_BYTES = 4 * 2 ** 20;

const count = z.int().min(0);
export const checkpointHeader = z.object({
  version: z.string(),
  /** The model's fingerprint. */
  model: z.string(),
  backend: z.enum(['gpu', 'cpu']),
  precision: z.enum(PRECISIONS),
  adapter: z.string(),
  variant: z.string().optional(),
  /** If more than one. */
  ranks: count.optional(),
  frameBudgetBytes: z.number().optional(),
  dt: z.number(),
  steps: count,
  /** The sizes of the state's regions, whose pieces follow. */
  regions: z.array(count),
  step: count,
  /** The samples that the observer had been given. */
  samples: count,
  loopSeconds: z.number(),
});

/** What a run was, and how far it had come. */
export type CheckpointHeader = z.output<typeof checkpointHeader>;
export type RunIdentity = Omit<CheckpointHeader, 'step' | 'samples' | 'loopSeconds'>;

/** Where a host keeps a run's latest checkpoint. A new one replaces the last only at `commit`. */
export interface CheckpointSink {
  /** The samples so far must be safely stored before the commit resolves. */
  begin(header: CheckpointHeader): Promise<void>;
  add(piece: Uint8Array): Promise<void>;
  commit(): Promise<void>;
}

/** A checkpoint to go on from. `next` rejects if a piece is missing or damaged. */
export interface SavedCheckpoint {
  readonly header: CheckpointHeader;
  next(): Promise<Uint8Array>;
}

/** Equal for models that give the same run. */
export async function fingerprintOf(model: Model): Promise<string> {
  const { name, description, recordings, sweep, data, ...physics } = model as Model & { sweep?: unknown };
  const digest = async (bytes: Uint8Array): Promise<string> => {
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
    return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
  };
  const arrays: Promise<string>[] = [];
  const text = JSON.stringify(physics, (_, value: unknown) =>
    ArrayBuffer.isView(value)
      ? arrays.push(digest(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)))
      : value,
  );
  return digest(new TextEncoder().encode(text + (await Promise.all(arrays)).join()));
}

/** Refuses a checkpoint that differs in any of the given respects. */
export function requireSameRun(saved: CheckpointHeader, now: Partial<RunIdentity>): void {
  const differs = (...keys: (keyof RunIdentity)[]): boolean =>
    keys.some((key) => key in now && JSON.stringify(now[key]) !== JSON.stringify(saved[key]));
  const refuse = (cause: string, remedy: string): never => {
    throw new InputError({ message: `The checkpoint ${cause}.`, remedy: `${remedy}, or run from the start.` });
  };
  if (differs('version')) refuse(`was made by Lobatto ${saved.version}`, 'Resume with that version');
  if (differs('model', 'dt', 'steps')) refuse('is of another model', 'Put the model and its files back as they were');
  if (differs('backend', 'precision'))
    refuse(`was made on ${saved.adapter}, in ${saved.precision} precision`, 'Resume with that backend and precision');
  if (differs('ranks')) refuse(`was made by ${countOf(saved.ranks ?? 1, 'rank')}`, 'Resume with as many');
  if (differs('variant')) refuse(`was made with the kernels ${saved.variant}`, 'Resume with those');
  if (differs('regions')) refuse(`is laid out for ${saved.adapter}`, 'Resume on such a device');
}

function* piecesOf(regions: readonly StateRegion[]): Generator<[StateRegion, number, number]> {
  for (const region of regions) {
    for (let at = 0; at < region.bytes; at += PIECE_BYTES) yield [region, at, Math.min(PIECE_BYTES, region.bytes - at)];
  }
}

export async function saveState(
  sink: CheckpointSink,
  header: CheckpointHeader,
  regions: readonly StateRegion[],
): Promise<void> {
  let writing = sink.begin(header);
  for (const [region, offset, bytes] of piecesOf(regions)) {
    // One piece is read while the last is written.
    const [piece] = await Promise.all([region.read(offset, bytes), writing]);
    writing = sink.add(piece);
  }
  await writing;
  await sink.commit();
}

export async function restoreState(saved: SavedCheckpoint, regions: readonly StateRegion[]): Promise<void> {
  for (const [region, offset, bytes] of piecesOf(regions)) {
    const piece = await saved.next();
    if (piece.length !== bytes)
      throw new InputError({ message: 'The checkpoint is damaged.', remedy: 'Run from the start.' });
    await region.write(offset, piece);
  }
}
