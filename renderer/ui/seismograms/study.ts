import type { Quantity } from '../../../core/model/schema.ts';
import { QUANTITY_UNITS, traceOf, type Samples, type Station } from '../../../core/model/traces.ts';
import { bestSourceOf, convert } from '../../../core/signal/calculus.ts';
import { makeFilter, type Filter } from '../../../core/signal/filter.ts';
import { peakOf } from '../../../core/signal/response-spectrum.ts';
import { bearingOf, type Bearing } from '../../../core/signal/rotate.ts';
import { FRAMES, type Channel } from './channels.ts';
import { subtract } from './compare.ts';
import type { Range } from './range.ts';
import { SeriesCache } from './series-cache.ts';
import type { Series } from './series.ts';
import type { Processing } from './settings.ts';
import type { Recording, ShownRun } from './shown-run.ts';

/** Enough for one channel of 2,000 stations by 10,000 samples, with half as much again to spare. */
const CACHE_BYTES = 256 * 2 ** 20;

/** Whose trace: the run's, the overlay's, or the run's less the overlay's. */
export type Role = 'run' | 'overlay' | 'difference';

/** A run and perhaps an overlay, seen through one processing. Traces are computed when first asked for. */
export class Study {
  readonly run: ShownRun;
  readonly overlay: Recording | undefined;
  readonly processing: Processing;
  readonly channels: readonly Channel[];
  readonly unit: string;
  readonly bearings: readonly Bearing[];
  /** For each of the run's stations, the overlay's station of the same network and name. */
  readonly matches: readonly (number | undefined)[];
  readonly #cache: SeriesCache;
  readonly #peaks = new Map<string, number>();
  readonly #filters = new Map<Recording, Filter | undefined>();

  constructor(run: ShownRun, overlay: Recording | undefined, processing: Processing, cacheBytes: number = CACHE_BYTES) {
    this.#cache = new SeriesCache(cacheBytes);
    this.run = run;
    this.overlay = overlay;
    this.processing = processing;
    this.channels = FRAMES[processing.frame];
    this.unit = QUANTITY_UNITS[processing.quantity];
    const source = run.sources[processing.source].position;
    this.bearings = run.traces.stations.map(({ position }) => bearingOf(source, position));
    this.matches = matchStations(run.traces.stations, overlay?.traces.stations ?? []);
  }

  get stations(): readonly Station[] {
    return this.run.traces.stations;
  }

  get recordings(): Recording[] {
    return this.overlay ? [this.run, this.overlay] : [this.run];
  }

  /** The frequency up to which everything on view can be trusted. */
  get band(): number {
    return Math.min(...this.recordings.map(({ band }) => band));
  }

  /** The time that the recordings will span once they are complete, so that axes hold still while they grow. */
  get timeLimits(): Range {
    const sets = this.recordings.map(({ traces }) => traces);
    const ends = sets.map(({ start, interval, sampleCount }) => start + Math.max(sampleCount - 1, 1) * interval);
    return [Math.min(...sets.map(({ start }) => start)), Math.max(...ends)];
  }

  /** The quantity from which a recording's traces are derived, or undefined if it recorded the one on view. */
  derivedFrom(recording: Recording): Quantity | undefined {
    const source = bestSourceOf(this.processing.quantity, recording.traces.quantities);
    return source === this.processing.quantity ? undefined : source;
  }

  /** The roles that have a trace at this station. */
  rolesAt(station: number, difference: boolean): Role[] {
    if (this.matches[station] === undefined) return ['run'];
    return difference ? ['run', 'overlay', 'difference'] : ['run', 'overlay'];
  }

  /** A processed trace, in `unit`. It is empty where the overlay lacks the station. */
  trace(role: Role, station: number, channel: Channel): Series {
    const key = `${role} ${station} ${channel.code}`;
    if (role === 'difference') {
      const [run, overlay] = [this.trace('run', station, channel), this.trace('overlay', station, channel)];
      return this.#cache.get(key, () => subtract(run, overlay));
    }
    const recording = role === 'run' ? this.run : this.overlay;
    const index = role === 'run' ? station : this.matches[station];
    if (!recording || index === undefined) return { start: 0, interval: 1, values: new Float64Array() };

    // The overlay is turned by the run's azimuth, so that their difference is between like components.
    const process = (): Series => this.#process(recording, index, channel, this.bearings[station].azimuth);
    const computed = channel.computed || this.derivedFrom(recording) || this.#filterOf(recording);
    return computed ? this.#cache.get(key, process) : process();
  }

  /** The largest absolute value in the whole of a trace. */
  peak(role: Role, station: number, channel: Channel): number {
    const key = `${role} ${station} ${channel.code}`;
    const peak = this.#peaks.get(key) ?? peakOf(this.trace(role, station, channel).values);
    this.#peaks.set(key, peak);
    return peak;
  }

  #process(recording: Recording, station: number, channel: Channel, azimuth: number): Series {
    const { traces, samplesReady } = recording;
    const { quantity } = this.processing;
    const source = this.derivedFrom(recording) ?? quantity;
    const component = (index: number): Samples => traceOf(traces, source, station, index).subarray(0, samplesReady);
    const values = convert(channel.make(component, azimuth), traces.interval, source, quantity);
    return { start: traces.start, interval: traces.interval, values: this.#filterOf(recording)?.(values) ?? values };
  }

  #filterOf(recording: Recording): Filter | undefined {
    if (!this.#filters.has(recording)) {
      this.#filters.set(recording, makeFilter(this.processing.filter, recording.traces.interval));
    }
    return this.#filters.get(recording);
  }
}

function matchStations(stations: readonly Station[], others: readonly Station[]): (number | undefined)[] {
  const keyOf = ({ network, name }: Station): string => JSON.stringify([network, name]);
  const indices = new Map(others.map((station, index) => [keyOf(station), index]));
  return stations.map((station) => (indices.size > 0 ? indices.get(keyOf(station)) : undefined));
}
