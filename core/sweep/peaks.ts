import { deviation, quantileSorted } from 'd3-array';
import { isVector } from '../formats/exported-run.ts';
import { largestMagnitude } from '../model/largest-magnitude.ts';
import type { Quantity } from '../model/schema.ts';
import { COMPONENTS, quantitiesAt, type Samples, traceOf, type TraceSet } from '../model/traces.ts';

/** Of a vector, the length of its horizontal part, and its vertical part. Other quantities have one peak. */
export type Direction = 'horizontal' | 'vertical' | '';

export interface PeakChannel {
  readonly network: string;
  readonly station: string;
  readonly quantity: Quantity;
  readonly direction: Direction;
}

export interface Peak extends PeakChannel {
  readonly value: number;
}

/** One channel's peaks over the runs that recorded it. */
export interface PeakSpread extends PeakChannel {
  readonly runs: number;
  readonly least: number;
  /** The 16th and 84th percentiles. */
  readonly low: number;
  readonly median: number;
  readonly high: number;
  readonly most: number;
  /** The standard deviation of the natural logarithm. It needs two runs, and no peak of 0. */
  readonly sigmaLn?: number;
}

function longestOf(east: Samples, north: Samples): number {
  let most = 0;
  for (let n = 0; n < east.length; n++) most = Math.max(most, east[n] * east[n] + north[n] * north[n]);
  return Math.sqrt(most);
}

/** Of the samples as they were recorded, with no filter. */
export function peaksOf(traces: TraceSet): Peak[] {
  return traces.stations.flatMap(({ network, name: station }, index) =>
    quantitiesAt(traces, index).flatMap((quantity): Peak[] => {
      if (!traces.quantities.includes(quantity)) return [];
      const parts = COMPONENTS[quantity].map((_, component) => traceOf(traces, quantity, index, component));
      const peak = (direction: Direction, value: number): Peak => ({ network, station, quantity, direction, value });
      if (!isVector(quantity)) return [peak('', Math.max(...parts.map(largestMagnitude)))];
      return [peak('horizontal', longestOf(parts[0], parts[1])), peak('vertical', largestMagnitude(parts[2]))];
    }),
  );
}

/** Gathers the peaks of one run after another. */
export class PeakTally {
  readonly #channels = new Map<string, { readonly channel: PeakChannel; readonly values: number[] }>();

  get isEmpty(): boolean {
    return this.#channels.size === 0;
  }

  add(peaks: readonly Peak[]): void {
    for (const { value, ...channel } of peaks) {
      const key = JSON.stringify(Object.values(channel));
      const known = this.#channels.get(key) ?? { channel, values: [] };
      known.values.push(value);
      this.#channels.set(key, known);
    }
  }

  spreads(): PeakSpread[] {
    return Array.from(this.#channels.values(), ({ channel, values }) => {
      const sorted = values.toSorted((a, b) => a - b);
      const [least, low, median, high, most] = [0, 0.16, 0.5, 0.84, 1].map(
        (share) => quantileSorted(sorted, share) ?? NaN,
      );
      const sigmaLn = least > 0 ? deviation(values, Math.log) : undefined;
      return { ...channel, runs: values.length, least, low, median, high, most, sigmaLn };
    });
  }
}
