import { missingValue, unplacedDegrees } from './rules/common.ts';
import { degreesNear, longitudeNear, projectionOf } from './geography.ts';
import type { FieldPath, Problem } from './input-error.ts';
import { type Area, metresAbout, regrid } from './regrid.ts';
import type { HeightGrid, Model } from './schema.ts';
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

const isMissing = (value: unknown): boolean => Number.isNaN(Array.isArray(value) ? value[0] : value);

/** A sweep's values are resolved in the runs that take them. */
const PLACELESS: ReadonlySet<unknown> = new Set(['data', 'heights', 'values']);

/** Every place and area that still lacks x or y, or has degrees. */
function* unresolved(value: object, field: FieldPath): Generator<[Located<number | Range>, FieldPath]> {
  if ('x' in value && 'y' in value) {
    const located = value as Located<number | Range>;
    const inDegrees = located.latitude !== undefined || located.longitude !== undefined;
    if (inDegrees || isMissing(located.x) || isMissing(located.y)) yield [located, field];
  }
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof item !== 'object' || !item || PLACELESS.has(key)) continue;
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
  if (projection) settle(domain, metresAbout({ x: [west, east], y: latitude }, projection.toMetres));
  return undefined;
}

function settle<T>(located: Located<T>, metres: Pick<Located<T>, 'x' | 'y'>): void {
  Object.assign(located, metres);
  delete located.latitude;
  delete located.longitude;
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
    for (const [otherEast, otherNorth, how, remedy] of ['sources', 'receivers', 'sweep'].includes(String(field[0]))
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
  const toGrid = degreesNear(map, model.domain, (longitude[0] + longitude[1]) / 2);
  // Uneven rows are for the rules to report.
  const metres = heights?.every((row) => row.length === heights[0].length)
    ? regrid({ x: longitude, y: latitude, heights }, { ...map, toGrid }, model.domain)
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
