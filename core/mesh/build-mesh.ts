import { absorbs, boundariesOf } from '../model/boundaries.ts';
import { isFluid } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import type { Vec3 } from '../model/vector.ts';
import type { Node } from './brick.ts';
import { paletteOf } from './cell-materials.ts';
import { gridSize, strideOf, type MeshGrid } from './grid.ts';
import { Lattice, type Cell } from './lattice.ts';
import type { Mesh } from './mesh.ts';
import { WordList } from './word-list.ts';

const [SIDES, BOTTOM, TOP] = [0b001111, 0b010000, 0b100000];

/** Numbers the nodes that elements use, as they come. */
class Vertices {
  count: number = 0;
  readonly #nodes: WordList = new WordList();
  /** For each level: how far to shift a column's number for its nodes' spacing, and its nodes in a row. */
  readonly #shifts: readonly number[];
  readonly #widths: readonly number[];
  readonly #numbers: readonly Int32Array[];

  constructor(grid: MeshGrid) {
    const [nx, ny] = gridSize(grid);
    this.#shifts = grid.levels.map((_, k) => Math.max(Math.log2(strideOf(grid, k)) - 1, 0));
    this.#widths = this.#shifts.map((shift) => (nx >> shift) + 1);
    this.#numbers = this.#shifts.map((shift, k) => new Int32Array(this.#widths[k] * ((ny >> shift) + 1)).fill(-1));
  }

  /** A node's number, or −1. */
  find(node: Node): number {
    return this.#numbers[node[2]][this.#slot(node)];
  }

  add(node: Node): number {
    const numbers = this.#numbers[node[2]];
    const slot = this.#slot(node);
    if (numbers[slot] >= 0) return numbers[slot];
    for (let axis = 0; axis < 3; axis++) this.#nodes.push(node[axis]);
    return (numbers[slot] = this.count++);
  }

  nodeOf(vertex: number): Node {
    return [this.#nodes.at(3 * vertex), this.#nodes.at(3 * vertex + 1), this.#nodes.at(3 * vertex + 2)];
  }

  #slot(node: Node): number {
    const shift = this.#shifts[node[2]];
    return (node[0] >> shift) + this.#widths[node[2]] * (node[1] >> shift);
  }
}

/** A bit for each of a cell's faces that lies on the outside of the whole lattice. */
function outerFaces({ corners }: Cell, size: readonly number[]): number {
  let faces = 0b111111;
  // The first corner is on the three low faces and the last on the others, so those two rule most cells out.
  for (let turn = 0; turn < 8 && faces; turn++) {
    const corner = (turn + 7) & 7;
    for (let axis = 0; axis < 3; axis++) {
      const side = (corner >> axis) & 1;
      if (corners[corner][axis] !== side * size[axis]) faces &= ~(1 << (2 * axis + side));
    }
  }
  return faces;
}

/** A bit for each side of a cell of the sea that faces a dry column. */
function shoreFaces(lattice: Lattice, { anchor }: Cell, isPeriodic: boolean): number {
  const size = gridSize(lattice.grid);
  let faces = 0;
  for (let face = 0; face < 4; face++) {
    const axis = face >> 1;
    const next = [anchor[0], anchor[1]];
    next[axis] += face & 1 ? 1 : -1;
    if (isPeriodic) next[axis] = (next[axis] + size[axis]) % size[axis];
    if (next[axis] >= 0 && next[axis] < size[axis] && !lattice.isWet(next[0], next[1])) faces |= 1 << face;
  }
  return faces;
}

function twinsOf(vertices: Vertices, [nx, ny]: readonly number[]): Uint32Array {
  return new Uint32Array(vertices.count).map((_, vertex) => {
    const [i, j, k] = vertices.nodeOf(vertex);
    const images: Node[] = [
      [i % nx, j % ny, k],
      [i, j % ny, k],
      [i % nx, j, k],
    ];
    return vertices.find(images.find((image) => vertices.find(image) >= 0) ?? [i, j, k]);
  });
}

function positionsOf(vertices: Vertices, lattice: Lattice, origin: Vec3): Float64Array {
  const positions = new Float64Array(3 * vertices.count);
  for (let vertex = 0; vertex < vertices.count; vertex++) {
    const position = lattice.position(vertices.nodeOf(vertex));
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = position[axis] - origin[axis];
  }
  return positions;
}

/** The elements of a grid, with their materials and the conditions on their faces. */
export function buildMesh(model: Model, grid: MeshGrid): Mesh {
  const lattice = new Lattice(model, grid);
  const palette = paletteOf(lattice);
  const size = gridSize(grid);
  const { sides, bottom, top } = boundariesOf(model);
  const absorbing = (absorbs(sides) ? SIDES : 0) | (absorbs(bottom) ? BOTTOM : 0) | (absorbs(top) ? TOP : 0);

  const vertices = new Vertices(grid);
  const [corners, materialOf, absorbingFaces, releasedFaces] = [0, 1, 2, 3].map(() => new WordList());
  function add(cell: Cell): void {
    for (let corner = 0; corner < 8; corner++) corners.push(vertices.add(cell.corners[corner]));
    const material = palette.indexOf(cell);
    const outer = outerFaces(cell, size);
    const shore = material === palette.sea ? shoreFaces(lattice, cell, sides === 'periodic') : 0;
    materialOf.push(material);
    absorbingFaces.push(outer & absorbing);
    releasedFaces.push(isFluid(palette.materials[material]) ? (outer & TOP & ~absorbing) | shore : 0);
  }
  for (const row of lattice.rows()) for (const cell of row) add(cell);

  const origin: Vec3 = [model.domain.x[0], model.domain.y[0], 0];
  const released = releasedFaces.toArray(Uint8Array);
  return {
    origin,
    vertices: positionsOf(vertices, lattice, origin),
    corners: corners.toArray(Uint32Array),
    materials: palette.materials,
    materialOf: materialOf.toArray(Uint32Array),
    absorbingFaces: absorbingFaces.toArray(Uint8Array),
    ...(released.some(Boolean) && { releasedFaces: released }),
    ...(sides === 'periodic' && { twins: twinsOf(vertices, size) }),
    ...(palette.sea !== undefined && { sea: palette.sea }),
  };
}
