import { sum } from 'd3-array';
import type { StateRegion } from '../state.ts';

/** Large uploads go in pieces, each submitted, so that the same staging memory serves again: five times as fast on an H100. */
const UPLOAD_BYTES = 2 ** 20;

interface Span {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
}

/** What was read, where the device put it. It is gone once it is given back. */
export interface Loan {
  readonly pieces: readonly Uint8Array<ArrayBuffer>[];
  giveBack(): void;
}

/** Makes a run's buffers, counts their bytes and destroys them together. */
export class BufferPool {
  readonly device: GPUDevice;
  /** The buffers that steps change and later steps read. */
  readonly state: StateRegion[] = [];
  private readonly buffers: GPUBuffer[] = [];
  private readonly idleStaging: GPUBuffer[] = [];
  private readonly keptBuffers: GPUBuffer[] = [];
  private branches: BufferPool[] = [];

  constructor(device: GPUDevice) {
    this.device = device;
  }

  get bytes(): number {
    return sum(this.buffers, ({ size }) => size) + sum(this.branches, ({ bytes }) => bytes);
  }

  /** A pool for buffers that may go sooner, in the place of an earlier one. They count among this one's, and go with it. */
  branch(earlier?: BufferPool): BufferPool {
    earlier?.dispose();
    const branch = new BufferPool(this.device);
    this.branches = [...this.branches.filter((other) => other !== earlier), branch];
    return branch;
  }

  zeros(bytes: number): GPUBuffer {
    return this.create(bytes, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST);
  }

  /** One buffer with all the pieces in turn. */
  upload(...pieces: readonly ArrayBufferView[]): GPUBuffer {
    const buffer = this.zeros(sum(pieces, ({ byteLength }) => byteLength));
    let at = 0;
    for (const piece of pieces) {
      this.write(buffer, piece, at);
      at += piece.byteLength;
    }
    return buffer;
  }

  uniform(words: ArrayLike<number>): GPUBuffer {
    const buffer = this.create(4 * words.length, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.write(buffer, Uint32Array.from(words));
    return buffer;
  }

  /** Marks a buffer as part of the state, and gives it back. */
  kept(buffer: GPUBuffer): GPUBuffer {
    this.keptBuffers.push(buffer);
    this.state.push({
      bytes: buffer.size,
      read: async (offset, size) => {
        const [bytes] = await this.submitAndRead(this.device.createCommandEncoder(), [{ buffer, offset, size }]);
        return new Uint8Array(bytes);
      },
      write: (offset, piece) => this.device.queue.writeBuffer(buffer, offset, piece),
    });
    return buffer;
  }

  clearState(): void {
    const encoder = this.device.createCommandEncoder();
    for (const buffer of this.keptBuffers) encoder.clearBuffer(buffer);
    this.device.queue.submit([encoder.finish()]);
  }

  forQueries(count: number): GPUBuffer {
    return this.create(8 * count, GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC);
  }

  write(buffer: GPUBuffer, data: ArrayBufferView, at: number = 0): void {
    for (let offset = 0; offset < data.byteLength; offset += UPLOAD_BYTES) {
      const bytes = Math.min(UPLOAD_BYTES, data.byteLength - offset);
      this.device.queue.writeBuffer(buffer, at + offset, data.buffer, data.byteOffset + offset, bytes);
      if (bytes === UPLOAD_BYTES) this.device.queue.submit([]);
    }
  }

  /** Submits the encoder's work, and resolves with copies of what the sources then hold. */
  async submitAndRead(encoder: GPUCommandEncoder, wanted: readonly (GPUBuffer | Span)[]): Promise<ArrayBuffer[]> {
    const loan = await this.submitAndLend(encoder, wanted);
    const copies = loan.pieces.map((piece) => piece.slice().buffer);
    loan.giveBack();
    return copies;
  }

  /** The same without copying, by way of one staging buffer. */
  async submitAndLend(encoder: GPUCommandEncoder, wanted: readonly (GPUBuffer | Span)[]): Promise<Loan> {
    const sources = wanted.map((one) => ('buffer' in one ? one : { buffer: one, offset: 0, size: one.size }));
    const offsets = [0];
    for (const { size } of sources) offsets.push(offsets[offsets.length - 1] + 8 * Math.ceil(size / 8));
    const bytes = offsets[sources.length];
    const idle = this.idleStaging.findIndex(({ size }) => size === bytes);
    const [staging] =
      idle >= 0
        ? this.idleStaging.splice(idle, 1)
        : [this.create(bytes, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST)];
    sources.forEach(({ buffer, offset, size }, at) =>
      encoder.copyBufferToBuffer(buffer, offset, staging, offsets[at], size),
    );
    this.device.queue.submit([encoder.finish()]);

    await staging.mapAsync(GPUMapMode.READ);
    const mapped = staging.getMappedRange();
    return {
      pieces: sources.map(({ size }, at) => new Uint8Array(mapped, offsets[at], size)),
      giveBack: (): void => {
        staging.unmap();
        this.idleStaging.push(staging);
      },
    };
  }

  dispose(): void {
    for (const buffer of this.buffers.splice(0)) buffer.destroy();
    for (const branch of this.branches.splice(0)) branch.dispose();
  }

  private create(bytes: number, usage: GPUBufferUsageFlags): GPUBuffer {
    // An empty table still has to be bound, and must hold one entry of any kind that is never read.
    const buffer = this.device.createBuffer({ size: bytes || 16, usage });
    this.buffers.push(buffer);
    return buffer;
  }
}
