import type { MeshLocator } from '../mesh/locate.ts';
import { isFluidElement, type Mesh, type MeshLocation } from '../mesh/mesh.ts';
import { isFluid } from '../model/material.ts';
import { evenlySpaced } from '../model/surface.ts';
import type { SamplePoints } from './executor.ts';
import type { MapGrid, VolumeGrid } from './views.ts';

/** The top of the solid, which under water is the sea floor. A column that is all water gives its surface. */
export function groundLocation(mesh: Mesh, locator: MeshLocator, x: number, y: number): MeshLocation | undefined {
  const z = locator.groundHeight(x, y);
  const found = z === undefined ? [] : locator.find([x, y, z]);
  return found.find(({ element }) => !isFluid(mesh.materials[mesh.materialOf[element]])) ?? found.at(0);
}

/** Likewise, but under a fluid layer too, and none where there is no solid. */
export function solidTop(mesh: Mesh, locator: MeshLocator, x: number, y: number): MeshLocation | undefined {
  const z = locator.solidHeight(x, y);
  return z === undefined ? undefined : locator.find([x, y, z]).find(({ element }) => !isFluidElement(mesh, element));
}

export function surfacePoints(mesh: Mesh, locator: MeshLocator, grid: MapGrid): SamplePoints {
  return packGrid(
    [...grid.size, 1],
    columnsOf(grid).map(([x, y]) => groundLocation(mesh, locator, x, y)),
  );
}

/** Points in the air are lowered to the top of the mesh, be that ground or water. */
export function volumePoints(locator: MeshLocator, grid: VolumeGrid): SamplePoints {
  const columns = columnsOf(grid);
  const tops = columns.map(([x, y]) => locator.surfaceHeight(x, y));
  const locations = evenlySpaced(grid.z, grid.size[2]).flatMap((z) =>
    columns.map(([x, y], column) => {
      const top = tops[column];
      return top === undefined ? undefined : locator.find([x, y, Math.min(z, top)]).at(0);
    }),
  );
  return packGrid(grid.size, locations);
}

/** x and y of each point of a grid's map, row by row. */
export function columnsOf({ x, y, size }: MapGrid | VolumeGrid): [number, number][] {
  const easts = evenlySpaced(x, size[0]);
  return evenlySpaced(y, size[1]).flatMap((north) => easts.map((east): [number, number] => [east, north]));
}

/** A point with no mesh, in a cavity or past a ragged edge, repeats the nearest that has one. */
function packGrid(size: readonly number[], locations: (MeshLocation | undefined)[]): SamplePoints {
  const strides = [1, size[0], size[0] * size[1]];
  const queue = locations.includes(undefined) ? [...locations.keys()].filter((point) => locations[point]) : [];
  for (const point of queue) {
    strides.forEach((stride, axis) => {
      const index = Math.floor(point / stride) % size[axis];
      for (const step of [-1, 1]) {
        if (index + step < 0 || index + step === size[axis] || locations[point + step * stride]) continue;
        locations[point + step * stride] = locations[point];
        queue.push(point + step * stride);
      }
    });
  }
  const references = new Float32Array(3 * locations.length);
  locations.forEach((location, point) => references.set(location?.reference ?? [], 3 * point));
  return { elements: Uint32Array.from(locations, (location) => location?.element ?? 0), references };
}
