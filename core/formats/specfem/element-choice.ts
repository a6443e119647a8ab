import type { Vec3 } from '../../model/vector.ts';
import { between, firstIndex, type Cell, type DeckGrid } from './deck-grid.ts';
import type { Range } from './mesh-par-file.ts';
import { around, GLL_POINTS } from './surface-estimate.ts';

/** Along each axis, from the first value up to but not including the second. */
type Box = readonly Range[];

interface Candidate {
  readonly cell: Cell;
  readonly point: Vec3;
  readonly squaredDistance: number;
}

/** Above this many elements in a slice, SPECFEM3D's tree holds their centres alone. */
const MANY_ELEMENTS = 1_000_000;

/**
 * Finds the element at which SPECFEM3D starts to look for a point: the one with the nearest inner GLL point. A point on
 * a face stays in that element. Between equal distances its k-d tree decides, so the cuts of that tree are worked out
 * here, only along the paths that are asked for.
 */
export class ElementChooser {
  private readonly grid: DeckGrid;
  /** The columns of one process along x and y. */
  private readonly sliceSize: number[];
  private readonly inner: number[];
  private readonly cuts = new Map<string, { axis: number; at: number }>();

  constructor(grid: DeckGrid, slices: Range) {
    this.grid = grid;
    this.sliceSize = slices.map((count, axis) => Math.ceil(grid.counts[axis] / count));
    const elements = this.sliceSize[0] * this.sliceSize[1] * grid.counts[2];
    this.inner = elements > MANY_ELEMENTS ? [0] : [...GLL_POINTS.slice(1, -1)];
  }

  choose(target: Vec3): Cell {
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
      const isHigh = ({ point }: Candidate): boolean => point[axis] >= at;
      const high = target[axis] < at ? tied.some(isHigh) : tied.every(isHigh);
      tied = tied.filter((candidate) => isHigh(candidate) === high);
      box = box.with(axis, high ? [at, box[axis][1]] : [box[axis][0], at]);
    }
    return tied[0].cell;
  }

  private nearestPoints(target: Vec3, home: Cell, slice: readonly Range[]): Candidate[] {
    const [columns, rows] = slice.map(([first, end], axis) => around(home[axis], end).filter((at) => at >= first));
    const cells = around(home[2], this.grid.counts[2]).flatMap((k) =>
      rows.flatMap((j) => columns.map((i): Cell => [i, j, k])),
    );
    const { inner } = this;
    const references = inner.flatMap((zeta) => inner.flatMap((eta) => inner.map((xi): Vec3 => [xi, eta, zeta])));
    const candidates = cells.flatMap((cell) =>
      references.map((reference): Candidate => {
        const [x, y, z] = this.grid.position(cell, reference).map(Math.fround);
        const squaredDistance = (x - target[0]) ** 2 + (y - target[1]) ** 2 + (z - target[2]) ** 2;
        return { cell, point: [x, y, z], squaredDistance };
      }),
    );
    const least = Math.min(...candidates.map(({ squaredDistance }) => squaredDistance));
    return candidates.filter(({ squaredDistance }) => squaredDistance === least);
  }

  /** A node of the tree is cut across the middle of the longest side of its points' bounds. */
  private cutOf(box: Box, slice: readonly Range[]): { axis: number; at: number } {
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

  private boundsWithin(box: Box, slice: readonly Range[]): Range[] {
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
