import type { Model } from '../model/schema.ts';
import { BRICK_SHEETS } from './brick.ts';
import { elementMap, MAP_LENGTH, nodalJacobians } from './element-map.ts';
import type { MeshGrid } from './grid.ts';
import { Lattice } from './lattice.ts';

/** A brick is sound if its Jacobian is nowhere under this share of its mean. On level ground the least is a half. */
const LEAST_JACOBIAN = 0.1;

const ENDS_AND_MIDDLE = Float64Array.of(-1, 0, 1);
const [values, cellMap] = [new Float64Array(27), new Float64Array(MAP_LENGTH)];

/**
 * A trilinear element's Jacobian is quadratic along each axis, so 27 values fix it. Its coefficients in Bernstein's
 * basis bound it from below throughout the element, and their mean is its own.
 */
function jacobianBound(map: Float64Array): { least: number; mean: number } {
  nodalJacobians(map, ENDS_AND_MIDDLE, values);
  for (const step of [1, 3, 9]) {
    for (let at = 0; at < 27; at++) {
      if (Math.floor(at / step) % 3 === 1) values[at] = 2 * values[at] - (values[at - step] + values[at + step]) / 2;
    }
  }
  let [least, total] = [Infinity, 0];
  for (const value of values) [least, total] = [Math.min(least, value), total + value];
  return { least, mean: total / 27 };
}

function isFolded(lattice: Lattice, lowest: number): boolean {
  for (const cell of lattice.bricks(lowest)) {
    const { least, mean } = jacobianBound(elementMap(lattice.alone(cell), 0, cellMap));
    if (!(least > LEAST_JACOBIAN * mean && mean > 0)) return true;
  }
  return false;
}

/** The grid with one doubling a sheet deeper in its layer, or without it if there is no such sheet. */
function lowered(grid: MeshGrid, lowest: number): MeshGrid {
  const { levels, doublings } = grid;
  const others = doublings.filter((k) => k !== lowest);
  const under = lowest > grid.margins.under.length ? levels[lowest - 1] : undefined;
  if (under?.layer !== levels[lowest].layer || others.includes(lowest - BRICK_SHEETS)) {
    return { ...grid, doublings: others };
  }
  const sheet = under.share - levels[lowest].share;
  const shareAt = (k: number): number => (levels[k].layer === under.layer ? levels[k].share : 0);
  return {
    ...grid,
    levels: levels.map((level, k) =>
      k >= lowest && k < lowest + BRICK_SHEETS ? { ...level, share: shareAt(k + 1) + sheet } : level,
    ),
    doublings: doublings.map((k) => (k === lowest ? k - 1 : k)),
  };
}

/**
 * Lowers each doubling until rough ground folds none of its elements, or drops it. No other element can fold: its
 * upright edges all have some length.
 */
export function mendBricks(model: Model, given: MeshGrid): MeshGrid {
  let grid = given;
  for (;;) {
    const lattice = new Lattice(model, grid);
    const folded = grid.doublings.findLast((lowest) => isFolded(lattice, lowest));
    if (folded === undefined) return grid;
    grid = lowered(grid, folded);
  }
}
