import { largestMagnitude } from '../model/largest-magnitude.ts';
import type { Answer } from './question.ts';

/** Each value at the stations, under a key that two answers share only for the same thing at the same place. */
function valuesOf(answer: Answer): Map<string, readonly number[]>[] {
  const keyed = (what: string, at: (station: number) => readonly number[]): Map<string, readonly number[]> =>
    new Map(answer.stations.map(({ network, name }, index) => [JSON.stringify([what, network, name]), at(index)]));
  if (answer.kind === 'static') return [keyed('offset', (station) => answer.offsets[station])];
  return answer.lines.map(({ frequency, stations }) =>
    keyed(`${frequency} Hz`, (station) => [...stations.subarray(6 * station, 6 * station + 6)]),
  );
}

/**
 * The largest difference at a station, over the reference's largest motion at one; of several frequencies, the worst.
 * Nothing if they have no station and frequency in common.
 */
export function differenceAtStations(answer: Answer, reference: Answer): number | undefined {
  const own = new Map(valuesOf(answer).flatMap((values) => [...values]));
  const shares = valuesOf(reference).flatMap((values) => {
    const pairs = [...values].flatMap(([key, theirs]) => (own.has(key) ? [[own.get(key) ?? [], theirs]] : []));
    const gaps = pairs.map(([ours, theirs]) => Math.hypot(...ours.map((part, index) => part - theirs[index])));
    const gap = largestMagnitude(gaps);
    return pairs.length > 0 ? [gap && gap / largestMagnitude(pairs.map(([, theirs]) => Math.hypot(...theirs)))] : [];
  });
  return shares.length > 0 ? largestMagnitude(shares) : undefined;
}
