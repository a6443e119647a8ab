import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { PIECE_BYTES } from '../../core/formats/pieces.ts';
import { samplesFrom, splitChunk } from '../../core/formats/trace-pieces.ts';
import type { Quantity } from '../../core/model/schema.ts';
import { emptyTraceSet, insertChunk, type TraceChunk, type TraceSet } from '../../core/model/traces.ts';
import type { MapGrid, PeakMaps } from '../../core/solver/views.ts';
import { bufferOf, bytesOf, transact, type Database } from './database.ts';
import type { RunStore } from './runs.ts';
import { damage } from './store-errors.ts';

/** A few megabytes of a run's traces. Pass `cursor` back for what follows; no chunks means nothing does, so far. */
export interface TracePage {
  readonly chunks: readonly TraceChunk[];
  readonly cursor: number;
}

/** A page ends with the chunk that takes it past this. */
const PAGE_BYTES = PIECE_BYTES / 2;

interface ChunkRow {
  readonly id: number;
  readonly quantity: Quantity;
  readonly first_sample: number;
  readonly sample_count: number;
  readonly sample_bytes: number;
  readonly checksum: number;
  readonly samples: Buffer;
}

/** Traces and peak maps. Long jobs go a piece at a time and let the event loop turn between pieces. */
export class ResultStore {
  readonly #database: Database;
  readonly #runs: RunStore;

  constructor(database: Database, runs: RunStore) {
    this.#database = database;
    this.#runs = runs;
  }

  /** Chunks must come in order of time. Samples that the run has already, as after a resumption, are passed over. */
  async addTraces(run: number, chunk: TraceChunk): Promise<void> {
    const insert = this.#database.prepare(
      'INSERT INTO trace_chunks (run, quantity, first_sample, sample_count, sample_bytes, checksum, samples) VALUES (?, ?, ?, ?, ?, ?, ?)',
    );
    const advance = this.#database.prepare('UPDATE runs SET samples_ready = ? WHERE id = ?');
    const fresh = samplesFrom(chunk, this.#runs.summary(run).samplesReady);
    for (const { firstSample, sampleCount, data } of fresh ? splitChunk(fresh) : []) {
      transact(this.#database, () => {
        for (const [quantity, samples] of Object.entries(data)) {
          if (samples.length === 0) continue;
          insert.run(
            run,
            quantity,
            firstSample,
            sampleCount,
            samples.BYTES_PER_ELEMENT,
            crc32(bytesOf(samples)),
            bytesOf(samples),
          );
        }
        advance.run(firstSample + sampleCount, run);
      });
      await setImmediate();
    }
  }

  /** Where each page after `cursor` starts, so that a reader can ask for one while another is on its way. */
  traceCursors(run: number, cursor: number): number[] {
    const rows = this.#database
      .prepare<[number, number], { id: number; size: number }>(
        'SELECT id, length(samples) AS size FROM trace_chunks WHERE run = ? AND id > ? ORDER BY id',
      )
      .all(run, cursor);
    const cursors: number[] = [];
    let bytes = Infinity;
    for (const { id, size } of rows) {
      if (bytes > PAGE_BYTES) {
        cursors.push(cursor);
        bytes = 0;
      }
      bytes += size;
      cursor = id;
    }
    return cursors;
  }

  tracePage(run: number, cursor: number, only?: Quantity): TracePage {
    const rows = this.#database
      .prepare<[number, number, string | null], ChunkRow>(
        'SELECT * FROM trace_chunks WHERE run = ? AND id > ? AND quantity = coalesce(?, quantity) ORDER BY id',
      )
      .iterate(run, cursor, only ?? null);
    const chunks: TraceChunk[] = [];
    let bytes = 0;
    for (const row of rows) {
      // SQLite checks its own structure, and not what it holds.
      if (crc32(row.samples) !== row.checksum) throw damage();
      const buffer = bufferOf(row.samples);
      const samples = row.sample_bytes === 8 ? new Float64Array(buffer) : new Float32Array(buffer);
      chunks.push({ firstSample: row.first_sample, sampleCount: row.sample_count, data: { [row.quantity]: samples } });
      cursor = row.id;
      bytes += samples.byteLength;
      if (bytes > PAGE_BYTES) break;
    }
    return { chunks, cursor };
  }

  /** All that was recorded: a run that stopped early gives shorter traces, never ones padded with zeros. */
  async traces(run: number): Promise<TraceSet> {
    const { samplesReady } = this.#runs.summary(run);
    const details = this.#runs.details(run);
    if (!details) throw new RangeError(`Run ${run} has no traces.`);
    const traces = emptyTraceSet({ ...details.header, sampleCount: samplesReady }, details.setup.precision);
    for (let page = this.tracePage(run, 0); page.chunks.length > 0; page = this.tracePage(run, page.cursor)) {
      for (const chunk of page.chunks) {
        if (chunk.firstSample >= samplesReady) return traces;
        insertChunk(traces, chunk);
      }
      await setImmediate();
    }
    return traces;
  }

  /** The same as they are kept: spans of time of one quantity each. */
  async *spans(run: number, only?: Quantity): AsyncGenerator<{ traces: TraceSet; firstSample: number }> {
    const header = this.#runs.details(run)?.header;
    if (!header) return;
    for (
      let page = this.tracePage(run, 0, only);
      page.chunks.length > 0;
      page = this.tracePage(run, page.cursor, only)
    ) {
      for (const { firstSample, sampleCount, data } of page.chunks) {
        const quantities = header.quantities.filter((quantity) => data[quantity]);
        yield { traces: { ...header, quantities, sampleCount, data }, firstSample };
      }
      await setImmediate();
    }
  }

  savePeaks(run: number, { grid, band, velocity, acceleration }: PeakMaps): void {
    this.#database
      .prepare('INSERT OR REPLACE INTO peak_maps (run, grid, band, velocity, acceleration) VALUES (?, ?, ?, ?, ?)')
      .run(run, JSON.stringify(grid), band, bytesOf(velocity), bytesOf(acceleration));
  }

  peaks(run: number): PeakMaps | undefined {
    const row = this.#database
      .prepare<[number], { grid: string; band: number; velocity: Buffer; acceleration: Buffer }>(
        'SELECT * FROM peak_maps WHERE run = ?',
      )
      .get(run);
    return (
      row && {
        grid: JSON.parse(row.grid) as MapGrid,
        band: row.band,
        velocity: new Float32Array(bufferOf(row.velocity)),
        acceleration: new Float32Array(bufferOf(row.acceleration)),
      }
    );
  }
}
