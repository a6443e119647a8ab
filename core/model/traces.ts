import type { Quantity } from './schema.ts';
import type { Vec3 } from './vector.ts';

/** Each station records east (x), north (y) and up (z), in that order. */
export const COMPONENT_COUNT = 3;

export const QUANTITY_UNITS: Readonly<Record<Quantity, string>> = {
  displacement: 'm',
  velocity: 'm/s',
  acceleration: 'm/s²',
};

/** Samples keep the precision of the executor that made them. */
export type Samples = Float32Array | Float64Array;

/** A receiver where it ended up, in model coordinates. */
export interface Station {
  readonly network: string;
  readonly name: string;
  readonly position: Vec3;
}

/** What is known of a run's traces before its first step. Sample n is at time `start + n * interval`. */
export interface TraceHeader {
  readonly start: number;
  readonly interval: number;
  readonly sampleCount: number;
  readonly stations: readonly Station[];
  readonly quantities: readonly Quantity[];
}

/** A span of time for every station. Each array is laid out [station][component][sample]. */
export interface TraceChunk {
  readonly firstSample: number;
  readonly sampleCount: number;
  readonly data: Partial<Record<Quantity, Samples>>;
}

/** Whole traces, laid out as in a chunk. */
export interface TraceSet extends TraceHeader {
  readonly data: Partial<Record<Quantity, Samples>>;
}

export function emptyTraceSet(header: TraceHeader, precision: 'single' | 'double'): TraceSet {
  const length = header.stations.length * COMPONENT_COUNT * header.sampleCount;
  const Storage = precision === 'double' ? Float64Array : Float32Array;
  return { ...header, data: Object.fromEntries(header.quantities.map((quantity) => [quantity, new Storage(length)])) };
}

export function insertChunk(traces: TraceSet, chunk: TraceChunk): void {
  const { firstSample, sampleCount } = chunk;
  for (const quantity of traces.quantities) {
    const from = chunk.data[quantity];
    const to = traces.data[quantity];
    if (!from || !to) continue;
    for (let channel = 0; channel < traces.stations.length * COMPONENT_COUNT; channel++) {
      const samples = from.subarray(channel * sampleCount, (channel + 1) * sampleCount);
      to.set(samples, channel * traces.sampleCount + firstSample);
    }
  }
}

/** One component of one station, as a view into the set. */
export function traceOf(traces: TraceSet, quantity: Quantity, station: number, component: number): Samples {
  const data = traces.data[quantity];
  if (!data) throw new RangeError(`The run did not record ${quantity}.`);
  const first = (station * COMPONENT_COUNT + component) * traces.sampleCount;
  return data.subarray(first, first + traces.sampleCount);
}
