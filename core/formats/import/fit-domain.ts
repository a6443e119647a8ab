import { longitudeNear, projectionOf } from '../../model/geography.ts';
import { InputError } from '../../model/input-error.ts';
import { resolveDomain } from '../../model/resolve-places.ts';
import type { Model, ModelFiles } from '../../model/schema.ts';
import { domain as domainSchema, surfaceFile } from '../../model/schema/ground.ts';
import { figure } from '../../model/wording.ts';
import { rasterIn } from '../grids/grid-file.ts';
import { placeRaster } from '../grids/place-raster.ts';
import { type Fields, fieldsOf, itemsOf } from '../raw-model.ts';
import { type NeededPlace, neededPlaces, placesWithin } from './model-places.ts';
import { extremes } from './preview-parts.ts';

type Domain = Model['domain'];
type Degrees = NonNullable<Domain['origin']>;

/** Waves that graze an absorbing side are absorbed badly, so everything is kept this share of the size away from one. */
const MARGIN = 0.15;
const LEAST_SIZE = 1000;
const METRES_PER_DEGREE = 111_200;
/** A map is kept while what it must hold lies this near its middle. */
const NEAR_METRES = 300_000;
const WIDEST_DEGREES = 30;
/** Nearer a pole than this, a range of longitude makes a poor rectangle. */
const POLAR_DEGREES = 75;

/** The domain of a model's data in metres, if it makes sense. */
export function resolvedDomain(given: unknown): Domain | undefined {
  const { data } = domainSchema.safeParse(given);
  return data && !resolveDomain(data) ? data : undefined;
}

/** Outwards, to a round share of `size`. */
function roundedRange([low, high]: readonly number[], size: number): [number, number] {
  const step = 10 ** Math.floor(Math.log10(size / 20));
  return [
    Number((step * Math.floor(low / step)).toPrecision(12)),
    Number((step * Math.ceil(high / step)).toPrecision(12)),
  ];
}

function spanOf(places: readonly Degrees[]): Record<keyof Degrees, [number, number]> {
  const longitude = extremes(
    places.map((place) => longitudeNear(place.longitude, longitudeNear(places[0].longitude, 0))),
  );
  const latitude = extremes(places.map((place) => place.latitude));
  if (Math.max(longitude[1] - longitude[0], latitude[1] - latitude[0]) <= WIDEST_DEGREES)
    return { latitude, longitude };
  throw new InputError({
    field: ['domain'],
    message: `The sources and stations span latitude ${latitude.map(figure).join(' to ')} and longitude ${longitude.map(figure).join(' to ')}, more than a flat domain can hold.`,
    remedy:
      'See whether a file has the two swapped. If not, give the domain yourself; stations outside it are then left out.',
  });
}

/** How far down the layers and the surfaces in files reach, under a domain. */
function deepestGround({ terrain, layers, bodies }: Fields, files: ModelFiles, domain: Domain | undefined): number {
  const depthOf = (surface: unknown): number => {
    const { data: entry } = surfaceFile.safeParse(surface);
    const bytes = entry && files.get(entry.file);
    if (!bytes || !domain) return typeof surface === 'number' ? -surface : 0;
    try {
      return -extremes(
        placeRaster(rasterIn(bytes, entry.file, [], entry.variable), entry, domain).grid.heights.flat(),
      )[0];
    } catch (error) {
      // Reading the model reports it.
      if (error instanceof InputError) return 0;
      throw error;
    }
  };
  const base = itemsOf(layers)
    .map(fieldsOf)
    .reduce(
      (top, { thickness, bottom }) => Math.max(top + (Number(thickness) || 0), depthOf(bottom)),
      Math.max(depthOf(terrain), 0),
    );
  return Math.max(base, ...itemsOf(bodies).map((body) => depthOf(fieldsOf(fieldsOf(body).basin).bottom)));
}

/** Gives a domain the depth that its size, its deepest point and the model's ground ask for. */
export function withDepth(area: Fields, deepest: number, data: Fields, files: ModelFiles): Fields {
  const domain = resolvedDomain({ ...area, depth: 1 });
  const size = domain ? Math.max(domain.x[1] - domain.x[0], domain.y[1] - domain.y[0]) : 0;
  const depth = Math.max(size / 4, 1.5 * deepest, 1.25 * deepestGround(data, files, domain));
  return { ...area, depth: roundedRange([0, depth], 2 * depth)[1] };
}

/**
 * A domain about all of a model's sources and receivers. It is in degrees if they all are. Where anything is in metres,
 * those keep their place on the Earth.
 */
export function fitDomain(
  data: Fields,
  files: ModelFiles,
  places: readonly NeededPlace[] = neededPlaces(data, files),
): Fields {
  if (places.length === 0)
    throw new InputError({
      field: ['domain'],
      message: 'There is no source or receiver to fit the domain to.',
      remedy: 'Add some.',
    });
  const [given, old] = [fieldsOf(data.domain), resolvedDomain(data.domain)];
  const inDegrees = places.filter((place) => 'latitude' in place);
  const span = inDegrees.length > 0 ? spanOf(inDegrees) : undefined;
  const middle = span && {
    latitude: Number(((span.latitude[0] + span.latitude[1]) / 2).toFixed(4)),
    longitude: Number(longitudeNear((span.longitude[0] + span.longitude[1]) / 2, 0).toFixed(4)),
  };
  const hasMetres = [...places, ...placesWithin([data.terrain, data.layers, data.bodies])].some(
    (place) => 'x' in place,
  );
  const oldMap = old && projectionOf({ domain: old });
  const isNear =
    !middle ||
    (!!old &&
      Math.hypot(
        ...(oldMap?.toMetres(middle.longitude, middle.latitude) ?? [NaN, NaN]).map(
          (value, axis) => value - [old.x, old.y][axis][0],
        ),
      ) < NEAR_METRES);
  const keepsMap = isNear && (hasMetres || !!(given.origin ?? given.utmZone));
  const anchor = keepsMap
    ? { ...(old?.origin && { origin: old.origin }), ...(old?.utmZone && { utmZone: old.utmZone }) }
    : { origin: middle };
  const map = projectionOf({ domain: { x: [0, 1], y: [0, 1], depth: 1, ...anchor } });
  const points = places.map((place) =>
    'x' in place ? [place.x, place.y] : (map?.toMetres(place.longitude, place.latitude) ?? [0, 0]),
  );
  const [x, y] = [0, 1].map((axis) =>
    extremes(points.flatMap((point, n) => [-1, 1].map((side) => point[axis] + side * (places[n].reach ?? 0)))),
  );
  const deepest = extremes(places.map(({ depth }) => depth))[1];
  const size = Math.max(x[1] - x[0], y[1] - y[0], 2 * deepest) || LEAST_SIZE;
  const widened = ([low, high]: readonly number[], unit: number): number[] => {
    const margin = Math.max(MARGIN * size, deepest / 2) / unit;
    return roundedRange([low - margin, high + margin], size / unit);
  };
  const area =
    span && middle && !keepsMap && !hasMetres && Math.abs(middle.latitude) < POLAR_DEGREES
      ? {
          latitude: widened(span.latitude, METRES_PER_DEGREE),
          longitude: widened(span.longitude, METRES_PER_DEGREE * Math.cos((middle.latitude * Math.PI) / 180)),
        }
      : { x: widened(x, 1), y: widened(y, 1), ...anchor };
  return withDepth({ ...area, ...(given.north !== undefined && { north: given.north }) }, deepest, data, files);
}
