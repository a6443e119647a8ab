import { northAt } from '../model/geography.ts';
import type { Quantity } from '../model/schema.ts';
import { endingOf, QUANTITY_UNITS, traceOf, type Samples, type Station } from '../model/traces.ts';
import { convert } from '../signal/calculus.ts';
import { makeFilter, type Filter } from '../signal/filter.ts';
import { peakOf } from '../signal/response-spectrum.ts';
import { bearingOf, radialAzimuth, type Bearing } from '../signal/rotate.ts';
import { channelsOf, type Channel } from './channels.ts';
import { subtract } from './compare.ts';
import { sourceAt, stationsWith } from './quantities.ts';
import type { Range } from '../exports/figure/range.ts';
import { SeriesCache } from './series-cache.ts';
import type { Series } from './series.ts';
import type { Processing } from './settings.ts';
import type { Recording, ShownRun } from './shown-run.ts';

/** Enough for one channel of 2,000 stations by 10,000 samples, with half as much again to spare. */
const CACHE_BYTES = 256 * 2 ** 20;

const NO_TRACE: Series = { start: 0, interval: 1, values: new Float64Array() };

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
  /** The stations that have the quantity on view. */
  readonly members: readonly number[];
  /** For each of those, the overlay's station of the same network and name, if it has the quantity too. */
  readonly matches: readonly (number | undefined)[];
  readonly #cache: SeriesCache;
  readonly #peaks = new Map<string, number>();
  readonly #filters = new Map<Recording, Filter | undefined>();

  constructor(run: ShownRun, overlay: Recording | undefined, processing: Processing, cacheBytes: number = CACHE_BYTES) {
    this.#cache = new SeriesCache(cacheBytes);
    this.run = run;
    this.overlay = overlay;
    this.processing = processing;
    this.channels = channelsOf(processing.quantity, processing.frame);
    this.members = stationsWith(run.traces, processing.quantity);
    this.unit = QUANTITY_UNITS[processing.quantity];
    const source = run.sources[processing.source].position;
    const north = northAt(run.model, source[0], source[1]);
    this.bearings = run.traces.stations.map(({ position }) => bearingOf(source, position, north));
    this.matches = matchStations(run.traces.stations, overlay?.traces.stations ?? []).map((match, station) =>
      overlay &&
      match !== undefined &&
      sourceAt(overlay.traces, match, processing.quantity) &&
      sourceAt(run.traces, station, processing.quantity)
        ? match
        : undefined,
    );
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

  /** The channel of a section or gather. One that the quantity lacks gives its last. */
  channelAt(index: number): Channel {
    return this.channels[Math.min(index, this.channels.length - 1)];
  }

  /** The quantity from which some of a recording's traces are derived, or undefined if it recorded the one on view. */
  derivedFrom({ traces }: Recording): Quantity | undefined {
    const { quantity } = this.processing;
    const sources = traces.stations.map((_, station) => sourceAt(traces, station, quantity));
    return sources.find((source) => source && source !== quantity);
  }

  /** Whether the overlay is a recording whose instrument is not known, so that only its shape means anything. */
  isInCounts(station: number): boolean {
    return !!this.overlay?.observed?.instrumentAt(station, this.processing.quantity)?.[0].inCounts;
  }

  /** The roles that have a trace at this station. */
  rolesAt(station: number, difference: boolean): Role[] {
    if (this.matches[station] === undefined) return ['run'];
    return difference && !this.isInCounts(station) ? ['run', 'overlay', 'difference'] : ['run', 'overlay'];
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
    const source = recording && index !== undefined && sourceAt(recording.traces, index, this.processing.quantity);
    if (!recording || index === undefined || !source) return NO_TRACE;
    if (recording.observed) return this.#cache.get(key, () => this.#observe(station, channel));

    // The overlay is turned by the run's azimuth, so that their difference is between like components.
    const process = (): Series => this.#process(recording, index, source, channel, this.#radialAt(station));
    const computed = channel.computed || source !== this.processing.quantity || this.#filterOf(recording);
    return computed ? this.#cache.get(key, process) : process();
  }

  /** The largest absolute value in the whole of a trace. */
  peak(role: Role, station: number, channel: Channel): number {
    const key = `${role} ${station} ${channel.code}`;
    const peak = this.#peaks.get(key) ?? peakOf(this.trace(role, station, channel).values);
    this.#peaks.set(key, peak);
    return peak;
  }

  #radialAt(station: number): number {
    const { model, sources } = this.run;
    return radialAzimuth(model, sources[this.processing.source].position, this.stations[station].position);
  }

  #process(recording: Recording, station: number, source: Quantity, channel: Channel, azimuth: number): Series {
    const { traces, samplesReady } = recording;
    const { quantity } = this.processing;
    const component = (index: number): Samples => traceOf(traces, source, station, index).subarray(0, samplesReady);
    const values = convert(channel.make(component, azimuth), traces.interval, source, quantity);
    return { start: traces.start, interval: traces.interval, values: this.#filterOf(recording)?.(values) ?? values };
  }

  /** Counts are scaled to the run's largest peak at the station. */
  #observe(station: number, wanted: Channel): Series {
    const azimuth = this.#radialAt(station);
    const traceAlong = (channel: Channel): Series => {
      const [east, north, up] = [0, 1, 2].map(
        (axis) => channel.make((index) => Float64Array.of(Number(index === axis)), azimuth)[0],
      );
      return (
        this.overlay?.observed?.trace(station, this.processing.quantity, [east, north, up], this.#filterOf(this.run)) ??
        NO_TRACE
      );
    };
    const series = traceAlong(wanted);
    if (!this.isInCounts(station)) return series;
    const peaks = this.channels
      .map((channel) => [this.peak('run', station, channel), peakOf(traceAlong(channel).values)])
      .filter(([, counts]) => counts > 0);
    const scale = Math.max(...peaks.map(([own]) => own)) / Math.max(...peaks.map(([, counts]) => counts));
    return { ...series, values: series.values.map((value) => value * (scale || 0)) };
  }

  #filterOf(recording: Recording): Filter | undefined {
    if (!this.#filters.has(recording)) {
      const { filter, quantity } = this.processing;
      this.#filters.set(recording, makeFilter(filter, recording.traces.interval, endingOf(quantity)));
    }
    return this.#filters.get(recording);
  }
}

function matchStations(stations: readonly Station[], others: readonly Station[]): (number | undefined)[] {
  const keyOf = ({ network, name }: Station): string => JSON.stringify([network, name]);
  const indices = new Map(others.map((station, index) => [keyOf(station), index]));
  return stations.map((station) => (indices.size > 0 ? indices.get(keyOf(station)) : undefined));
}
