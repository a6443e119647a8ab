import type { Quantity } from '../model/schema.ts';
import type { FilterSpec } from '../signal/filter.ts';
import type { Frame } from './channels.ts';
import { figures } from '../exports/figure/format.ts';
import type { Recording } from './shown-run.ts';

/** What is done to the samples. It applies alike to a run and its overlay, on screen and in exports. */
export interface Processing {
  readonly quantity: Quantity;
  readonly frame: Frame;
  /** The source that distances and azimuths are measured from. */
  readonly source: number;
  readonly filter: FilterSpec;
}

export type ViewName = 'traces' | 'section' | 'gather' | 'spectra' | 'response';
export type StationOrder = 'epicentral' | 'hypocentral' | 'listed';
export type Ordinate = 'PSA' | 'PSV' | 'SD';

/** How the processed samples are shown. */
export interface Display {
  view: ViewName;
  /** Whether a station's components share one amplitude scale. */
  sameScale: boolean;
  /** The channel, by its place in the frame, of a section or gather. */
  channel: number;
  order: StationOrder;
  /** Whether each trace of a section or gather is scaled to its own peak. */
  normalise: boolean;
  gain: number;
  difference: boolean;
  damping: number;
  ordinate: Ordinate;
}

export const DEFAULT_DISPLAY: Readonly<Display> = {
  view: 'traces',
  sameScale: true,
  channel: 2,
  order: 'epicentral',
  normalise: true,
  gain: 1,
  difference: true,
  damping: 0.05,
  ordinate: 'PSA',
};

export const NO_FILTER: FilterSpec = { order: 4, zeroPhase: true };

/** A corner whose period is more than this many times the record is surely a slip, and would take long to set up. */
const LONGEST_PERIOD_IN_RECORDS = 20;

/** Why the filter cannot be applied to all of these recordings, with the remedy; undefined if it can. */
export function filterProblem({ low, high }: FilterSpec, recordings: readonly Recording[]): string | undefined {
  const corners = [low, high].filter((corner) => corner !== undefined);
  if (corners.some((corner) => !(corner > 0))) return 'Give a corner in hertz, such as 1.5, or leave it empty.';
  if (low !== undefined && high !== undefined && low > 0.99 * high) {
    return 'The low corner must be at least 1 % below the high corner.';
  }
  const duration = Math.max(...recordings.map(({ traces }) => traces.sampleCount * traces.interval));
  const lowest = Number((1 / (LONGEST_PERIOD_IN_RECORDS * duration)).toPrecision(2));
  if (corners.some((corner) => corner < lowest)) {
    return `A record of ${figures(duration)} s needs corners of ${figures(lowest)} Hz or more.`;
  }
  for (const { label, traces } of recordings) {
    const highest = Number((0.49 / traces.interval).toPrecision(3));
    if (corners.some((corner) => corner > highest)) {
      return `Corners must be ${figures(highest)} Hz or less, under the Nyquist frequency of ${label}.`;
    }
  }
  return undefined;
}

export function describeFilter({ low, high, order, zeroPhase }: FilterSpec): string {
  const design = `order ${order}, ${zeroPhase ? 'zero-phase' : 'causal'}`;
  if (low === undefined) return high === undefined ? 'unfiltered' : `low-pass ${figures(high, 6)} Hz (${design})`;
  if (high === undefined) return `high-pass ${figures(low, 6)} Hz (${design})`;
  return `band-pass ${figures(low, 6)}–${figures(high, 6)} Hz (${design})`;
}
