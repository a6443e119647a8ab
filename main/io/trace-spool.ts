import { appendFileSync, constants, readSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { InputError } from '../../core/model/input-error.ts';
import { channelCount, type TraceChunk, type TraceHeader } from '../../core/model/traces.ts';
import type { Precision } from '../../core/solver/run-types.ts';
import { RecordFile } from './record-file.ts';

/** The most of the traces that is in memory while they are put in order. */
const BLOCK_BYTES = 32 * 2 ** 20;

/** A run's traces on the disk as they come, a record for each chunk, so that they are neither held nor lost. */
export class TraceSpool {
  sampleCount: number = 0;
  readonly #file: RecordFile;
  readonly #header: TraceHeader;
  readonly #channels: number;
  readonly #sampleBytes: number;
  readonly #chunks: { readonly position: number; readonly samples: number }[] = [];

  private constructor(file: RecordFile, header: TraceHeader, precision: Precision) {
    this.#file = file;
    this.#header = header;
    this.#channels = header.quantities.reduce((sum, quantity) => sum + channelCount(header, quantity), 0);
    this.#sampleBytes = precision === 'double' ? 8 : 4;
  }

  /** Keeps the first `samples` of what the file holds, which are those that a checkpoint counts on. */
  static async open(path: string, header: TraceHeader, precision: Precision, samples: number): Promise<TraceSpool> {
    const file = new RecordFile(await open(path, constants.O_RDWR | constants.O_CREAT));
    const spool = new TraceSpool(file, header, precision);
    if (spool.#channels === 0) spool.#note(0, samples);
    while (spool.sampleCount < samples) {
      const content = await file.read();
      if (!content) {
        await spool.close();
        throw new InputError({
          file: path,
          message: "The checkpoint's traces are damaged.",
          remedy: 'Run from the start.',
        });
      }
      spool.#note(file.position - content.length, content.length / (spool.#channels * spool.#sampleBytes));
    }
    await file.handle.truncate(file.position);
    return spool;
  }

  async add({ sampleCount, data }: TraceChunk): Promise<void> {
    this.#note(
      await this.#file.write(...this.#header.quantities.flatMap((quantity) => data[quantity] ?? [])),
      sampleCount,
    );
  }

  *chunks(): Generator<TraceChunk> {
    const Storage = this.#sampleBytes === 8 ? Float64Array : Float32Array;
    let firstSample = 0;
    for (const { position, samples } of this.#chunks) {
      const [all, data] = [new Storage(this.#channels * samples), {} as TraceChunk['data']];
      readSync(this.#file.handle.fd, all, 0, all.byteLength, position);
      let at = 0;
      for (const quantity of this.#header.quantities)
        data[quantity] = all.subarray(at, (at += samples * channelCount(this.#header, quantity)));
      yield { firstSample, sampleCount: samples, data };
      firstSample += samples;
    }
  }

  sync(): Promise<void> {
    return this.#file.handle.datasync();
  }

  /** Writes the samples so far into a file, one whole trace after another. */
  writeInOrder(path: string): void {
    const traceBytes = this.#sampleBytes * this.sampleCount;
    const most = Math.min(this.#channels, Math.ceil(BLOCK_BYTES / traceBytes));
    const [block, part] = [Buffer.alloc(most * traceBytes), Buffer.alloc(most * traceBytes)];
    // As whole words, since a view for each short run of samples would cost more than its copy.
    const [to, from] = [block, part].map(
      ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4),
    );
    writeFileSync(path, '');
    for (let first = 0; first < this.#channels; first += most) {
      const count = Math.min(most, this.#channels - first);
      let offset = 0;
      for (const { position, samples } of this.#chunks) {
        const bytes = this.#sampleBytes * samples;
        if (readSync(this.#file.handle.fd, part, 0, count * bytes, position + first * bytes) < count * bytes)
          throw new Error('The traces so far have been cut short on the disk.');
        for (let channel = 0, word = 0; channel < count; channel++) {
          for (let at = (channel * traceBytes + offset) / 4, end = at + bytes / 4; at < end; at++)
            to[at] = from[word++];
        }
        offset += bytes;
      }
      appendFileSync(path, block.subarray(0, count * traceBytes), { flush: first + count === this.#channels });
    }
  }

  close(): Promise<void> {
    return this.#file.handle.close();
  }

  #note(position: number, samples: number): void {
    this.#chunks.push({ position, samples });
    this.sampleCount += samples;
  }
}
