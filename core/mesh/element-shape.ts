import { isFluid } from '../model/material.ts';
import type { Vec3 } from '../model/vector.ts';
import type { Mesh } from './mesh.ts';

export type Geometry = Pick<Mesh, 'origin' | 'vertices' | 'corners' | 'curves'>;

/** The numbers in an element's lattice: x, y, z of 27 nodes, in the order of `Mesh.curves`. */
export const LATTICE_LENGTH = 81;

/** The lattice node at each corner. */
export const CORNER_NODES: readonly number[] = [0, 2, 6, 8, 18, 20, 24, 26];
const ALL_NODES = Array.from({ length: 27 }, (_, node) => node);

/** The nodes between corners, each after the two that it lies between, with its distance from them in the lattice. */
const MIDDLES = [1, 3, 9].flatMap((step) =>
  ALL_NODES.filter((node) => [1, 3, 9].findLast((other) => Math.floor(node / other) % 3 === 1) === step).map(
    (node) => ({ at: 3 * node, step: 3 * step }),
  ),
);

/** The slopes of the three quadratic Lagrange polynomials at each of their nodes. */
const SLOPES = [-1.5, 2, -0.5, -0.5, 0, 0.5, 0.5, -2, 1.5];

/** Writes the lattice that the element's corners alone would give, in local coordinates. */
function trilinearLattice({ vertices, corners }: Geometry, element: number, lattice: Float64Array): void {
  for (let corner = 0; corner < 8; corner++) {
    const from = 3 * corners[8 * element + corner];
    for (let c = 0; c < 3; c++) lattice[3 * CORNER_NODES[corner] + c] = vertices[from + c];
  }
  for (const { at, step } of MIDDLES) {
    for (let c = at; c < at + 3; c++) lattice[c] = (lattice[c - step] + lattice[c + step]) / 2;
  }
}

/** The shortest and longest of an element's twelve edges, from corner to corner. */
export function edgesOf({ vertices, corners }: Geometry, element: number): [shortest: number, longest: number] {
  let least = Infinity;
  let most = 0;
  for (let corner = 0; corner < 8; corner++) {
    for (let bit = 1; bit < 8; bit *= 2) {
      if (corner & bit) continue;
      const a = 3 * corners[8 * element + corner];
      const b = 3 * corners[8 * element + (corner | bit)];
      const square =
        (vertices[a] - vertices[b]) ** 2 +
        (vertices[a + 1] - vertices[b + 1]) ** 2 +
        (vertices[a + 2] - vertices[b + 2]) ** 2;
      least = Math.min(least, square);
      most = Math.max(most, square);
    }
  }
  return [Math.sqrt(least), Math.sqrt(most)];
}

/** Measures one element at a time. */
export class ElementShape {
  readonly lattice = new Float64Array(LATTICE_LENGTH);
  readonly #mesh: Geometry;
  readonly #tangents = new Float64Array(9);

  constructor(mesh: Geometry) {
    this.#mesh = mesh;
  }

  load(element: number): this {
    const { curves } = this.#mesh;
    if (curves) this.lattice.set(curves.subarray(LATTICE_LENGTH * element, LATTICE_LENGTH * (element + 1)));
    else trilinearLattice(this.#mesh, element, this.lattice);
    return this;
  }

  /** In model coordinates. Node 13 is the centre, and `facePlace` gives the node in the middle of a face. */
  position(node: number = 13): Vec3 {
    const [{ origin }, { lattice }] = [this.#mesh, this];
    return [origin[0] + lattice[3 * node], origin[1] + lattice[3 * node + 1], origin[2] + lattice[3 * node + 2]];
  }

  /** ∂x_c/∂ξ_a at a node, at 3a + c. The array is reused. */
  tangents(node: number): Float64Array {
    const { lattice } = this;
    for (let axis = 0, step = 1; axis < 3; axis++, step *= 3) {
      const along = Math.floor(node / step) % 3;
      const first = 3 * (node - along * step);
      for (let c = 0; c < 3; c++) {
        this.#tangents[3 * axis + c] =
          SLOPES[3 * along] * lattice[first + c] +
          SLOPES[3 * along + 1] * lattice[first + 3 * step + c] +
          SLOPES[3 * along + 2] * lattice[first + 6 * step + c];
      }
    }
    return this.#tangents;
  }

  /** The least volume spanned by the unit tangents at a node: 1 for a box, and 0 or less for an inverted element. */
  scaledJacobian(): number {
    let least = Infinity;
    for (const node of this.#mesh.curves ? ALL_NODES : CORNER_NODES) {
      const t = this.tangents(node);
      const volume =
        t[0] * (t[4] * t[8] - t[5] * t[7]) + t[1] * (t[5] * t[6] - t[3] * t[8]) + t[2] * (t[3] * t[7] - t[4] * t[6]);
      const squares =
        (t[0] ** 2 + t[1] ** 2 + t[2] ** 2) * (t[3] ** 2 + t[4] ** 2 + t[5] ** 2) * (t[6] ** 2 + t[7] ** 2 + t[8] ** 2);
      least = Math.min(least, squares > 0 ? volume / Math.sqrt(squares) : 0);
    }
    return least;
  }

  /** The speed of the slowest wave at the element's nodes: S in a solid, and P in a fluid. */
  slowestSpeed(material: Mesh['materials'][number]): number {
    const speed = isFluid(material) ? 'vp' : 'vs';
    if (!material.at) return material[speed];
    let slowest = Infinity;
    for (const node of ALL_NODES) slowest = Math.min(slowest, material.at(...this.position(node))[speed]);
    return slowest;
  }
}
