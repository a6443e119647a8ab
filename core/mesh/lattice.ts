import { range } from 'd3-array';
import type { Model } from '../model/schema.ts';
import type { Vec3 } from '../model/vector.ts';
import { BRICK_SHEETS, brickOf, mirrorImages, type Node } from './brick.ts';
import { gridSize, strideOf, type MeshGrid } from './grid.ts';
import { sideColumns } from './margins.ts';
import type { Mesh } from './mesh.ts';
import { SEA } from './outline.ts';
import { Pillar } from './pillar.ts';

/** An element on the lattice. */
export interface Cell {
  /** In a Mesh's order. */
  readonly corners: readonly Node[];
  /** The lowest x, y and level of the element, or of the brick that it is in. */
  readonly anchor: Node;
}

/** The first and the end of some columns along x and along y, and of some sheets. */
export type Window = readonly (readonly [number, number])[];

const ONE_ELEMENT: Omit<Mesh, 'vertices'> = {
  origin: [0, 0, 0],
  corners: Uint32Array.of(0, 1, 2, 3, 4, 5, 6, 7),
  materials: [],
  materialOf: Uint32Array.of(0),
  absorbingFaces: Uint8Array.of(0),
};

/** A grid's nodes and cells, each worked out when it is first asked for. */
export class Lattice {
  readonly model: Model;
  readonly grid: MeshGrid;
  readonly #pillars: (Pillar | undefined)[];

  constructor(model: Model, grid: MeshGrid) {
    this.model = model;
    this.grid = grid;
    this.#pillars = new Array<Pillar | undefined>(grid.x.length * grid.y.length);
  }

  pillar(i: number, j: number): Pillar {
    return (this.#pillars[i + this.grid.x.length * j] ??= new Pillar(this.model, this.grid, i, j));
  }

  /** In model coordinates. */
  position({ 0: i, 1: j, 2: k }: Node): Vec3 {
    const { x, y, levels } = this.grid;
    return [x[i], y[j], this.pillar(i, j).heightOf(levels[k])];
  }

  /** A mesh of one cell, for its shape. */
  alone({ corners }: Cell): Mesh {
    const vertices = new Float64Array(3 * corners.length);
    corners.forEach((node, corner) => vertices.set(this.position(node), 3 * corner));
    return { ...ONE_ELEMENT, vertices };
  }

  /** Whether a column has the sea's sheets. */
  isWet(i: number, j: number): boolean {
    return [0, 1, 2, 3].every((corner) => this.pillar(i + (corner & 1), j + (corner >> 1)).isWet);
  }

  /**
   * The mesh's elements that reach into a window, or whose bricks do, a row or a sheet of bricks at a time: along x, then
   * y, then upwards. The bricks come last, so that the ordinary elements are grouped into patches among themselves.
   */
  *rows(window: Window = this.#whole): Generator<Iterable<Cell>> {
    const { doublings } = this.grid;
    const [first, end] = window[2];
    const inBricks = (k: number): boolean => doublings.some((lowest) => k >= lowest && k < lowest + BRICK_SHEETS);
    const isKept = (cell: Cell): boolean => !this.#isVoid(cell);
    for (const sheet of range(first, end).filter((k) => !inBricks(k))) {
      const stride = strideOf(this.grid, sheet);
      const [south, north] = window[1];
      for (let j = south - (south % stride); j < north; j += stride)
        yield this.#row(window[0], j, sheet, stride).filter(isKept);
    }
    for (const lowest of doublings)
      if (lowest < end && lowest + BRICK_SHEETS > first) yield this.bricks(lowest, window).filter(isKept);
  }

  /** The elements of the bricks whose lowest sheet is k. */
  *bricks(k: number, [[west, east], [south, north]]: Window = this.#whole): Generator<Cell> {
    const stride = strideOf(this.grid, k);
    const images = mirrorImages(brickOf(this.model));
    const margin = sideColumns(this.grid.margins);
    for (let j = south - (south % stride); j < north; j += stride) {
      for (let i = west - (west % stride); i < east; i += stride) {
        // Counted from the domain's corner, the first of each pair is the mirrored one.
        const mirror = (~((i - margin) / stride) & 1) | ((~((j - margin) / stride) & 1) << 1);
        for (const element of images[mirror]) {
          const corners = element.map(([a, b, c]): Node => [i + (a * stride) / 2, j + (b * stride) / 2, k + c]);
          yield { corners, anchor: [i, j, k] };
        }
      }
    }
  }

  /** An element that is no part of a brick, and spans `stride` columns each way. */
  plainCell({ 0: i, 1: j, 2: k }: Node, stride: number): Cell {
    const corners = new Array<Node>(8);
    for (let c = 0; c < 8; c++) corners[c] = [i + stride * (c & 1), j + stride * ((c >> 1) & 1), k + (c >> 2)];
    return { corners, anchor: corners[0] };
  }

  get #whole(): Window {
    return gridSize(this.grid).map((count) => [0, count]);
  }

  /** Neighbours share their nodes, since making them is much of a large mesh's cost. */
  #row([west, east]: Window[number], j: number, k: number, stride: number): Cell[] {
    const isSea = this.grid.levels[k].layer === SEA;
    const cells: Cell[] = [];
    const first = west - (west % stride);
    let { corners } = this.plainCell([first - stride, j, k], stride);
    for (let i = first; i < east; i += stride) {
      const [x, y] = [i + stride, j + stride];
      corners = [corners[1], [x, j, k], corners[3], [x, y, k], corners[5], [x, j, k + 1], corners[7], [x, y, k + 1]];
      if (!isSea || this.isWet(i, j)) cells.push({ corners, anchor: corners[0] });
    }
    return cells;
  }

  #isVoid(cell: Cell): boolean {
    const voids = this.model.mesh?.voids;
    if (!voids?.length) return false;
    // The middle of one diagonal, as SPECFEM3D takes it.
    const [first, last] = [this.position(cell.corners[0]), this.position(cell.corners[7])];
    const centre = first.map((value, axis) => (value + last[axis]) / 2);
    return voids.some(({ x, y, z }) => [x, y, z].every(([low, high], at) => centre[at] >= low && centre[at] <= high));
  }
}
