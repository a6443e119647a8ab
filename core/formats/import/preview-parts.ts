import { figure } from '../../model/wording.ts';
import type { Coordinates, FilePoint } from '../file-places.ts';

export type Fact = readonly [label: string, text: string];
export type Point = readonly [x: number, y: number];

/** A small picture of what a file holds. */
export type Sketch =
  | { readonly points: readonly Point[]; readonly coordinates: Coordinates }
  | { readonly curves: readonly (readonly Point[])[]; readonly caption: string }
  | { readonly columns: number; readonly rows: number; readonly values: Float32Array; readonly aspect: number };

/** What was understood of a file. */
export interface Preview {
  readonly format: string;
  readonly facts: readonly Fact[];
  /** What was assumed or passed over. */
  readonly notes: readonly string[];
  readonly sketch?: Sketch;
  /** What there is to choose from, if there are several. */
  readonly events?: readonly string[];
  readonly variables?: readonly string[];
}

/** NaN is passed over. */
export function extremes(values: Iterable<number>): [least: number, most: number] {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

export function rangeText(values: Iterable<number>, unit: string): string {
  const ends = extremes(values).map((value) => (unit === '°' ? String(Number(value.toFixed(4))) : figure(value)));
  return `${[...new Set(ends)].join(' to ')}${unit === '°' || !unit ? '' : ' '}${unit}`;
}

export function extentFacts(easts: Iterable<number>, norths: Iterable<number>, coordinates: Coordinates): Fact[] {
  return coordinates === 'degrees'
    ? [
        ['Latitude', rangeText(norths, '°')],
        ['Longitude', rangeText(easts, '°')],
      ]
    : [
        ['x, east', rangeText(easts, 'm')],
        ['y, north', rangeText(norths, 'm')],
      ];
}

const MOST_SKETCHED = 2000;

export function mapOfPoints(
  points: readonly FilePoint[],
  coordinates: Coordinates,
): { extent: Fact[]; sketch: Sketch } {
  const stride = Math.ceil(points.length / MOST_SKETCHED);
  return {
    extent: extentFacts(
      points.map(({ east }) => east),
      points.map(({ north }) => north),
      coordinates,
    ),
    sketch: { coordinates, points: points.filter((_, n) => n % stride === 0).map(({ east, north }) => [east, north]) },
  };
}
