import { cumsum, max } from 'd3-array';
import type { Quantity } from '../model/schema.ts';
import type { Samples, TraceChunk } from '../model/traces.ts';
import type { Channel } from './channels.ts';
import { READING_LENGTH, type Stepper } from './executor.ts';
import type { Precision } from './run-types.ts';
import type { Simulation } from './simulation.ts';

/** A reading's change in a step comes this far after it. */
const TO_CHANGE = READING_LENGTH / 2;
/** Samples of one quantity to hold before a chunk is due. */
const CHUNK_VALUES = 2 ** 20;

/** A batch's readings, and the samples that fall on its steps. */
interface Stretch {
  readonly readings: Samples;
  readonly steps: number;
  /** The step of its first sample, and the number of those. */
  readonly first: number;
  readonly count: number;
}

/** A quantity's channels, packed: the terms of channel c end at `ends[c]`. */
interface Bank {
  readonly orders: Uint8Array;
  readonly ends: Uint32Array;
  /** Each term's probe, and which of that probe's readings it takes. */
  readonly probes: Uint32Array;
  readonly readings: Uint8Array;
  readonly weights: Float64Array;
  /** For each channel of order 0, its sum over the steps so far, which is the true field. */
  readonly totals: Float64Array;
  /** The samples since the last chunk: for each batch, one channel after another. */
  readonly held: Samples[];
  readonly spare: Samples[];
}

function packBank(channels: readonly Channel[], units: Float64Array, dt: number): Bank {
  const terms = channels.flatMap(({ terms: own, order }) =>
    own.map(([reading, weight]) => [reading, (weight * units[Math.floor(reading / READING_LENGTH)]) / dt ** order]),
  );
  return {
    orders: Uint8Array.from(channels, ({ order }) => order),
    ends: Uint32Array.from(cumsum(channels, (channel) => channel.terms.length)),
    probes: Uint32Array.from(terms, ([reading]) => Math.floor(reading / READING_LENGTH)),
    readings: Uint8Array.from(terms, ([reading]) => reading % READING_LENGTH),
    weights: Float64Array.from(terms, ([, weight]) => weight),
    totals: new Float64Array(channels.length),
    held: [],
    spare: [],
  };
}

/** How much of a reading, and of its change, a channel of each order takes. */
const OF_READING = [1, 1, 0];
const OF_CHANGE = [0, -0.5, 1];

/**
 * Turns probe readings into traces. After step n a probe reads the true field's change over that step, and by how much
 * that exceeds the last change. Sample n is centred between the two, as in Newmark's scheme; see `amplitudesOf`.
 */
export class Recorder {
  private readonly stride: number;
  private readonly mostChannels: number;
  private readonly Storage: Float32ArrayConstructor | Float64ArrayConstructor;
  private readonly banks: ReadonlyMap<Quantity, Bank>;
  /** One channel over one batch. */
  private series: Float64Array = new Float64Array();
  private step: number = 0;
  private firstSample: number = 0;
  private sampleCount: number = 0;

  constructor({ problem, traces, channels }: Simulation, precision: Precision, { probeUnits }: Stepper) {
    this.Storage = precision === 'double' ? Float64Array : Float32Array;
    this.stride = Math.round(traces.interval / problem.dt);
    this.mostChannels = max(channels.values(), ({ length }) => length) || 1;
    this.banks = new Map(
      Array.from(channels, ([quantity, list]) => [quantity, packBank(list, probeUnits, problem.dt)]),
    );
  }

  get state(): ArrayBufferView[] {
    return Array.from(this.banks.values(), ({ totals }) => totals);
  }

  /** The samples in the chunks that have been taken. */
  get samplesTaken(): number {
    return this.firstSample;
  }

  resumeAt(step: number): void {
    this.step = step;
    this.firstSample = Math.ceil(step / this.stride);
  }

  /** Whether a chunk must be taken before the next batch is added. */
  get isFull(): boolean {
    return this.sampleCount * this.mostChannels >= CHUNK_VALUES;
  }

  add(steps: number, readings: Samples): void {
    const { stride } = this;
    const count = Math.ceil((this.step + steps) / stride) - Math.ceil(this.step / stride);
    const stretch = { readings, steps, first: (stride - (this.step % stride)) % stride, count };
    if (this.series.length < steps) this.series = new Float64Array(steps);
    for (const bank of this.banks.values()) {
      const length = bank.orders.length * count;
      const spare = bank.spare.pop();
      const samples = spare?.length === length ? spare : new this.Storage(length);
      for (let channel = 0; channel < bank.orders.length; channel++) {
        if (this.copyChannel(bank, channel, stretch, samples, channel * count)) continue;
        this.sumChannel(bank, channel, stretch);
        this.sample(stretch, samples, channel * count);
      }
      bank.held.push(samples);
    }
    this.sampleCount += count;
    this.step += steps;
  }

  /** The samples added since the last chunk, if any. */
  takeChunk(): TraceChunk | undefined {
    const { firstSample, sampleCount } = this;
    if (sampleCount === 0) return undefined;
    const data: TraceChunk['data'] = {};
    for (const [quantity, { held, orders }] of this.banks) data[quantity] = this.join(held.splice(0), orders.length);
    this.firstSample += sampleCount;
    this.sampleCount = 0;
    return { firstSample, sampleCount, data };
  }

  /** Takes back a chunk that nothing holds any more, since fresh memory costs more than the samples do. */
  reuse({ data }: TraceChunk): void {
    for (const [quantity, { spare }] of this.banks) spare.push(data[quantity] as Samples);
  }

  /** With thousands of stations a batch is a chunk, and is not copied again. */
  private join(batches: readonly Samples[], channels: number): Samples {
    if (batches.length === 1) return batches[0];
    const joined = new this.Storage(channels * this.sampleCount);
    let first = 0;
    for (const batch of batches) {
      const count = batch.length / channels;
      for (let channel = 0, from = 0; channel < channels; channel++) {
        for (let to = channel * this.sampleCount + first, end = to + count; to < end; to++) joined[to] = batch[from++];
      }
      first += count;
    }
    return joined;
  }

  /** Most channels are one reading and keep no total, and take half as long this way. Returns whether this is one. */
  private copyChannel(
    bank: Bank,
    channel: number,
    { readings: batch, steps, first, count }: Stretch,
    samples: Samples,
    start: number,
  ): boolean {
    const term = channel && bank.ends[channel - 1];
    const order = bank.orders[channel];
    if (order === 0 || bank.ends[channel] !== term + 1) return false;
    const ofReading = bank.weights[term] * OF_READING[order];
    const ofChange = bank.weights[term] * OF_CHANGE[order];
    const gap = (READING_LENGTH * this.stride) | 0;
    let from = (READING_LENGTH * (steps * bank.probes[term] + first) + bank.readings[term]) | 0;
    for (let to = start; to < start + count; to++, from += gap)
      samples[to] = ofReading * batch[from] + ofChange * batch[from + TO_CHANGE];
    return true;
  }

  private sumChannel(bank: Bank, channel: number, { readings: batch, steps }: Stretch): void {
    const { series } = this;
    const { ends, probes, readings, weights } = bank;
    const order = bank.orders[channel];
    const firstTerm = channel && ends[channel - 1];
    if (firstTerm === ends[channel]) series.fill(0);
    for (let term = firstTerm; term < ends[channel]; term++) {
      const ofReading = weights[term] * OF_READING[order];
      const ofChange = weights[term] * OF_CHANGE[order];
      let at = (READING_LENGTH * steps * probes[term] + readings[term]) | 0;
      for (let step = 0; step < steps; step++, at += READING_LENGTH) {
        const share = ofReading * batch[at] + ofChange * batch[at + TO_CHANGE];
        series[step] = (term === firstTerm ? 0 : series[step]) + share;
      }
    }
    if (order > 0) return;
    let total = bank.totals[channel];
    for (let step = 0; step < steps; step++) {
      const change = series[step];
      series[step] = total;
      total += change;
    }
    bank.totals[channel] = total;
  }

  private sample({ first, count }: Stretch, samples: Samples, to: number): void {
    const { series, stride } = this;
    for (let at = 0; at < count; at++) samples[to + at] = series[first + at * stride];
  }
}
