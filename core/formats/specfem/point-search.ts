import { cross, dot, subtract, type Vec3 } from '../../model/vector.ts';
import { around, GLL_POINTS, type Cell, type DeckGrid } from './deck-grid.ts';
import type { Range } from './mesh-par-file.ts';
import { SearchTree } from './search-tree.ts';

/** SPECFEM3D holds reference coordinates within this. */
export const REACH = 1.01;

export interface Found {
  readonly cell: Cell;
  readonly reference: Vec3;
  /** The squared distance from there to the point that was looked for. */
  readonly miss: number;
}

/** Round the bottom face and then the top one. The order of a sum decides its last bit, and so a tie on a face. */
const CORNERS = [-1, 1].flatMap((zeta): Vec3[] => [
  [-1, -1, zeta],
  [1, -1, zeta],
  [1, 1, zeta],
  [-1, 1, zeta],
]);

const perAxis = <Value>(make: (axis: number) => Value): [Value, Value, Value] => [make(0), make(1), make(2)];

/** The trilinear map at a reference point or, if an axis is given, its slope along that axis. */
function blend(corners: readonly Vec3[], reference: Vec3, slopeAxis?: number): Vec3 {
  const sum: [number, number, number] = [0, 0, 0];
  CORNERS.forEach((signs, corner) => {
    let weight = 1 / 8;
    for (let axis = 0; axis < 3; axis++) weight *= axis === slopeAxis ? signs[axis] : 1 + signs[axis] * reference[axis];
    for (let axis = 0; axis < 3; axis++) sum[axis] += weight * corners[corner][axis];
  });
  return sum;
}

function newtonStep(corners: readonly Vec3[], reference: Vec3, error: Vec3): Vec3 {
  const slopes = perAxis((axis) => blend(corners, reference, axis));
  const rows = perAxis((row) => perAxis((axis) => slopes[axis][row]));
  const cofactors = perAxis((row) => cross(rows[(row + 1) % 3], rows[(row + 2) % 3]));
  const determinant = dot(rows[0], cofactors[0]);
  const inverse = perAxis((axis) => perAxis((row) => cofactors[row][axis] / determinant));
  return perAxis((axis) => dot(inverse[axis], error));
}

const isWithin = ({ reference }: Found): boolean => reference.every((value) => Math.abs(value) <= 1);

function isBetter(next: Found, best: Found): boolean {
  if (next.miss < 1e-10 && isWithin(next) && !isWithin(best)) return true;
  return next.miss < best.miss && (best.miss - next.miss >= 1e-15 || isWithin(next) || !isWithin(best));
}

/**
 * Finds a point as SPECFEM3D does, in the mesh rounded to single precision. That decides which element has a point on
 * a face, and it moves some points over sloping ground, where the search stops in the column next to the right one.
 */
export class PointSearch {
  private readonly grid: DeckGrid;
  private readonly tree: SearchTree;

  constructor(grid: DeckGrid, slices: Range) {
    this.grid = grid;
    this.tree = new SearchTree(grid, slices);
  }

  find(target: Vec3): Found {
    const { cell, slice } = this.tree.nearestElement(target);
    const start = this.nearestNode(cell, target);
    let best = this.invert(cell, start, target);
    const isInside = best.reference.every((value) => Math.abs(value) < 1);
    if (isInside || (best.reference[2] > 1 && this.isOuter(cell, start))) return best;

    for (let round = 0; round < 3; round++) {
      const from = best;
      for (const neighbour of this.neighboursNear(from.cell, slice, target)) {
        const next = this.invert(neighbour, this.nearestNode(neighbour, target), target);
        if (isBetter(next, best)) best = next;
      }
      if (best === from || isWithin(best)) break;
    }
    return best;
  }

  /** Only an element that reaches the target, or else the one nearest to it, can do better. */
  private neighboursNear(cell: Cell, slice: readonly Range[], target: Vec3): Cell[] {
    const { grid } = this;
    const home = grid.cellAt(target, Math.fround);
    const [columns, rows, sheets] = home.map((index, axis) => around(index, slice[axis]));
    const reaches = (other: Cell): boolean =>
      grid.reference(other, target, 2, Math.fround).every((at, axis) => other[axis] === home[axis] || at ** 2 < 1.1);
    return sheets
      .flatMap((k) => rows.flatMap((j) => columns.map((i): Cell => [i, j, k])))
      .filter((other) => other.join() !== cell.join() && reaches(other));
  }

  private isOuter(cell: Cell, node: Vec3): boolean {
    return node.some((at, axis) => Math.abs(at) === 1 && cell[axis] === (at < 0 ? 0 : this.grid.counts[axis] - 1));
  }

  private nearestNode(cell: Cell, target: Vec3): Vec3 {
    let nearest = { node: target, miss: Infinity };
    for (const { reference, squaredDistance } of this.grid.nodesOf(cell, GLL_POINTS, target)) {
      if (squaredDistance < nearest.miss) nearest = { node: reference, miss: squaredDistance };
    }
    return nearest.node;
  }

  /** At most five steps of Newton's method, a long step being cut to a third, for as long as they come nearer. */
  private invert(cell: Cell, start: Vec3, target: Vec3): Found {
    const corners = CORNERS.map((signs) => this.grid.roundedCorner(cell, signs));
    let found: Found = { cell, reference: start, miss: Infinity };
    for (let steps = 0; ; steps++) {
      const { reference } = found;
      const error = subtract(target, blend(corners, reference));
      const miss = dot(error, error);
      if (steps === 5 || !(miss < found.miss)) return { cell, reference, miss };
      const step = newtonStep(corners, reference, error);
      const share = dot(step, step) > 1 ? 0.33333333333 : 1;
      const next = perAxis((axis) => Math.min(Math.max(reference[axis] + share * step[axis], -REACH), REACH));
      found = { cell, reference: next, miss };
    }
  }
}
