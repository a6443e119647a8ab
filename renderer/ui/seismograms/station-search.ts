import type { Station } from '../../../core/model/traces.ts';
import { stationCode } from '../../../core/exports/figure/format.ts';

/** The indices of the stations whose code holds every word of the query; an exact name or code comes first. */
export function searchStations(stations: readonly Station[], query: string): number[] {
  const whole = query.trim().toLowerCase();
  const words = whole.split(/\s+/);
  const [exact, partial]: number[][] = [[], []];
  stations.forEach((station, index) => {
    const code = stationCode(station).toLowerCase();
    if (code === whole || station.name.toLowerCase() === whole) exact.push(index);
    else if (words.every((word) => code.includes(word))) partial.push(index);
  });
  return [...exact, ...partial];
}
