import { greatest, max, range } from 'd3-array';
import { largestMagnitude } from '../../model/largest-magnitude.ts';
import type { Quantity } from '../../model/schema.ts';
import { COMPONENTS, endingOf, quantitiesAt, traceOf, type TraceSet } from '../../model/traces.ts';
import { type Filter, makeFilter } from '../../signal/filter.ts';
import { misfit } from '../../signal/misfit.ts';
import type { PeakMaps } from '../views.ts';
import type { Curve, Differences, ShownTrace, StationMisfit } from './study.ts';

/** What one run gave. */
export interface Outcome {
  readonly traces: TraceSet;
  readonly peaks: PeakMaps;
  readonly energy: Curve;
}

const STRETCHES = 64;
const MOST_SHOWN_STATIONS = 12;
const MOST_SHOWN_SAMPLES = 800;
/** A station with less of the strongest one's motion than this has not been reached, and has nothing to be judged by. */
const SILENT = 1e-6;

interface Channel {
  readonly station: number;
  readonly quantity: Quantity;
}

/** Compares runs of one model with a reference, within the band that the mesh carries. */
export class Comparer {
  readonly #reference: Outcome;
  readonly #filters: ReadonlyMap<Quantity, Filter | undefined>;
  readonly #judged: readonly Channel[];
  readonly #shown: readonly (Channel & { readonly component: number })[];

  constructor(reference: Outcome, band: number) {
    const { traces } = reference;
    this.#reference = reference;
    const spec = { high: Math.min(band, 0.45 / traces.interval), order: 4, zeroPhase: true };
    this.#filters = new Map(
      traces.quantities.map((quantity) => [quantity, makeFilter(spec, traces.interval, endingOf(quantity))]),
    );
    const channels = traces.quantities.flatMap((quantity) => {
      const stations = range(traces.stations.length).filter((station) =>
        quantitiesAt(traces, station).includes(quantity),
      );
      const peaks = stations.map((station) =>
        COMPONENTS[quantity].map((_, c) => largestMagnitude(traceOf(traces, quantity, station, c))),
      );
      const least = SILENT * (max(peaks.flat()) ?? 0);
      return stations.flatMap((station, at) => {
        const peak = Math.max(...peaks[at]);
        return peak > least ? [{ station, quantity, component: peaks[at].indexOf(peak) }] : [];
      });
    });
    const stations = [...new Set(channels.map(({ station }) => station))];
    const shown = new Set(stations.filter((_, at) => at % Math.ceil(stations.length / MOST_SHOWN_STATIONS) === 0));
    this.#judged = channels;
    this.#shown = channels.filter(({ station }) => shown.has(station));
  }

  /** The strongest component of each quantity, at some stations spread through the list. */
  shownTraces({ traces }: Outcome): ShownTrace[] {
    const stride = Math.ceil(traces.sampleCount / MOST_SHOWN_SAMPLES);
    return this.#shown.map(({ station, quantity, component }) => ({
      station: this.#codeOf(station),
      quantity,
      component: COMPONENTS[quantity][component],
      start: traces.start,
      interval: stride * traces.interval,
      values: Array.from(this.#inBand(traces, { station, quantity })[component].filter((_, at) => at % stride === 0)),
    }));
  }

  differences({ traces, peaks, energy }: Outcome): Differences {
    const reference = this.#reference;
    const stretch = Math.ceil(traces.sampleCount / STRETCHES);
    const errors = new Array<number>(Math.ceil(traces.sampleCount / stretch)).fill(0);
    const stations = this.#judged.map((channel): StationMisfit => {
      const [own, wanted] = [traces, reference.traces].map((set) => this.#inBand(set, channel));
      const peak = Math.max(...wanted.map(largestMagnitude));
      own.forEach((values, c) =>
        values.forEach((value, at) => {
          const index = Math.floor(at / stretch);
          errors[index] = Math.max(errors[index], Math.abs(value - wanted[c][at]) / peak);
        }),
      );
      return { station: this.#codeOf(channel.station), quantity: channel.quantity, misfit: misfit(own, wanted) };
    });
    const [velocity, acceleration] = (['velocity', 'acceleration'] as const).map((map) =>
      misfit([peaks[map]], [reference.peaks[map]]),
    );
    const mostEnergy = max(reference.energy.values) || 1;
    return {
      worst: Math.max(greatest(stations, (one) => one.misfit)?.misfit ?? 0, velocity, acceleration),
      stations,
      ...(reference.peaks.velocity.some(Boolean) && { peaks: { velocity, acceleration } }),
      error: {
        start: traces.start + ((stretch - 1) * traces.interval) / 2,
        interval: stretch * traces.interval,
        values: errors,
      },
      drift: {
        ...energy,
        values: energy.values.map((joules, at) => (joules - reference.energy.values[at]) / mostEnergy),
      },
    };
  }

  #inBand(traces: TraceSet, { station, quantity }: Channel): Float64Array[] {
    return COMPONENTS[quantity].map((_, c) => {
      const samples = traceOf(traces, quantity, station, c);
      return this.#filters.get(quantity)?.(samples) ?? new Float64Array(samples);
    });
  }

  #codeOf(station: number): string {
    const { network, name } = this.#reference.traces.stations[station];
    return `${network}.${name}`;
  }
}
