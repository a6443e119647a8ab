import { type ElementForm, pointsOf } from '../krylov/element-form.ts';
import type { MeshLocation } from '../mesh/mesh.ts';
import type { Problem } from '../model/input-error.ts';
import { isFluid } from '../model/material.ts';
import { expandReceivers } from '../model/receivers.ts';
import type { Model, Position } from '../model/schema.ts';
import type { Station } from '../model/traces.ts';
import { dot, type Vec3 } from '../model/vector.ts';
import { countOf } from '../model/wording.ts';
import { shapeValues } from '../solver/interpolation.ts';
import { mapOrRefuse, type Places } from '../solver/places.ts';
import { columnsOf, solidTop } from '../solver/view-points.ts';
import type { MapGrid } from '../solver/views.ts';

/** A place where the solid's motion is read. */
export interface Site {
  /** None where a map has no solid ground. */
  readonly location?: MeshLocation;
  /** East, north and up, along the model's axes. */
  readonly compass: readonly Vec3[];
}

export interface Sites {
  readonly stations: readonly Station[];
  readonly grid: MapGrid;
  /** The stations, and then the grid's points. */
  readonly all: readonly Site[];
  readonly warnings: readonly Problem[];
}

/** A grid over the domain with square cells, and about so many points. */
export function mapGridOf({ domain: { x, y } }: Model, points: number): MapGrid {
  const spacing = Math.sqrt(((x[1] - x[0]) * (y[1] - y[0])) / points);
  const countAlong = ([low, high]: readonly number[]): number =>
    Math.min(2 * Math.ceil((high - low) / spacing / 2), 2048) + 1;
  return { x, y, size: [countAlong(x), countAlong(y)] };
}

export function siteOnTop(places: Places, x: number, y: number): Site {
  return { location: solidTop(places.mesh, places.locator, x, y), compass: places.compass([x, y, 0]) };
}

/** Stations in water are left out, since neither question is asked of it. `mayBeSolid` spares a search for some. */
export function placeSites(places: Places, grid: MapGrid, mayBeSolid: (at: Position) => boolean = () => true): Sites {
  const receivers = expandReceivers(places.model);
  const found = mapOrRefuse(
    receivers.filter(({ at }) => mayBeSolid(at)),
    (receiver) => ({ ...receiver, spot: places.find(receiver.at, receiver.field, 'solid') }),
  ).filter(({ spot }) => !isFluid(spot.material));
  const onMap = columnsOf(grid).map(([x, y]) => siteOnTop(places, x, y));
  const leftOut = receivers.length - found.length;
  const inWater: Problem = {
    field: ['receivers'],
    message: `${countOf(leftOut, 'station')} in water ${leftOut === 1 ? 'is' : 'are'} left out.`,
    remedy: 'Put stations on the sea floor or in the ground.',
  };
  return {
    stations: found.map(({ network, name, spot, cable }) => ({
      network,
      name,
      position: spot.position,
      ...(cable && { cable }),
    })),
    grid,
    all: [
      ...found.map(({ spot }) => ({ location: spot.locations[0], compass: places.compass(spot.position) })),
      ...onMap,
    ],
    warnings: leftOut > 0 ? [inWater] : [],
  };
}

/** From the model's axes to east, north and up. NaN where there is no solid ground. */
export function turnedAt({ location, compass }: Site, motion: Vec3): Vec3 {
  return location ? [dot(compass[0], motion), dot(compass[1], motion), dot(compass[2], motion)] : [NaN, NaN, NaN];
}

/** East, north and up of a field at a site. */
export function readAt(site: Site, form: Omit<ElementForm, 'terms'>, field: Float64Array): Vec3 {
  const { element = 0, reference = [0, 0, 0] } = site.location ?? {};
  const [points, shapes] = [pointsOf(form, element), shapeValues(form.basis, reference)];
  const motion: [number, number, number] = [0, 0, 0];
  for (let node = 0; node < points.length; node++) {
    for (let axis = 0; shapes[node] && axis < 3; axis++) motion[axis] += shapes[node] * field[3 * points[node] + axis];
  }
  return turnedAt(site, motion);
}
