import { bisectRight, max, range } from 'd3-array';
import { paletteOf, type Palette } from '../../../core/mesh/cell-materials.ts';
import type { MeshGrid } from '../../../core/mesh/grid.ts';
import { Lattice, type Cell, type Window } from '../../../core/mesh/lattice.ts';
import { sideColumns } from '../../../core/mesh/margins.ts';
import { SEA } from '../../../core/mesh/outline.ts';
import type { Model } from '../../../core/model/schema.ts';
import { between } from '../../../core/model/surface.ts';
import { clamp, toFraction, toMetres, type Axis, type Box } from './box.ts';
import { mediumIn, sampleRelief, type Element, type Filling, type Ground, type Medium, type Relief } from './ground.ts';
import { fillingsOf } from './media.ts';

/** The most cells along a side of the drawn terrain, and the fewest, to which coarse columns are divided. */
const MOST_RELIEF_CELLS = 256;
const FEWEST_RELIEF_CELLS = 48;

/** The mesh that `buildMesh` makes of a grid, without its sponge, worked out only where it is looked at. */
export class LatticeGround implements Ground {
  readonly box: Box;
  readonly relief: Relief;
  readonly columns: readonly [number, number];
  readonly isSolverMesh: boolean;

  private readonly lattice: Lattice;
  private readonly palette: Palette;
  private readonly fillings: readonly Filling[];
  /** The first and the end of the domain's columns along x and y, and of its sheets. */
  private readonly domain: Window;
  /** The level of the ground, under any sea. */
  private readonly ground: number;

  constructor(model: Model, grid: MeshGrid, isSolverMesh: boolean) {
    const { x, y, depth } = model.domain;
    const { columns, margins, levels } = grid;
    const margin = sideColumns(margins);
    const top = levels.length - 1 - margins.over.length;
    this.lattice = new Lattice(model, grid);
    this.palette = paletteOf(this.lattice);
    this.isSolverMesh = isSolverMesh;
    this.domain = [
      [margin, margin + columns[0]],
      [margin, margin + columns[1]],
      [margins.under.length, top],
    ];
    const firstWet = levels.findIndex(({ layer }) => layer === SEA);
    this.ground = firstWet < 0 ? top : firstWet;
    const highest = max(this.nodes(), ([i, j]) => this.lattice.position([i, j, top])[2]) ?? 0;
    this.box = {
      min: [x[0], y[0], -depth],
      size: [x[1] - x[0], y[1] - y[0], Math.max(highest, model.sea?.level ?? highest) + depth],
    };
    this.fillings = fillingsOf(model, this.box, this.palette.materials, this.palette.sea);
    const [fineX, fineY] = columns.map((count) =>
      Math.min(count * Math.ceil(FEWEST_RELIEF_CELLS / count), MOST_RELIEF_CELLS),
    );
    const varies = this.palette.materials.slice(0, model.layers.length).some(({ at }) => at);
    this.columns = varies ? [MOST_RELIEF_CELLS, MOST_RELIEF_CELLS] : [columns[0], columns[1]];
    this.relief = sampleRelief(typeof model.terrain === 'object' ? [fineX, fineY] : [1, 1], (east, north) =>
      this.topAt(east, north),
    );
  }

  *elementsAcross(axis: Axis, at: number): Iterable<Element> {
    const { lattice, domain } = this;
    const [first, last] = axis === 2 ? this.sheetsAt(at) : [this.columnAt(axis, at), this.columnAt(axis, at)];
    for (const row of lattice.rows(domain.with(axis, [first, last + 1])))
      for (const cell of row) yield this.element(cell);
  }

  mediumAtSurface(x: number, y: number): Medium {
    const [i, j] = [this.columnAt(0, x), this.columnAt(1, y)];
    const cell = this.lattice.plainCell([i, j, this.ground - 1], 1);
    return mediumIn(this.fillings[this.palette.indexOf(cell)], [x, y, this.topAt(x, y) - 1e-4]);
  }

  surfaceEdges(): number[] {
    const [[west], [south]] = this.domain;
    const node = (i: number, j: number): number[] => this.fractionsOf([i, j, this.ground]);
    return this.nodes().flatMap(([i, j]) => [
      ...(i > west ? [...node(i - 1, j), ...node(i, j)] : []),
      ...(j > south ? [...node(i, j - 1), ...node(i, j)] : []),
    ]);
  }

  private nodes(): [number, number][] {
    const [[west, east], [south, north]] = this.domain;
    return range(south, north + 1).flatMap((j) => range(west, east + 1).map((i): [number, number] => [i, j]));
  }

  private fractionsOf(node: Cell['anchor']): number[] {
    return this.lattice.position(node).map((metres, axis) => toFraction(this.box, axis as Axis, metres));
  }

  private element(cell: Cell): Element {
    return {
      corners: cell.corners.flatMap((node) => this.fractionsOf(node)),
      filling: this.fillings[this.palette.indexOf(cell)],
    };
  }

  private columnAt(axis: Axis, fraction: number): number {
    const { x, y } = this.lattice.grid;
    const [first, end] = this.domain[axis];
    return clamp(bisectRight(axis === 0 ? x : y, toMetres(this.box, axis, fraction)) - 1, first, end - 1);
  }

  /** The lowest and the highest sheet that a level plane may meet. */
  private sheetsAt(fraction: number): [number, number] {
    const [z, [first, end]] = [toMetres(this.box, 2, fraction), this.domain[2]];
    let [lowest, highest] = [end - 1, first];
    for (const [i, j] of this.nodes()) {
      while (lowest > first && this.lattice.position([i, j, lowest])[2] > z) lowest--;
      while (highest < end - 1 && this.lattice.position([i, j, highest + 1])[2] <= z) highest++;
    }
    return [lowest, highest];
  }

  /** The mesh's own surface, bilinear on each column, rather than the ideal terrain. */
  private topAt(x: number, y: number): number {
    const [i, j] = [this.columnAt(0, x), this.columnAt(1, y)];
    const [a, b, c, d] = [0, 1, 2, 3].map((corner) =>
      this.fractionsOf([i + (corner & 1), j + (corner >> 1), this.ground]),
    );
    const across = (x - a[0]) / (b[0] - a[0]);
    return between(between(a[2], b[2], across), between(c[2], d[2], across), (y - a[1]) / (c[1] - a[1]));
  }
}
