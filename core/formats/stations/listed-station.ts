import { type Instant, instantText } from '../../model/utc.ts';
import { someOf } from '../../model/wording.ts';
import type { Coordinates, FilePoint } from '../file-places.ts';

/** When a station or channel was in use. An end that is not given is open. */
export interface Epoch {
  readonly start?: Instant;
  readonly end?: Instant;
}

export interface ListedStation extends FilePoint, Epoch {
  readonly network: string;
  readonly name: string;
  readonly vertical: { readonly depth: number } | { readonly z: number };
}

export interface StationFile {
  readonly format: string;
  readonly coordinates: Coordinates;
  /** A station may come several times: once for each epoch, or each channel. */
  readonly stations: readonly ListedStation[];
  readonly notes: readonly string[];
}

export const MOST_NAMED = 200;

export function codeOf({ network, name }: Pick<ListedStation, 'network' | 'name'>): string {
  return `${network}.${name}`;
}

export function isOpenAt({ start = -Infinity, end = Infinity }: Epoch, time: Instant): boolean {
  return start <= time && time < end;
}

/** Each station once: as it was at `time`, or else as it was last. Of several channels the first counts. */
export function stationsAt(
  { stations }: StationFile,
  time: Instant | undefined,
): { stations: ListedStation[]; notes: string[] } {
  const [closed, differing]: string[][] = [[], []];
  const chosen = Array.from(Map.groupBy(stations, codeOf), ([code, all]) => {
    const open = all.filter((station) => time !== undefined && isOpenAt(station, time));
    const candidates = open.length > 0 ? open : all.toSorted((a, b) => (b.start ?? 0) - (a.start ?? 0));
    if (time !== undefined && open.length === 0) closed.push(code);
    if (new Set(candidates.map(({ east, north, vertical }) => JSON.stringify([east, north, vertical]))).size > 1)
      differing.push(code);
    return candidates[0];
  });
  const notes = [
    closed.length > 0 &&
      `Not in use at ${instantText(time ?? 0)}, and kept all the same: ${someOf(closed, MOST_NAMED)}.`,
    differing.length > 0 &&
      `Listed at several places or depths, of which the first in use or else the latest is taken: ${someOf(differing, MOST_NAMED)}.`,
  ];
  return { stations: chosen, notes: notes.filter((note) => note !== false) };
}
