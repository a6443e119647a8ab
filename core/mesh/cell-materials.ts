import { groundMaterials, materialField } from '../model/ground-materials.ts';
import { isFluid, type MaterialField } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import { BRICK_SHEETS, type Node } from './brick.ts';
import type { MeshGrid } from './grid.ts';
import type { Cell, Lattice } from './lattice.ts';
import { sideColumns } from './margins.ts';
import { SEA } from './outline.ts';

/** A mesh's materials: the layers', the regions', the ground's as a whole, and then the sea's. */
export interface Palette {
  readonly materials: readonly MaterialField[];
  readonly sea: number | undefined;
  indexOf(cell: Cell): number;
}

/** The number by which regions count each sheet that a cell may be anchored on: from 1 at the floor, a brick as two. */
function rowsOf({ levels, margins, doublings }: MeshGrid): number[] {
  const [first, last] = [margins.under.length, levels.length - 2 - margins.over.length];
  return levels.map((_, level) => {
    const sheet = Math.min(Math.max(level, first), last);
    const halved = doublings.reduce((sum, lowest) => sum + Math.min(Math.max(sheet - lowest, 0), BRICK_SHEETS), 0);
    return sheet - first + 1 - Math.ceil(halved / 2);
  });
}

/** The index of the last region that holds a cell's anchor, or −1. The sponge repeats the domain's edge. */
function regionFinder({ model, grid }: Lattice): (cell: Cell) => number {
  const regions = model.mesh?.regions ?? [];
  if (regions.length === 0) return () => -1;
  const rows = rowsOf(grid);
  const holds = ([first, last]: readonly number[], index: number): boolean => first <= index && index <= last;
  return ({ anchor }) => {
    const row = rows[anchor[2]];
    const doubled = model.mesh?.doublings?.filter((k) => k > row) ?? [];
    const stride = 2 ** doubled.length;
    // Four of our bricks make one of SPECFEM3D's, which is of one material.
    const span = doubled.includes(row + 1) ? 2 * stride : stride;
    const [i, j] = grid.columns.map((count, axis) => {
      const column = Math.min(Math.max(anchor[axis] - sideColumns(grid.margins), 0), count - 1);
      return column - (column % span) + 1;
    });
    return regions.findLastIndex(({ x, y, z }) => holds(x, i) && holds(y, j) && holds(z, row));
  };
}

/** The layer at the centre of a cell, and whether all its corners lie in that layer too. */
function layerAround(lattice: Lattice, { corners }: Cell): { layer: number; isWhole: boolean } {
  const { levels, fits } = lattice.grid;
  const places = corners.map(([i, j, k]) => {
    const pillar = lattice.pillar(i, j);
    return { interfaces: pillar.interfaces, z: pillar.heightOf({ ...levels[k], offset: 0 }) };
  });
  const overBase = (layer: number): number =>
    places.reduce((sum, { interfaces, z }) => sum + z - interfaces[layer + 1], 0);
  let layer = 0;
  while (layer < fits.length - 1 && overBase(layer) <= 0) layer++;
  return { layer, isWhole: places.every(({ interfaces, z }) => z <= interfaces[layer] && z >= interfaces[layer + 1]) };
}

/** Those of the palette, which need no grid. */
export function paletteMaterials(model: Model): MaterialField[] {
  const { layers, anywhere, sea } = groundMaterials(model);
  const regions = (model.mesh?.regions ?? []).map((region) => materialField(model, region));
  return [...layers, ...regions, anywhere, ...(sea ? [sea] : [])];
}

export function paletteOf(lattice: Lattice): Palette {
  const { model, grid } = lattice;
  const materials = paletteMaterials(model);
  const mixed = model.layers.length + (model.mesh?.regions?.length ?? 0);
  const regionOf = regionFinder(lattice);
  const follows = (node: Node): boolean => lattice.pillar(node[0], node[1]).follows;
  return {
    materials,
    sea: materials.length > mixed + 1 ? mixed + 1 : undefined,
    indexOf(cell) {
      const { layer } = grid.levels[cell.anchor[2]];
      if (layer === SEA) return mixed + 1;
      const region = regionOf(cell);
      if (region >= 0) return model.layers.length + region;
      if (cell.corners.every(follows)) return layer;
      // An element is all fluid or all solid, so a fluid layer that the mesh cannot follow ends in steps.
      const around = layerAround(lattice, cell);
      return around.isWhole || isFluid(materials[around.layer]) ? around.layer : mixed;
    },
  };
}
