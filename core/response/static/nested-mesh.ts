import { pairs } from 'd3-array';
import type { Basis } from '../../mesh/basis.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { placeCoordinates, PLACES } from '../../mesh/topology.ts';
import type { MaterialField } from '../../model/material.ts';
import { between } from '../../model/surface.ts';
import { type Block, type BlockTree, DIRECTIONS } from './block-tree.ts';
import type { SolidGround } from './ground.ts';
import { mixtureBetween } from './mixture.ts';
import type { Tops } from './strata.ts';

/** The two ends of an element along each reference axis: x and y from the tree's centre, and nominal depth upwards. */
export type Cell = readonly (readonly [number, number])[];

/** A mesh in which a face may meet several smaller ones, whose points then hang on it. Its far walls are `absorbingFaces`. */
export interface NestedMesh {
  readonly mesh: Mesh;
  readonly cells: readonly Cell[];
  /** For each place of each element, a larger element whose face or edge holds it, or −1. */
  readonly hosts: Int32Array;
}

/** A block that hanging leaves with less than this share of its thickness has its larger neighbours cut. */
const LEAST_THICKNESS = 0.5;

/** For each place, the directions in which it lies against other blocks. Upwards is a step of −1. */
const FACING = Array.from({ length: PLACES }, (_, place) => {
  const sides = placeCoordinates(place).map((at, axis) => (axis === 2 ? 1 - at : at - 1));
  return DIRECTIONS.flatMap((steps, direction) =>
    steps.every((step, axis) => step === 0 || step === sides[axis]) ? [direction] : [],
  );
});

const placeOfCorner = (corner: number): number => 2 * (corner & 1) + 3 * (corner & 2) + 4.5 * (corner & 4);

/** A vertical line of vertices, by nominal depth. */
interface Pillar {
  readonly tops: Tops;
  readonly vertices: Map<number, number>;
}

/** Makes the elements of blocks, which must come larger first. */
class Mason {
  readonly cells: Cell[] = [];
  readonly hosts: number[] = [];
  readonly vertices: number[] = [];
  readonly corners: number[] = [];
  readonly walls: number[] = [];
  readonly materials: MaterialField[];
  readonly materialOf: number[] = [];
  /** Blocks too large for the relief of a smaller one that hangs on them. */
  readonly tooLarge: Block[] = [];
  readonly #pillars = new Map<number, Map<number, Pillar>>();
  readonly #firstElements = new Map<Block, number>();
  readonly #tree: BlockTree;
  readonly #ground: SolidGround;
  readonly #centre: readonly number[];
  readonly #basis: Basis;

  constructor(tree: BlockTree, ground: SolidGround, centre: readonly number[], basis: Basis) {
    [this.#tree, this.#ground, this.#centre, this.#basis] = [tree, ground, centre, basis];
    this.materials = [...ground.layers];
  }

  add(block: Block): void {
    const { index, width, slab } = block;
    const first = this.cells.length;
    this.#firstElements.set(block, first);
    const larger = DIRECTIONS.map((steps) => {
      const beside = this.#tree.neighbour(block, steps);
      return beside && beside.level < block.level ? beside : undefined;
    });
    const [xs, ys] = [0, 1].map((axis) => [index[axis] * width, (index[axis] + 1) * width] as const);
    for (const [top, base] of pairs(slab.planes)) {
      this.cells.push([xs, ys, [base, top]]);
      for (let place = 0; place < PLACES; place++) this.hosts.push(this.#hostOf(block, larger, place, top, base));
    }
    const pillars = [0, 1, 2, 3].map((corner) => this.#pillarAt(xs[corner & 1], ys[corner >> 1]));
    const columns = pillars.map((pillar, corner) => this.#raise(pillar, first, slab.planes, corner));
    if (columns.some(({ thickness }) => thickness < LEAST_THICKNESS))
      this.tooLarge.push(...larger.filter((one) => one !== undefined));

    const reach = this.#tree.roots[0].width;
    pairs(slab.planes).forEach(([top, base], sheet) => {
      for (const plane of [sheet + 1, sheet]) for (const { vertices } of columns) this.corners.push(vertices[plane]);
      const isWall = [xs[0] === -reach, xs[1] === reach, ys[0] === -reach, ys[1] === reach, base === reach];
      this.walls.push(isWall.reduce((faces, is, face) => faces | (Number(is) << face), 0));
      const layer = this.#ground.strata.layerFilling(
        pillars.map(({ tops }) => tops),
        top,
        base,
      );
      this.materialOf.push(layer ?? this.materials.push(this.#mixtureIn(first + sheet)) - 1);
    });
  }

  #hostOf({ slab }: Block, larger: readonly (Block | undefined)[], place: number, top: number, base: number): number {
    const depth = between(base, top, Math.floor(place / 9) / 2);
    for (const direction of FACING[place]) {
      const [host, down] = [larger[direction], DIRECTIONS[direction][2]];
      if (!host || (down < 0 && top !== slab.top) || (down > 0 && base !== slab.base)) continue;
      const { planes } = host.slab;
      const sheet = Math.min(
        Math.max(
          planes.findLastIndex((plane) => plane <= depth),
          0,
        ),
        planes.length - 2,
      );
      return (this.#firstElements.get(host) ?? 0) + sheet;
    }
    return -1;
  }

  #pillarAt(x: number, y: number): Pillar {
    const line = this.#pillars.get(x) ?? new Map<number, Pillar>();
    const pillar = line.get(y) ?? {
      tops: this.#ground.topsAt(this.#centre[0] + x, this.#centre[1] + y),
      vertices: new Map(),
    };
    this.#pillars.set(x, line.set(y, pillar));
    return pillar;
  }

  /**
   * The vertices down one edge of a block, and the share of its due thickness that it has. One that hangs lies on its
   * host, so that no gap opens, and those between the ends keep their proportions.
   */
  #raise(
    pillar: Pillar,
    first: number,
    planes: readonly number[],
    corner: number,
  ): { vertices: number[]; thickness: number } {
    const last = planes.length - 1;
    const [x, y] = [this.cells[first][0][corner & 1], this.cells[first][1][corner >> 1]];
    const due = planes.map((depth) => this.#ground.strata.heightOf(pillar.tops, depth));
    const vertexAt = (plane: number, z: number): number => {
      const known = pillar.vertices.get(planes[plane]);
      if (known !== undefined) return known;
      const [element, place] =
        plane < last ? [first + plane, placeOfCorner(corner + 4)] : [first + last - 1, placeOfCorner(corner)];
      const host = this.hosts[PLACES * element + place];
      const vertex = this.vertices.push(x, y, host < 0 ? z : this.#heightIn(host, [x, y, planes[plane]])) / 3 - 1;
      pillar.vertices.set(planes[plane], vertex);
      return vertex;
    };
    const [high, low] = [0, last].map((plane) => this.vertices[3 * vertexAt(plane, due[plane]) + 2]);
    const thickness = (high - low) / (due[0] - due[last]);
    return { vertices: due.map((z, plane) => vertexAt(plane, high - thickness * (due[0] - z))), thickness };
  }

  #heightIn(element: number, point: readonly number[]): number {
    const [u, v, w] = this.cells[element].map(([from, to], axis) => (point[axis] - from) / (to - from));
    const z = (corner: number): number => this.vertices[3 * this.corners[8 * element + corner] + 2];
    const across = (lowest: number): number =>
      between(between(z(lowest), z(lowest + 1), u), between(z(lowest + 2), z(lowest + 3), u), v);
    return between(across(0), across(4), w);
  }

  #mixtureIn(element: number): MaterialField {
    const [base, top] = this.cells[element][2];
    const [east, north] = this.#centre;
    return mixtureBetween(this.#ground, this.#basis, [top, base], (x, y, z) => {
      const [high, low] = [top, base].map((depth) => this.#heightIn(element, [x - east, y - north, depth]));
      return (high - z) / (high - low);
    });
  }
}

/** The elements of a tree whose centre is at these model coordinates. Steep ground may have the tree cut further. */
export function buildNestedMesh(
  tree: BlockTree,
  ground: SolidGround,
  centre: readonly number[],
  basis: Basis,
): NestedMesh {
  const mason = new Mason(tree, ground, centre, basis);
  for (const block of tree.leaves()) mason.add(block);
  for (const block of mason.tooLarge) tree.split(block);
  if (mason.tooLarge.length > 0) return buildNestedMesh(tree, ground, centre, basis);
  return {
    mesh: {
      origin: [centre[0], centre[1], 0],
      vertices: Float64Array.from(mason.vertices),
      corners: Uint32Array.from(mason.corners),
      materials: mason.materials,
      materialOf: Uint32Array.from(mason.materialOf),
      absorbingFaces: Uint8Array.from(mason.walls),
    },
    cells: mason.cells,
    hosts: Int32Array.from(mason.hosts),
  };
}
