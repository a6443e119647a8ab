import proj4 from 'proj4';
import type { Model } from './schema.ts';
import { isUtmZone, type Projection, utmProjection } from './utm.ts';

type Placed = Pick<Model, 'domain'>;

/** The turn of `longitude` that lies within 180° of `centre`. */
export function longitudeNear(longitude: number, centre: number): number {
  return longitude - 360 * Math.round((longitude - centre) / 360);
}

/** Transverse Mercator, true to scale along the origin's meridian. */
function localProjection({ latitude, longitude }: { latitude: number; longitude: number }): Projection {
  const converter = proj4('WGS84', `+proj=tmerc +lat_0=${latitude.toFixed(12)} +lon_0=0 +k=1 +datum=WGS84`);
  return {
    toMetres: (east, north) => converter.forward<[number, number]>([longitudeNear(east - longitude, 0), north]),
    toDegrees(x, y) {
      const [east, north] = converter.inverse<[number, number]>([x, y]);
      return [longitudeNear(east + longitude, 0), north];
    },
  };
}

const projections = new WeakMap<Model['domain'], Projection>();

/** The map of a model that says where on Earth it lies. */
export function projectionOf({ domain }: Placed): Projection | undefined {
  const { origin, utmZone = 0 } = domain;
  if (!origin && !isUtmZone(utmZone)) return undefined;
  const projection = projections.get(domain) ?? (origin ? localProjection(origin) : utmProjection(utmZone));
  projections.set(domain, projection);
  return projection;
}

/** A place in degrees, with the longitude from −180 to 180, if the model says where on Earth it lies. */
export function degreesAt(model: Placed, x: number, y: number): { latitude: number; longitude: number } | undefined {
  const degrees = projectionOf(model)?.toDegrees(x, y);
  return degrees && { latitude: degrees[1], longitude: degrees[0] };
}

const NUDGE_DEGREES = 1e-4;

/** The direction of the model's north at a place, in degrees clockwise from the y axis. Add it to an azimuth. */
export function northAt(model: Placed, x: number, y: number): number {
  const { origin, north = origin ? 'geographic' : 'grid' } = model.domain;
  const projection = projectionOf(model);
  if (!projection || north === 'grid') return 0;
  const [longitude, latitude] = projection.toDegrees(x, y);
  const from = projection.toMetres(longitude, Math.max(latitude - NUDGE_DEGREES, -90));
  const to = projection.toMetres(longitude, Math.min(latitude + NUDGE_DEGREES, 90));
  return (Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI;
}

const LATTICE_CELLS = 64;

type Area = Readonly<Record<'x' | 'y', readonly number[]>>;

/** From one pair of map coordinates to another. */
export type Mapping = (east: number, north: number) => [number, number];

/** The inverse projection, with the turn of longitude nearest to `centre` and no jump within the area. */
export function degreesNear(projection: Projection, { x, y }: Area, centre: number): Mapping {
  const middle = longitudeNear(projection.toDegrees((x[0] + x[1]) / 2, (y[0] + y[1]) / 2)[0], centre);
  return (east, north) => {
    const [longitude, latitude] = projection.toDegrees(east, north);
    return [longitudeNear(longitude, middle), latitude];
  };
}

/** A mapping over a rectangle, interpolated in a table for use at millions of points. Across 500 km it is good to a few metres. */
export function tabulated(mapping: Mapping, area: Area): Mapping {
  const [[west, east], [south, north], side] = [area.x, area.y, LATTICE_CELLS + 1];
  const [dx, dy] = [(east - west) / LATTICE_CELLS, (north - south) / LATTICE_CELLS];
  const [firsts, seconds] = [new Float64Array(side * side), new Float64Array(side * side)];
  for (let node = 0; node < side * side; node++) {
    [firsts[node], seconds[node]] = mapping(west + (node % side) * dx, south + Math.floor(node / side) * dy);
  }
  const cellOf = (place: number): number => Math.min(Math.max(Math.floor(place), 0), LATTICE_CELLS - 1);
  const blend = (table: Float64Array, node: number, s: number, t: number): number =>
    (table[node] * (1 - s) + table[node + 1] * s) * (1 - t) +
    (table[node + side] * (1 - s) + table[node + side + 1] * s) * t;
  return (x, y) => {
    const across = (x - west) / dx;
    const along = (y - south) / dy;
    const i = cellOf(across);
    const j = cellOf(along);
    return [blend(firsts, i + side * j, across - i, along - j), blend(seconds, i + side * j, across - i, along - j)];
  };
}
