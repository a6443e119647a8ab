import type { Quantity } from './schema.ts';
import type { Vec3 } from './vector.ts';

const DIRECTIONS = ['east', 'north', 'up'];

/** What each quantity's traces are, in the order that they are kept. A quantity with only one gives it no name. */
export const COMPONENTS: Readonly<Record<Quantity, readonly string[]>> = {
  displacement: DIRECTIONS,
  velocity: DIRECTIONS,
  acceleration: DIRECTIONS,
  pressure: [''],
  strain: ['east-east', 'north-north', 'up-up', 'east-north', 'east-up', 'north-up'],
  rotation: DIRECTIONS,
  strainRate: [''],
};

export const QUANTITY_UNITS: Readonly<Record<Quantity, string>> = {
  displacement: 'm',
  velocity: 'm/s',
  acceleration: 'm/s²',
  pressure: 'Pa',
  strain: 'm/m',
  rotation: 'rad',
  strainRate: '1/s',
};

/** For files that hold only ASCII. */
export function asciiUnit(quantity: Quantity): string {
  return QUANTITY_UNITS[quantity].replace('²', '2');
}

/** What a trace is taken to do after its last sample. */
export type Ending = 'held' | 'zero';

/** The ground stops where it is. To hold a rate would turn its last ripple into a step, rich in low frequencies. */
export function endingOf(quantity: Quantity): Ending {
  return ['displacement', 'strain', 'rotation'].includes(quantity) ? 'held' : 'zero';
}

/** A quantity as it is written in a sentence. */
export function quantityName(quantity: string): string {
  return quantity.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** Samples keep the precision of the executor that made them. */
export type Samples = Float32Array | Float64Array;

/** A receiver where it ended up, in model coordinates. */
export interface Station {
  readonly network: string;
  readonly name: string;
  readonly position: Vec3;
  /** What it records, where that is not every quantity of the run. */
  readonly quantities?: readonly Quantity[];
  /** For a fibre's channel: the fibre's name, and the metres of cable from its start. */
  readonly cable?: { readonly name: string; readonly distance: number };
}

/** What is known of a run's traces before its first step. Sample n is at time `start + n * interval`. */
export interface TraceHeader {
  readonly start: number;
  readonly interval: number;
  readonly sampleCount: number;
  readonly stations: readonly Station[];
  readonly quantities: readonly Quantity[];
}

/** A span of time. A quantity's array is laid out [station][component][sample], over the stations that record it. */
export interface TraceChunk {
  readonly firstSample: number;
  readonly sampleCount: number;
  readonly data: Partial<Record<Quantity, Samples>>;
}

/** Whole traces, laid out as in a chunk. */
export interface TraceSet extends TraceHeader {
  readonly data: Partial<Record<Quantity, Samples>>;
  /** For traces that stay on a disk, with `data` empty: fetches one. */
  readonly readChannel?: (quantity: Quantity, channel: number) => Samples;
}

export function quantitiesAt(header: TraceHeader, station: number): readonly Quantity[] {
  return header.stations[station].quantities ?? header.quantities;
}

const knownRows = new WeakMap<readonly Station[], Map<Quantity, Uint32Array>>();

/** For each station, and then for the end of the list, how many before it record a quantity. */
function rowsOf({ stations }: TraceHeader, quantity: Quantity): Uint32Array {
  const known = knownRows.get(stations) ?? new Map<Quantity, Uint32Array>();
  let rows = known.get(quantity);
  if (rows) return rows;
  rows = new Uint32Array(stations.length + 1);
  for (const [index, { quantities }] of stations.entries()) {
    rows[index + 1] = rows[index] + Number(quantities?.includes(quantity) ?? true);
  }
  knownRows.set(stations, known.set(quantity, rows));
  return rows;
}

/** The traces of a quantity, over all stations and components. */
export function channelCount(header: TraceHeader, quantity: Quantity): number {
  return rowsOf(header, quantity)[header.stations.length] * COMPONENTS[quantity].length;
}

export function emptyTraceSet(header: TraceHeader, precision: string): TraceSet {
  const length = (quantity: Quantity): number => channelCount(header, quantity) * header.sampleCount;
  const Storage = precision === 'double' ? Float64Array : Float32Array;
  return {
    ...header,
    data: Object.fromEntries(header.quantities.map((quantity) => [quantity, new Storage(length(quantity))])),
  };
}

export function insertChunk(traces: TraceSet, chunk: TraceChunk): void {
  const { firstSample, sampleCount } = chunk;
  for (const quantity of traces.quantities) {
    const from = chunk.data[quantity];
    const to = traces.data[quantity];
    if (!from || !to) continue;
    // With many stations the runs are short, and a view of each would cost more than its copy.
    for (let at = 0, first = firstSample; at < from.length; first += traces.sampleCount) {
      for (let sample = 0; sample < sampleCount; sample++) to[first + sample] = from[at++];
    }
  }
}

/** One component of one station, as a view into the set. */
export function traceOf(traces: TraceSet, quantity: Quantity, station: number, component: number): Samples {
  const data = traces.data[quantity];
  if (!traces.quantities.includes(quantity) || !quantitiesAt(traces, station).includes(quantity)) {
    throw new RangeError(`The station did not record ${quantityName(quantity)}.`);
  }
  const channel = rowsOf(traces, quantity)[station] * COMPONENTS[quantity].length + component;
  const samples =
    data?.subarray(channel * traces.sampleCount, (channel + 1) * traces.sampleCount) ??
    traces.readChannel?.(quantity, channel);
  if (!samples) throw new RangeError(`The traces lack their ${quantityName(quantity)}.`);
  return samples;
}
