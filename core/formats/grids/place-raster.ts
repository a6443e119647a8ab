import { unplacedDegrees } from '../../model/rules/common.ts';
import { degreesNear, projectionOf } from '../../model/geography.ts';
import { InputError, refuseAt } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { type Area, type GridMap, imageOf, regrid } from '../../model/regrid.ts';
import type { HeightGrid, Model, Surface } from '../../model/schema.ts';
import { between } from '../../model/surface.ts';
import { namedProjection, type Projection, utmProjection } from '../../model/utm.ts';
import { figure } from '../../model/wording.ts';
import type { Coordinates } from '../file-places.ts';
import { fillGaps } from './fill-gaps.ts';
import type { Cells, Raster } from './raster.ts';

type Domain = Model['domain'];
export type SurfaceFile = Extract<Surface, { file: string }>;

export interface PlacedRaster {
  readonly grid: HeightGrid;
  readonly notes: readonly string[];
}

/** Unless it is stated, a file is in degrees if the domain is on the Earth and its numbers could be degrees. */
export function likelyCoordinates({ x, y }: Record<'x' | 'y', ArrayLike<number>>, onEarth: boolean): Coordinates {
  const within = (values: ArrayLike<number>, limit: number): boolean =>
    Math.max(Math.abs(values[0]), Math.abs(values[values.length - 1])) <= limit;
  return onEarth && within(x, 360) && within(y, 90) ? 'degrees' : 'metres';
}

/** From degrees to a raster's own coordinates. Undefined for metres that are simply the domain's. */
export function systemOf(
  raster: Raster,
  { coordinates, utmZone }: Partial<SurfaceFile>,
  onEarth: boolean,
): Projection | 'degrees' | undefined {
  if (utmZone) return utmProjection(utmZone);
  if ((coordinates ?? raster.coordinates ?? likelyCoordinates(raster, onEarth)) === 'degrees') return 'degrees';
  if (coordinates || !raster.system) return undefined;
  try {
    const projection = namedProjection(raster.system);
    if (projection.toDegrees(raster.x[0], raster.y[0]).every(Number.isFinite)) return projection;
  } catch {
    // Refused below, as is a projection that gives no place.
  }
  return refuseAt(
    undefined,
    'Its projection is not known.',
    'Save it in EPSG:4326, or add coordinates: metres if they are the domain’s.',
  );
}

function mapOf(raster: Raster, entry: SurfaceFile, domain: Domain): GridMap | undefined {
  const map = projectionOf({ domain });
  const own = systemOf(raster, entry, !!map);
  if (!map && (own === 'degrees' || entry.utmZone)) throw new InputError(unplacedDegrees([]));
  if (!map || !own) return undefined;
  if (own === 'degrees')
    return { toMetres: map.toMetres, toGrid: degreesNear(map, domain, (raster.x[0] + raster.x[1]) / 2) };
  const toGrid: GridMap['toGrid'] = (x, y) => own.toMetres(...map.toDegrees(x, y));
  const isSame = domain.x.every((x) =>
    domain.y.every((y) => toGrid(x, y).every((value, axis) => Math.abs(value - [x, y][axis]) < 0.01)),
  );
  return isSame ? undefined : { toGrid, toMetres: (east, north) => map.toMetres(...own.toDegrees(east, north)) };
}

/** The cells under an area, averaged in square blocks if they are too many. A grid round the globe has no seam. */
function cellsUnder(raster: Raster, area: Area, inDegrees: boolean): (Cells & { block: number }) | undefined {
  const [dx, dy] = [
    (raster.x[1] - raster.x[0]) / (raster.columns - 1),
    (raster.y[1] - raster.y[0]) / (raster.rows - 1),
  ];
  const period = inDegrees && (raster.columns + 0.5) * dx > 360 ? Math.round(360 / dx) : 0;
  const [west, east] = area.x.map((x, end) => (end ? Math.ceil : Math.floor)((x - raster.x[0]) / dx));
  const [south, north] = area.y.map((y, end) => (end ? Math.ceil : Math.floor)((y - raster.y[0]) / dy));
  const [i0, i1] = period ? [west, east] : [Math.max(west, 0), Math.min(east, raster.columns - 1)];
  const [j0, j1] = [Math.max(south, 0), Math.min(north, raster.rows - 1)];
  if (!(i0 < i1 && j0 < j1)) return undefined;
  const block = Math.ceil(Math.sqrt(((i1 - i0 + 1) * (j1 - j0 + 1)) / LIMITS.gridHeights));
  const [columns, rows] = [i1 - i0 + 1, j1 - j0 + 1].map((count) => Math.max(Math.floor(count / block), 2));
  const values = new Float64Array(columns * rows).map((_, node) => {
    let [sum, known] = [0, 0];
    for (let n = 0; n < block * block; n++) {
      const i = Math.min(i0 + block * (node % columns) + (n % block), i1);
      const j = Math.min(j0 + block * Math.floor(node / columns) + Math.floor(n / block), j1);
      const value = raster.values[j * raster.columns + (period ? ((i % period) + period) % period : i)];
      if (!Number.isFinite(value)) continue;
      sum += value;
      known++;
    }
    return sum / known;
  });
  const span = ([first, last]: readonly number[], all: number, from: number, count: number): [number, number] => {
    const at = (index: number): number => between(first, last, (from + (block - 1) / 2 + block * index) / (all - 1));
    return [at(0), at(count - 1)];
  };
  return {
    x: span(raster.x, raster.columns, i0, columns),
    y: span(raster.y, raster.rows, j0, rows),
    columns,
    rows,
    values,
    block,
  };
}

function refuseOutside(raster: Raster, needed: Area, map: GridMap | undefined): never {
  const text = ({ x, y }: Area): string => `${x.map(figure).join(' to ')} east and ${y.map(figure).join(' to ')} north`;
  const remedy = `Fit the domain to it, or see whether its axes are swapped.${map ? '' : ' If it is in UTM metres or degrees, give it its utmZone or coordinates.'}`;
  return refuseAt(
    undefined,
    `The grid covers ${text(raster)}, and lies outside the domain, which is at ${text(needed)}.`,
    remedy,
  );
}

function place(raster: Raster, entry: SurfaceFile, domain: Domain): PlacedRaster {
  const map = mapOf(raster, entry, domain);
  const needed = map ? imageOf(domain, map.toGrid) : domain;
  const cells =
    cellsUnder(raster, needed, !!map && systemOf(raster, entry, true) === 'degrees') ??
    refuseOutside(raster, needed, map);
  const { x, y, columns, rows, block } = cells;
  const scale = entry.scale ?? raster.scale ?? 1;
  const gaps = cells.values.filter(Number.isNaN).length;
  const values = cells.values.map((value) => (Number.isNaN(value) ? (entry.fill ?? NaN) : value * scale));
  fillGaps(values, [columns, rows]);
  if (Number.isNaN(values[0]))
    refuseAt(undefined, 'The grid has no data under the domain.', 'Move the domain, or give fill.');
  const own = {
    x,
    y,
    heights: Array.from({ length: rows }, (_, row) => [...values.subarray(row * columns, (row + 1) * columns)]),
  };
  const filling =
    entry.fill === undefined ? 'take the heights of their neighbours' : `are set to ${figure(entry.fill)} m`;
  return {
    grid: map ? (regrid(own, map, domain) ?? refuseOutside(raster, needed, map)) : own,
    notes: [
      ...raster.notes,
      ...(block > 1
        ? [`Too many cells lie under the domain, so they are averaged in blocks of ${block} × ${block}.`]
        : []),
      ...(gaps > 0
        ? [`${figure(gaps)} of the ${figure(values.length)} cells under the domain have no data, and ${filling}.`]
        : []),
    ],
  };
}

const MOST_REMEMBERED = 4;
const placed = new WeakMap<Raster, Map<string, PlacedRaster>>();

/** The part of a raster under a domain, as z over the domain's own metres, without gaps. */
export function placeRaster(raster: Raster, entry: SurfaceFile, domain: Domain): PlacedRaster {
  const key = JSON.stringify([entry, domain]);
  const known = placed.get(raster) ?? new Map<string, PlacedRaster>();
  const result = known.get(key) ?? place(raster, entry, domain);
  placed.set(raster, new Map([...known.set(key, result)].slice(-MOST_REMEMBERED)));
  return result;
}
