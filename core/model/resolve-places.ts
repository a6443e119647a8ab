import { missingValue, unplacedDegrees } from './common-rules.ts';
import { longitudeNear, projectionOf, tabulatedDegrees } from './geography.ts';
import type { FieldPath, Problem } from './input-error.ts';
import { LIMITS } from './limits.ts';
import type { HeightGrid, Model } from './schema.ts';
import { evenlySpaced, heightAt } from './surface.ts';
import type { Projection } from './utm.ts';
import { figure } from './wording.ts';

type Range = [number, number];

/** Whatever has the schema's `placeFields` (T is a number) or its `areaFields` (T is a range). */
interface Located<T> {
  x: T;
  y: T;
  latitude?: T;
  longitude?: T;
}

type Area = Record<'x' | 'y', Range>;

const isMissing = (value: unknown): boolean => Number.isNaN(Array.isArray(value) ? value[0] : value);

/** Every place and area that still lacks x or y, or has degrees. */
function* unresolved(value: object, field: FieldPath): Generator<[Located<number | Range>, FieldPath]> {
  if ('x' in value && 'y' in value) {
    const located = value as Located<number | Range>;
    const inDegrees = located.latitude !== undefined || located.longitude !== undefined;
    if (inDegrees || isMissing(located.x) || isMissing(located.y)) yield [located, field];
  }
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof item !== 'object' || !item || key === 'data' || key === 'heights') continue;
    if (!Array.isArray(item) || typeof item[0] !== 'number') yield* unresolved(item as object, [...field, key]);
  }
}

function degreeProblem(longitude: number | Range, latitude: number | Range, field: FieldPath): Problem | undefined {
  const [wild] = [longitude].flat().filter((value) => Math.abs(value) > 360);
  if (wild !== undefined) {
    const remedy = 'Give decimal degrees, or give metres as x and y.';
    return { field: [...field, 'longitude'], message: `There is no longitude ${figure(wild)}.`, remedy };
  }
  const [polar] = [latitude].flat().filter((value) => Math.abs(value) > 90);
  if (polar !== undefined) {
    const remedy = 'See whether latitude and longitude are swapped.';
    return { field: [...field, 'latitude'], message: `There is no latitude ${figure(polar)}.`, remedy };
  }
  if (typeof latitude === 'number' || typeof longitude === 'number') return undefined;
  const falling = (key: string, [first, last]: Range, side: string): Problem => ({
    field: [...field, key],
    message: `The range from ${first} to ${last} does not rise.`,
    remedy: `Give the ${side} edge first, and then a larger value.`,
  });
  if (!(latitude[0] < latitude[1])) return falling('latitude', latitude, 'south');
  const [west, east] = eastwards(longitude);
  return west < east ? undefined : falling('longitude', longitude, 'west');
}

/** A range of longitude that rises, even across the antimeridian. */
export function eastwards([west, east]: Range): Range {
  return [west, east < west - 180 ? east + 360 : east];
}

function pairProblem({ x, y, latitude, longitude }: Located<number | Range>, field: FieldPath): Problem | undefined {
  if (latitude === undefined && longitude === undefined) return missingValue([...field, isMissing(x) ? 'x' : 'y']);
  if (!isMissing(x) || !isMissing(y)) {
    return {
      field: [...field, isMissing(x) ? 'y' : 'x'],
      message: 'Metres and degrees are given together.',
      remedy: 'Keep x and y, or latitude and longitude.',
    };
  }
  if (latitude === undefined) return missingValue([...field, 'latitude']);
  if (longitude === undefined) return missingValue([...field, 'longitude']);
  return degreeProblem(longitude, latitude, field);
}

/** The least rectangle about the points at which `count` meridians cross as many parallels. */
function boundsOf(projection: Projection, longitude: Range, latitude: Range, count: number): Area {
  const points = evenlySpaced(longitude, count).flatMap((east) =>
    evenlySpaced(latitude, count).map((north) => projection.toMetres(east, north)),
  );
  const [x, y] = [0, 1].map((axis): Range => {
    const values = points.map((point) => point[axis]);
    // A millimetre to spare keeps a station on the very edge inside.
    return [Math.floor(Math.min(...values) * 1000 - 1) / 1000, Math.ceil(Math.max(...values) * 1000 + 1) / 1000];
  });
  return { x, y };
}

/** The rectangle through the middles of an area's sides. */
export function middlesOf(projection: Projection, longitude: Range, latitude: Range): Area {
  const [east, north] = [longitude, latitude].map(([low, high]) => (low + high) / 2);
  return {
    x: [projection.toMetres(longitude[0], north)[0], projection.toMetres(longitude[1], north)[0]],
    y: [projection.toMetres(east, latitude[0])[1], projection.toMetres(east, latitude[1])[1]],
  };
}

const WIDEST_DEGREES = 60;

/** Gives the domain its x and y, in place. */
export function resolveDomain(domain: Model['domain']): Problem | undefined {
  const { origin, utmZone, latitude, longitude } = domain;
  if (origin && utmZone !== undefined) {
    return { field: ['domain', 'utmZone'], message: 'origin and utmZone are given together.', remedy: 'Keep one.' };
  }
  const inMetres = !latitude && !longitude && !isMissing(domain.x) && !isMissing(domain.y);
  const problem =
    (origin && degreeProblem(origin.longitude, origin.latitude, ['domain', 'origin'])) ??
    (inMetres ? undefined : pairProblem(domain, ['domain']));
  if (problem || !latitude || !longitude) return problem;
  const [west, east] = eastwards(longitude);
  const middle = { latitude: (latitude[0] + latitude[1]) / 2, longitude: longitudeNear((west + east) / 2, 0) };
  const meridian = origin?.longitude ?? (utmZone ? 6 * Math.abs(utmZone) - 183 : middle.longitude);
  const reach = Math.abs(longitudeNear(middle.longitude, meridian) - meridian) + (east - west) / 2;
  if (Math.max(2 * reach, latitude[1] - latitude[0]) > WIDEST_DEGREES) {
    return {
      field: ['domain'],
      message: `The domain reaches more than ${WIDEST_DEGREES / 2}° from the middle of its map, which no flat map can show.`,
      remedy: 'Check its degrees and any utmZone. Near a pole, give origin and then x and y in metres.',
    };
  }
  if (!utmZone) domain.origin ??= middle;
  const projection = projectionOf({ domain });
  if (projection) settle(domain, boundsOf(projection, [west, east], latitude, 9));
  return undefined;
}

function settle<T>(located: Located<T>, metres: Pick<Located<T>, 'x' | 'y'>): void {
  Object.assign(located, metres);
  delete located.latitude;
  delete located.longitude;
}

const resampled = new WeakMap<HeightGrid['heights'], { key: string; grid: HeightGrid }>();

/** A grid in degrees as one in metres over the domain, with twice the points each way so that little is smoothed. */
function gridInMetres(degrees: HeightGrid, projection: Projection, domain: Model['domain']): HeightGrid | undefined {
  const key = JSON.stringify([degrees.x, degrees.y, domain]);
  const known = resampled.get(degrees.heights);
  if (known?.key === key) return known.grid;
  const centre = (degrees.x[0] + degrees.x[1]) / 2;
  const toDegrees = tabulatedDegrees(projection, domain, centre);
  const rim = evenlySpaced(domain.x, 9).flatMap((x) => evenlySpaced(domain.y, 9).map((y) => toDegrees(x, y)));
  // Only the part over the domain is projected, since the grid may span the globe.
  const [longitude, latitude] = [degrees.x, degrees.y].map(([first, last], axis): Range => {
    const values = rim.map((point) => point[axis]);
    return [Math.max(first, Math.min(...values)), Math.min(last, Math.max(...values))];
  });
  if (!(longitude[0] < longitude[1] && latitude[0] < latitude[1])) return undefined;
  const bounds = boundsOf(projection, longitude, latitude, 9);
  const [x, y] = (['x', 'y'] as const).map((axis): Range => [
    Math.max(bounds[axis][0], domain[axis][0]),
    Math.min(bounds[axis][1], domain[axis][1]),
  ]);
  if (!(x[0] < x[1] && y[0] < y[1])) return undefined;
  const cells = [
    ((degrees.heights[0].length - 1) * (longitude[1] - longitude[0])) / (degrees.x[1] - degrees.x[0]),
    ((degrees.heights.length - 1) * (latitude[1] - latitude[0])) / (degrees.y[1] - degrees.y[0]),
  ];
  const fineness = Math.min(2, Math.sqrt(LIMITS.gridHeights / ((cells[0] + 1) * (cells[1] + 1))));
  const [columns, rows] = cells.map((count) => Math.max(Math.round(count * fineness), 1) + 1);
  const xs = evenlySpaced(x, columns);
  const heights = evenlySpaced(y, rows).map((north) =>
    xs.map((east) => Math.round(1000 * heightAt(degrees, ...toDegrees(east, north))) / 1000),
  );
  resampled.set(degrees.heights, { key, grid: { x, y, heights } });
  return { x, y, heights };
}

function isWithin({ x, y }: Area, [east, north]: readonly number[]): boolean {
  return east >= x[0] && east <= x[1] && north >= y[0] && north <= y[1];
}

/** Beyond this the projection folds back on itself, and a far place could land in the domain. */
const FARTHEST_DEGREES = 60;

function resolvePoint(place: Located<number>, field: FieldPath, map: Projection, domain: Area): Problem | undefined {
  const { latitude = 0, longitude = 0 } = place;
  const [east] = map.toDegrees((domain.x[0] + domain.x[1]) / 2, (domain.y[0] + domain.y[1]) / 2);
  const isNear = (degreesEast: number, degreesNorth: number): boolean =>
    Math.abs(degreesNorth) > 70 || Math.abs(longitudeNear(degreesEast, east) - east) < FARTHEST_DEGREES;
  const metres = isNear(longitude, latitude) ? map.toMetres(longitude, latitude) : undefined;
  if (!metres || !isWithin(domain, metres)) {
    const message = `Latitude ${latitude}, longitude ${longitude} lies outside the domain`;
    const alternatives = [
      [latitude, longitude, 'with the two swapped', 'Swap them.'],
      [-longitude, latitude, 'with the other sign of longitude', 'West is negative.'],
      [longitude, -latitude, 'with the other sign of latitude', 'South is negative.'],
    ] as const;
    // A hill or a body may well be centred outside.
    for (const [otherEast, otherNorth, how, remedy] of ['sources', 'receivers'].includes(String(field[0]))
      ? alternatives
      : []) {
      if (Math.abs(otherNorth) > 90 || !isNear(otherEast, otherNorth)) continue;
      if (isWithin(domain, map.toMetres(otherEast, otherNorth))) {
        return { field, message: `${message}, but would be inside ${how}.`, remedy };
      }
    }
    if (!metres) return { field, message: `${message}, and far from it.`, remedy: 'Check both, and their signs.' };
  }
  settle(place, { x: metres[0], y: metres[1] });
  return undefined;
}

function resolveArea(area: Located<Range>, field: FieldPath, map: Projection, model: Model): Problem | undefined {
  const [longitude, latitude] = [eastwards(area.longitude ?? [0, 0]), area.latitude ?? [0, 0]] satisfies Range[];
  const { heights } = area as Partial<HeightGrid>;
  // Uneven rows are for the rules to report.
  const metres = heights?.every((row) => row.length === heights[0].length)
    ? gridInMetres({ x: longitude, y: latitude, heights }, map, model.domain)
    : middlesOf(map, longitude, latitude);
  if (metres && [...metres.x, ...metres.y].every(Number.isFinite)) {
    settle(area, metres);
    return undefined;
  }
  return {
    field,
    message: `Longitude ${longitude.map(figure).join(' to ')}, latitude ${latitude.map(figure).join(' to ')} lies outside the domain.`,
    remedy: 'See whether the two are swapped, and check their signs.',
  };
}

/** Replaces every latitude and longitude by x and y. The domain keeps its place on Earth as `origin` or `utmZone`. */
export function* resolvePlaces(model: Model): Generator<Problem, void, void> {
  const fault = resolveDomain(model.domain);
  if (fault) return yield fault;
  const map = projectionOf(model);
  for (const [located, field] of unresolved(model, [])) {
    const problem = pairProblem(located, field);
    if (problem) yield problem;
    else if (!map) return yield unplacedDegrees(field);
    else {
      const refusal = Array.isArray(located.x)
        ? resolveArea(located as Located<Range>, field, map, model)
        : resolvePoint(located as Located<number>, field, map, model.domain);
      if (refusal) yield refusal;
    }
  }
}
