import type { Vec3 } from '../../model/vector.ts';
import { around, between, firstIndex, GLL_POINTS, type Cell, type DeckGrid, type MeshNode } from './deck-grid.ts';
import type { Range } from './mesh-par-file.ts';

/** Along each axis, from the first value up to but not including the second. */
type Box = readonly Range[];

/** Above this many elements in a slice, SPECFEM3D's tree holds their centres alone. */
const MANY_ELEMENTS = 1_000_000;

/**
 * Finds the element at which SPECFEM3D starts to look for a point: the one with the nearest inner GLL point. Between
 * equal distances its k-d tree decides, so that tree's cuts are worked out here, along the paths that are asked for.
 */
export class SearchTree {
  private readonly grid: DeckGrid;
  /** The elements of one process along each axis. */
  private readonly sliceSize: number[];
  private readonly inner: number[];
  private readonly cuts = new Map<string, { axis: number; at: number }>();

  constructor(grid: DeckGrid, slices: Range) {
    this.grid = grid;
    this.sliceSize = [...slices, 1].map((count, axis) => Math.ceil(grid.counts[axis] / count));
    const elements = this.sliceSize.reduce((product, size) => product * size);
    this.inner = elements > MANY_ELEMENTS ? [0] : GLL_POINTS.slice(1, -1);
  }

  /** Also gives the slice: the elements of the process that has the point. */
  nearestElement(target: Vec3): { cell: Cell; slice: Box } {
    // Where two processes hold the point, the one to the south-west has it.
    const home = this.grid.cellAt(target, Math.fround);
    const slice = this.sliceSize.map((size, axis): Range => {
      const first = home[axis] - (home[axis] % size);
      return [first, Math.min(first + size, this.grid.counts[axis])];
    });
    let tied = this.nearestPoints(target, home, slice);
    let box: Box = [0, 1, 2].map(() => [-Infinity, Infinity]);
    while (tied.some(({ cell }) => cell !== tied[0].cell)) {
      const { axis, at } = this.cutOf(box, slice);
      // The search visits the target's side of a cut first, and of equal distances the last one stands.
      const isHigh = ({ point }: MeshNode): boolean => point[axis] >= at;
      const high = target[axis] < at ? tied.some(isHigh) : tied.every(isHigh);
      tied = tied.filter((candidate) => isHigh(candidate) === high);
      box = box.with(axis, high ? [at, box[axis][1]] : [box[axis][0], at]);
    }
    return { cell: tied[0].cell, slice };
  }

  private nearestPoints(target: Vec3, home: Cell, slice: Box): MeshNode[] {
    const leastOf = (nodes: readonly MeshNode[]): number => Math.min(...nodes.map((node) => node.squaredDistance));
    const bound = leastOf(this.grid.nodesOf(home, this.inner, target));
    const [columns, rows, sheets] = home.map((index, axis) => around(index, slice[axis]));
    const nodes = sheets.flatMap((k) =>
      rows.flatMap((j) => columns.flatMap((i) => this.grid.nodesOf([i, j, k], this.inner, target, bound))),
    );
    const least = leastOf(nodes);
    return nodes.filter(({ squaredDistance }) => squaredDistance === least);
  }

  /** A node of the tree is cut across the middle of the longest side of its points' bounds. */
  private cutOf(box: Box, slice: Box): { axis: number; at: number } {
    const key = [slice, box].join();
    let cut = this.cuts.get(key);
    if (!cut) {
      const bounds = this.boundsWithin(box, slice);
      const sides = bounds.map(([low, high]) => high - low);
      const axis = sides.indexOf(Math.max(...sides));
      cut = { axis, at: (bounds[axis][0] + bounds[axis][1]) / 2 };
      this.cuts.set(key, cut);
    }
    return cut;
  }

  private boundsWithin(box: Box, slice: Box): Range[] {
    const { grid, inner } = this;
    const [across, along] = [grid.x, grid.y].map((edges, axis) =>
      Array.from({ length: slice[axis][1] - slice[axis][0] }, (_, offset) => slice[axis][0] + offset)
        .flatMap((cell) =>
          inner.map((reference) => ({
            cell,
            reference,
            at: Math.fround(between(edges[cell], edges[cell + 1], reference)),
          })),
        )
        .filter(({ at }) => at >= box[axis][0] && at < box[axis][1]),
    );
    const bounds = [0, 1, 2].map((): Range => [Infinity, -Infinity]);
    const widen = (axis: number, low: number, high: number): void => {
      bounds[axis] = [Math.min(bounds[axis][0], low), Math.max(bounds[axis][1], high)];
    };
    for (const y of along) {
      for (const x of across) {
        const zOf = (index: number): number => {
          const cell: Cell = [x.cell, y.cell, Math.floor(index / inner.length)];
          return Math.fround(grid.position(cell, [x.reference, y.reference, inner[index % inner.length]])[2]);
        };
        const count = grid.counts[2] * inner.length;
        const [first, end] = box[2].map((limit) => firstIndex(count, (index) => zOf(index) >= limit));
        if (first === end) continue;
        widen(0, x.at, x.at);
        widen(1, y.at, y.at);
        widen(2, zOf(first), zOf(end - 1));
      }
    }
    return bounds;
  }
}
