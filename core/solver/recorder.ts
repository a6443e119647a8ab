import { cumsum, max } from 'd3-array';
import type { Quantity } from '../model/schema.ts';
import type { Samples, TraceChunk } from '../model/traces.ts';
import type { Channel } from './channels.ts';
import { READING_LENGTH } from './executor.ts';
import type { Precision } from './run-types.ts';
import type { Simulation } from './simulation.ts';

/** A reading's change in a step comes this far after it. */
const TO_CHANGE = READING_LENGTH / 2;
/** Samples of one quantity to hold before a chunk is due. */
const CHUNK_VALUES = 2 ** 20;

/** A quantity's channels, packed: the terms of channel c end at `ends[c]`. */
interface Bank {
  readonly orders: Uint8Array;
  readonly ends: Uint32Array;
  readonly readings: Uint32Array;
  readonly weights: Float64Array;
  readonly held: Samples;
}

function packBank(channels: readonly Channel[], held: Samples): Bank {
  const terms = channels.flatMap((channel) => channel.terms);
  return {
    orders: Uint8Array.from(channels, ({ order }) => order),
    ends: Uint32Array.from(cumsum(channels, (channel) => channel.terms.length)),
    readings: Uint32Array.from(terms, ([reading]) => reading),
    weights: Float64Array.from(terms, ([, weight]) => weight),
    held,
  };
}

/**
 * Turns probe readings into traces. After step n a probe reads the true field's change over that step, and by how much
 * that exceeds the last change. Sample n is centred between the two, as in Newmark's scheme; see `amplitudesOf`.
 */
export class Recorder {
  private readonly dt: number;
  private readonly stride: number;
  private readonly mostChannels: number;
  private readonly capacity: number;
  private readonly banks: ReadonlyMap<Quantity, Bank>;
  /** Each reading's sum over the steps so far, which is the true field. */
  private readonly totals: Float64Array;
  private step: number = 0;
  private firstSample: number = 0;
  private sampleCount: number = 0;

  constructor({ problem, traces, channels }: Simulation, precision: Precision, longestBatch: number) {
    const Storage = precision === 'double' ? Float64Array : Float32Array;
    this.dt = problem.dt;
    this.stride = Math.round(traces.interval / problem.dt);
    this.mostChannels = max(channels.values(), ({ length }) => length) || 1;
    this.capacity = Math.min(traces.sampleCount, Math.ceil(CHUNK_VALUES / this.mostChannels) + longestBatch);
    this.banks = new Map(
      Array.from(channels, ([quantity, list]) => [quantity, packBank(list, new Storage(list.length * this.capacity))]),
    );
    this.totals = new Float64Array(READING_LENGTH * problem.probes.length);
  }

  /** Whether a chunk must be taken before the next batch is added. */
  get isFull(): boolean {
    return this.sampleCount * this.mostChannels >= CHUNK_VALUES;
  }

  add(steps: number, readings: Float64Array): void {
    const { totals } = this;
    for (let step = 0; step < steps; step++, this.step++) {
      const now = readings.subarray(step * totals.length);
      if (this.step % this.stride === 0) {
        for (const bank of this.banks.values()) this.addSample(bank, now);
        this.sampleCount++;
      }
      for (let at = 0; at < totals.length; at++) totals[at] += now[at];
    }
  }

  /** The samples added since the last chunk, if any. */
  takeChunk(): TraceChunk | undefined {
    const { firstSample, sampleCount, capacity } = this;
    if (sampleCount === 0) return undefined;
    const data: TraceChunk['data'] = {};
    for (const [quantity, { held }] of this.banks) {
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

  private addSample({ orders, ends, readings, weights, held }: Bank, now: Float64Array): void {
    const { dt, capacity, sampleCount, totals } = this;
    for (let channel = 0, term = 0; channel < orders.length; channel++) {
      const order = orders[channel];
      let sum = 0;
      for (; term < ends[channel]; term++) {
        const at = readings[term];
        if (order === 0) sum += weights[term] * totals[at];
        else if (order === 1) sum += (weights[term] * (now[at] - now[at + TO_CHANGE] / 2)) / dt;
        else sum += (weights[term] * now[at + TO_CHANGE]) / (dt * dt);
      }
      held[channel * capacity + sampleCount] = sum;
    }
  }
}
