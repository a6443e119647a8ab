import { type Agreement, agreementOf, onSharedSamples } from '../signal/agreement.ts';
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

export function subtract(series: Series, other: Series): Series {
  const [own, reference] = onSharedSamples(series, other);
  const values = new Float64Array(own.values.length);
  for (let n = 0; n < values.length; n++) values[n] = own.values[n] - reference.values[n];
  return { ...own, values };
}

/** A station's channels together, against the overlay. Undefined if the overlay lacks the station or has no motion there. */
export function stationAgreement(study: Study, station: number, withAlignment: boolean): Agreement | undefined {
  if (study.matches[station] === undefined) return undefined;
  const pairs = study.channels.map(
    (channel) => [study.trace('run', station, channel), study.trace('overlay', station, channel)] as const,
  );
  return agreementOf(pairs, withAlignment);
}

export function stationMisfit(study: Study, station: number): number | undefined {
  return study.isInCounts(station) ? undefined : stationAgreement(study, station, false)?.misfit;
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
