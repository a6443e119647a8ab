import { longitudeNear, northAt, projectionOf } from '../../../core/model/geography.ts';
import type { FieldPath } from '../../../core/model/input-error.ts';
import { eastwards, middlesOf, resolveDomain } from '../../../core/model/resolve-places.ts';
import type { Model } from '../../../core/model/schema.ts';
import { domain as domainSchema } from '../../../core/model/schema/ground.ts';
import type { Projection } from '../../../core/model/utm.ts';
import { choose, set } from './document/changes.ts';
import type { Change } from './document/changes.ts';
import { isRecord, numberAt, valueAt } from './document/raw.ts';
import type { Extent, Point } from './map/viewport.ts';
import { rounded, snap } from './numbers.ts';

// A place in the text is a point or a rectangle, in metres or in degrees. The map works in metres, and each place is
// written back in the units that it has.

/** The domain in metres, and how it lies on the Earth. */
export interface Frame extends Extent {
  readonly domain: Model['domain'];
  readonly projection: Projection | undefined;
  /** Whether the text gives the domain in degrees, as new places then are. */
  readonly inDegrees: boolean;
}

export const METRES_PER_DEGREE = 111_320;
const METRE_KEYS = ['x', 'y'] as const;
const DEGREE_KEYS = ['longitude', 'latitude'] as const;

export function isInDegrees(place: unknown): boolean {
  return DEGREE_KEYS.some((key) => valueAt(place, [key]) !== undefined);
}

export function frameAround(domain: Model['domain'], inDegrees: boolean = false): Frame {
  return { x: domain.x, y: domain.y, domain, projection: projectionOf({ domain }), inDegrees };
}

const frames = new WeakMap<object, Frame | undefined>();

/** Undefined unless the domain's place on the map makes sense, whatever the state of the rest. */
export function frameOf(data: unknown): Frame | undefined {
  const written = valueAt(data, ['domain']);
  if (!isRecord(written)) return undefined;
  if (!frames.has(written)) {
    const domain = domainSchema.safeParse({ ...written, depth: numberAt(written, ['depth']) ?? 0 }).data;
    const sound = domain && !resolveDomain(domain) && domain.x[0] < domain.x[1] && domain.y[0] < domain.y[1];
    frames.set(written, sound ? frameAround(domain, isInDegrees(written)) : undefined);
  }
  return frames.get(written);
}

export function middleOf({ x, y }: Extent): Point {
  return [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];
}

/** Degrees clockwise from the y axis, for an azimuth that is measured from the model's north. */
export function bearing(frame: Frame, [x, y]: Point, azimuth: number): number {
  return azimuth + northAt(frame, x, y);
}

/** In metres: a point, or a rectangle's first and last corners. None while the place is incomplete. */
export function pointsOf(place: unknown, { projection }: Frame): Point[] {
  const inDegrees = isInDegrees(place);
  const keys = inDegrees ? DEGREE_KEYS : METRE_KEYS;
  const ends = Array.isArray(valueAt(place, [keys[0]])) ? [[0], [1]] : [[]];
  const [east, north] = keys.map((key) => ends.map((end) => numberAt(place, [key, ...end]) ?? NaN));
  if ([...east, ...north].some(Number.isNaN)) return [];
  if (!inDegrees) return east.map((x, end) => [x, north[end]]);
  if (!projection || north.some((latitude) => Math.abs(latitude) > 90)) return [];
  const area = ends.length > 1 && middlesOf(projection, eastwards([east[0], east[1]]), [north[0], north[1]]);
  const points = area ? area.x.map((x, end): Point => [x, area.y[end]]) : [projection.toMetres(east[0], north[0])];
  return points.flat().every(Number.isFinite) ? points : [];
}

/** The inverse of `pointsOf`. Degrees are rounded to well within `tolerance` metres. */
export function coordinatesOf(
  points: readonly Point[],
  frame: Frame,
  inDegrees: boolean,
  tolerance: number = 1,
): Record<string, number | number[]> {
  const { projection } = frame;
  const along = (value: (point: Point) => number): number | number[] =>
    points.length > 1 ? points.map(value) : value(points[0]);
  if (!inDegrees || !projection) return { x: along(([x]) => rounded(x, 12)), y: along(([, y]) => rounded(y, 12)) };
  const step = 10 ** Math.floor(Math.log10(tolerance / 3 / METRES_PER_DEGREE));
  const [midX, midY] = [0, 1].map((axis) => (points[0][axis] + points[points.length - 1][axis]) / 2);
  const [meridian] = projection.toDegrees(midX, midY);
  return {
    latitude: along(([, y]) => snap(projection.toDegrees(midX, y)[1], step)),
    longitude: along(([x]) => snap(longitudeNear(projection.toDegrees(x, midY)[0], meridian), step)),
  };
}

/** Moves a place, number by number, so that the rest of its text stays as it is. */
export function movePlace(path: FieldPath, coordinates: ReturnType<typeof coordinatesOf>): Change[] {
  return Object.entries(coordinates).flatMap(([key, value]) =>
    Array.isArray(value) ? value.map((edge, end) => set([...path, key, end], edge)) : set([...path, key], value),
  );
}

/** Rewrites a place in its other units. It stays where it is or, if that is nowhere, goes to the middle or the whole. */
export function switchUnits(path: FieldPath, place: unknown, isArea: boolean, frame: Frame): Change[] {
  const toDegrees = !isInDegrees(place);
  const found = pointsOf(place, frame);
  const whole = isArea ? frame.x.map((x, end): Point => [x, frame.y[end]]) : [middleOf(frame)];
  const points = (found.length ? found : whole).map(([x, y]): Point => [snap(x, 0.1), snap(y, 0.1)]);
  const rivals = toDegrees ? METRE_KEYS : DEGREE_KEYS.toReversed();
  return Object.entries(coordinatesOf(points, frame, toDegrees)).map(([key, value], axis) =>
    choose(path, key, value, [rivals[axis]]),
  );
}

/** A copy of some data with each place in metres rewritten. What holds none keeps its identity. */
export function withPlaces(value: unknown, frame: Frame, rewrite: (points: Point[]) => object): unknown {
  if (typeof value !== 'object' || !value) return value;
  const entries = Object.entries(value).map(([key, inner]: [string, unknown]) => [
    key,
    key === 'heights' ? inner : withPlaces(inner, frame, rewrite),
  ]);
  const points = isInDegrees(value) ? [] : pointsOf(value, frame);
  if (!points.length && Object.values(value).every((inner, index) => inner === entries[index][1])) return value;
  if (Array.isArray(value)) return entries.map(([, inner]) => inner);
  if (!points.length) return Object.fromEntries(entries);
  return { ...rewrite(points), ...Object.fromEntries(entries.filter(([key]) => key !== 'x' && key !== 'y')) };
}

/** Something new, made in metres, in the units of the domain. */
export function inUnitsOf(frame: Frame, made: object, tolerance?: number): object {
  if (!frame.inDegrees) return made;
  return withPlaces(made, frame, (points) => coordinatesOf(points, frame, true, tolerance)) as object;
}
