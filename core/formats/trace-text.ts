import { InputError } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { Quantity } from '../model/schema.ts';
import type { Samples, Station, TraceHeader } from '../model/traces.ts';
import { firstUneven, readNumberTable } from './number-table.ts';
import { safeFileName } from './safe-text.ts';

export interface TraceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** One component of one station, as read from a file of any format. Sample n is at `start + n * interval`. */
export interface Recording {
  /** NETWORK.STATION */
  readonly station: string;
  readonly quantity: Quantity;
  /** Its place in the quantity's `COMPONENTS`. */
  readonly component: number;
  readonly start: number;
  readonly interval: number;
  readonly values: Float64Array;
}

export function textFile(name: string, text: string): TraceFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** NETWORK.STATION, as the start of a file name. */
export function stationStem({ network, name }: Station): string {
  return safeFileName(`${network}.${name}`);
}

/** The time of each sample, to a ten-millionth of the interval. */
export function timeColumn({ start, interval, sampleCount }: TraceHeader): string[] {
  const decimals = Math.min(Math.max(7 - Math.floor(Math.log10(interval)), 0), 100);
  return Array.from({ length: sampleCount }, (_, n) => String(Number((start + n * interval).toFixed(decimals))));
}

/** Rows of the time and each trace's sample, with the digits that bring a sample back exactly. */
export function sampleRows(times: readonly string[], traces: readonly Samples[], separator: string): string {
  const digits = traces[0] instanceof Float32Array ? 8 : undefined;
  let text = '';
  for (let n = 0; n < times.length; n++) {
    text += times[n];
    for (const trace of traces) text += separator + trace[n].toExponential(digits);
    text += '\n';
  }
  return text;
}

export interface SampleTable {
  readonly start: number;
  readonly interval: number;
  /** The columns after the time. */
  readonly columns: readonly Float64Array[];
}

/** Reads rows of evenly spaced times, each followed by values, in `width` columns altogether. */
export function readSampleTable(text: string, width: number, layout: string): SampleTable {
  const { columns, lines } = readNumberTable(text, [width], LIMITS.steps + 1, layout);
  const [times, ...values] = columns;
  const uneven = firstUneven(times);
  if (uneven >= 0) {
    const remedy = 'Give samples at evenly spaced, rising times, with none left out.';
    throw new InputError({ line: lines[uneven], message: `The time ${times[uneven]} is out of step.`, remedy });
  }
  const interval = (times[times.length - 1] - times[0]) / (times.length - 1);
  return { start: times[0], interval, columns: values.map((column) => Float64Array.from(column)) };
}
