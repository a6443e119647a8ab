import { writeSync } from 'node:fs';
import { hostname } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { range, sum } from 'd3-array';
import { formatSeconds } from '../../../core/exports/amounts.ts';
import { errorData } from '../../../core/model/error-data.ts';
import type { Link, Network, Transfer } from '../../../core/solver/ranks/network.ts';
import { nap } from '../nap.ts';
import type { Mpi, Operation } from './binding.ts';

const [LENGTH_TAG, MESSAGE_TAG, FIRST_CHANNEL_TAG] = [0, 1, 2];
/** MPI counts in 32 bits. */
const PIECE_BYTES = 2 ** 30;
/** A wait spins at first, and then naps for a share of its length so far, since the awaited rank may need this very core. */
const [SPINNING_MS, NAP_SHARE, LONGEST_NAP_MS] = [0.2, 0.05, 1];
/** Bytes may move only while both sides poll, so between naps a wait polls for as long as they would take at this rate. */
const BYTES_PER_MS = 1e6;
/** The most that one nap counts for, so that a job that is suspended whole does not time out. */
const MOST_COUNTED_MS = 100;

/** Ranks' messages and transfers, as MPI's point-to-point calls. */
export class MpiNetwork implements Network {
  readonly rank: number;
  readonly size: number;
  readonly #mpi: Mpi;
  readonly #patienceSeconds: number;

  constructor(mpi: Mpi, patienceSeconds: number) {
    this.#mpi = mpi;
    this.#patienceSeconds = patienceSeconds;
    this.rank = mpi.rank;
    this.size = mpi.size;
  }

  async send(rank: number, message: unknown): Promise<void> {
    const bytes = serialize(message);
    const length: Operation = { kind: 'confirmedSend', rank, tag: LENGTH_TAG, bytes: Float64Array.of(bytes.length) };
    await this.#wait(this.#mpi.start([length]), [rank]);
    await this.#move('send', rank, bytes);
  }

  async receive(rank: number): Promise<unknown> {
    const length = new Float64Array(1);
    const hasCome = this.#mpi.start([{ kind: 'receive', rank, tag: LENGTH_TAG, bytes: length }]);
    // The leader may be any time over meshing a model or writing its results.
    await this.#wait(hasCome, [rank], { patienceSeconds: rank === 0 ? Infinity : undefined });
    const bytes = Buffer.allocUnsafeSlow(length[0]);
    await this.#move('receive', rank, bytes);
    return deserialize(bytes) as unknown;
  }

  begin(channel: number, links: readonly Link[]): Transfer {
    const tag = FIRST_CHANNEL_TAG + channel;
    const hasEnded = this.#mpi.start([
      ...links.map(({ rank, incoming }): Operation => ({ kind: 'receive', rank, tag, bytes: incoming })),
      ...links.map(({ rank, outgoing }): Operation => ({ kind: 'send', rank, tag, bytes: outgoing })),
    ]);
    const ranks = links.map(({ rank }) => rank);
    const bytes = sum(links, ({ outgoing, incoming }) => outgoing.byteLength + incoming.byteLength);
    return { poll: hasEnded, finish: () => this.#wait(hasEnded, ranks, { bytes }) };
  }

  abort(error: unknown): never {
    // Straight to the descriptor, since nothing runs after this.
    const where = `Rank ${this.rank} of ${this.size}, on ${hostname()}`;
    writeSync(process.stderr.fd, `error: ${where}, is ending the job: ${errorData(error).message}\n`);
    this.#mpi.abort(1);
    process.exit(1);
  }

  #move(kind: 'send' | 'receive', rank: number, bytes: Uint8Array): Promise<void> {
    const pieces = range(0, bytes.length, PIECE_BYTES).map((first) => bytes.subarray(first, first + PIECE_BYTES));
    const hasEnded = this.#mpi.start(pieces.map((piece) => ({ kind, rank, tag: MESSAGE_TAG, bytes: piece })));
    return this.#wait(hasEnded, [rank], { bytes: bytes.length });
  }

  async #wait(
    hasEnded: () => boolean,
    ranks: readonly number[],
    { patienceSeconds = this.#patienceSeconds, bytes = 0 }: { patienceSeconds?: number; bytes?: number } = {},
  ): Promise<void> {
    const began = performance.now();
    const pollingMs = bytes / BYTES_PER_MS;
    for (let [waitedMs, napAt] = [0, began + SPINNING_MS + pollingMs]; !hasEnded();) {
      const now = performance.now();
      if (now < napAt) continue;
      nap(Math.min(NAP_SHARE * (now - began), LONGEST_NAP_MS));
      await setImmediate();
      napAt = performance.now() + pollingMs;
      waitedMs += pollingMs + Math.min(performance.now() - now, MOST_COUNTED_MS);
      if (waitedMs < 1000 * patienceSeconds) continue;
      const silent = ranks.length > 1 ? `one of ranks ${ranks.join(', ')}` : `rank ${ranks[0]}`;
      this.abort(
        `It has waited ${formatSeconds(patienceSeconds)} for ${silent}. Check that rank's machine, or raise LOBATTO_MPI_TIMEOUT.`,
      );
    }
  }
}
