import { misfit, overlap, resample, type TimeAxis } from '../../../core/signal/misfit.ts';
import type { Series } from './series.ts';
import type { Study } from './study.ts';
import { mapEach, type Work } from './work.ts';

/** Misfits as fractions, by station. A station is left out if it has none. */
export type Misfits = ReadonlyMap<number, number>;

export interface MisfitSummary {
  readonly count: number;
  readonly median: number;
  readonly worst: number;
  readonly worstStation: number;
}

function axisOf({ start, interval, values }: Series): TimeAxis {
  return { start, interval, sampleCount: values.length };
}

/** Both traces on the samples of the first, over the time that both cover. */
function aligned(series: Series, other: Series): [Series, Series] {
  const { firstSample, ...axis } = overlap(axisOf(series), axisOf(other));
  const { start, interval, sampleCount } = axis;
  const alike = series.start === other.start && series.interval === other.interval;
  return [
    { start, interval, values: series.values.subarray(firstSample, firstSample + sampleCount) },
    { start, interval, values: alike ? other.values.subarray(0, sampleCount) : resample(other.values, other, axis) },
  ];
}

export function subtract(series: Series, other: Series): Series {
  const [own, reference] = aligned(series, other);
  const values = new Float64Array(own.values.length);
  for (let n = 0; n < values.length; n++) values[n] = own.values[n] - reference.values[n];
  return { ...own, values };
}

/** A station's channels together, against the overlay. Undefined if the overlay lacks the station or has no motion there. */
export function stationMisfit(study: Study, station: number): number | undefined {
  if (study.matches[station] === undefined) return undefined;
  const pairs = study.channels.map((channel) =>
    aligned(study.trace('run', station, channel), study.trace('overlay', station, channel)),
  );
  const [own, reference] = [0, 1].map((side) => pairs.map((pair) => pair[side].values));
  return reference.some((values) => values.some((value) => value !== 0)) ? misfit(own, reference) : undefined;
}

export function* misfitsOf(study: Study, stations: readonly number[]): Work<Misfits> {
  const misfits = yield* mapEach(stations, (station) => stationMisfit(study, station));
  return new Map(misfits.flatMap((value, index) => (value === undefined ? [] : [[stations[index], value]])));
}

export function summarise(misfits: Misfits): MisfitSummary | undefined {
  const sorted = [...misfits].sort((a, b) => a[1] - b[1]);
  const count = sorted.length;
  if (count === 0) return undefined;
  const median = (sorted[Math.floor((count - 1) / 2)][1] + sorted[Math.floor(count / 2)][1]) / 2;
  const [worstStation, worst] = sorted[count - 1];
  return { count, median, worst, worstStation };
}
