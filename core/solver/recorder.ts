import type { Quantity } from '../model/schema.ts';
import type { Samples, TraceChunk, TraceHeader } from '../model/traces.ts';
import { READING_LENGTH } from './executor.ts';
import type { Precision } from './run-types.ts';

const COMPONENT_COUNT = 3;

/** Samples of one quantity to hold before a chunk is due. */
const CHUNK_VALUES = 2 ** 20;

/**
 * Turns probe readings into traces. Step n leaves u and w as they are half a step and more after its time, so sample n
 * is centred between that reading and the one before: v = (w + w′) / 2dt and a = (w′ − w) / dt², as in Newmark's scheme.
 */
export class Recorder {
  private readonly header: TraceHeader;
  private readonly dt: number;
  private readonly stride: number;
  private readonly capacity: number;
  private readonly held: ReadonlyMap<Quantity, Samples>;
  private readonly previous: Float64Array;
  private step: number = 0;
  private firstSample: number = 0;
  private sampleCount: number = 0;

  constructor(header: TraceHeader, dt: number, precision: Precision, longestBatch: number) {
    const channels = COMPONENT_COUNT * header.stations.length;
    const Storage = precision === 'double' ? Float64Array : Float32Array;
    this.header = header;
    this.dt = dt;
    this.stride = Math.round(header.interval / dt);
    this.capacity = Math.min(header.sampleCount, Math.ceil(CHUNK_VALUES / Math.max(channels, 1)) + longestBatch);
    this.held = new Map(header.quantities.map((quantity) => [quantity, new Storage(channels * this.capacity)]));
    this.previous = new Float64Array(READING_LENGTH * header.stations.length);
  }

  /** Whether a chunk must be taken before the next batch is added. */
  get isFull(): boolean {
    return this.sampleCount * COMPONENT_COUNT * this.header.stations.length >= CHUNK_VALUES;
  }

  add(steps: number, readings: Float64Array): void {
    const width = this.previous.length;
    for (let step = 0; step < steps; step++, this.step++) {
      if (this.step % this.stride !== 0) continue;
      const before = step > 0 ? readings.subarray((step - 1) * width) : this.previous;
      this.addSample(before, readings.subarray(step * width));
    }
    this.previous.set(readings.subarray((steps - 1) * width, steps * width));
  }

  /** The samples added since the last chunk, if any. */
  takeChunk(): TraceChunk | undefined {
    const { firstSample, sampleCount, capacity } = this;
    if (sampleCount === 0) return undefined;
    const data: TraceChunk['data'] = {};
    for (const [quantity, held] of this.held) {
      const channels = held.length / capacity;
      for (let channel = 1; channel < channels; channel++) {
        held.copyWithin(channel * sampleCount, channel * capacity, channel * capacity + sampleCount);
      }
      data[quantity] = held.slice(0, channels * sampleCount);
    }
    this.firstSample += sampleCount;
    this.sampleCount = 0;
    return { firstSample, sampleCount, data };
  }

  private addSample(before: Float64Array, after: Float64Array): void {
    const { dt, capacity } = this;
    const displacement = this.held.get('displacement');
    const velocity = this.held.get('velocity');
    const acceleration = this.held.get('acceleration');
    for (let station = 0, to = this.sampleCount++; station < this.header.stations.length; station++) {
      for (let axis = 0; axis < COMPONENT_COUNT; axis++, to += capacity) {
        const u = READING_LENGTH * station + axis;
        const w = u + COMPONENT_COUNT;
        if (displacement) displacement[to] = before[u];
        if (velocity) velocity[to] = (before[w] + after[w]) / (2 * dt);
        if (acceleration) acceleration[to] = (after[w] - before[w]) / (dt * dt);
      }
    }
  }
}
