import { LATTICE_LENGTH, type Geometry } from '../../mesh/element-shape.ts';
import { FACE_CORNERS } from '../../mesh/imported-faces.ts';
import { cross, dot, subtract, type Vec3 } from '../../model/vector.ts';
import { BoxTree } from './box-tree.ts';

/** SPECFEM3D's elements are always of degree 4. Its second point is off in the last bit, which decides some ties. */
export const GLL_POINTS: readonly number[] = [-1, -0.6546536707079772, 0, 0.6546536707079771, 1];

/** Round the bottom face and then the top one. The order of a sum decides its last bit, and so a tie on a face. */
const CORNER_ORDER = [0, 1, 3, 2, 4, 5, 7, 6];

/** Boxes are widened by this share of their size: for the reach of a search, and for a curved face's bulge. */
const MARGINS = { straight: 0.02, curved: 0.15 };

export const perAxis = <Value>(make: (axis: number) => Value): [Value, Value, Value] => [make(0), make(1), make(2)];

/** Every point that has one of these coordinates along each axis, the first running fastest. */
export function latticeOf(coordinates: readonly number[]): Vec3[] {
  return coordinates.flatMap((zeta) => coordinates.flatMap((eta) => coordinates.map((xi): Vec3 => [xi, eta, zeta])));
}

const CORNERS = CORNER_ORDER.map((corner) => latticeOf([-1, 1])[corner]);
const CURVE_NODES = latticeOf([-1, 0, 1]);

/** Each node's weight at a reference point or, if an axis is given, the weight's slope along that axis. */
function weightsAt(nodeCount: number, reference: Vec3, slopeAxis?: number): number[] {
  const linear = (node: number, at: number, slope: boolean): number => (slope ? node : 1 + node * at) / 2;
  const quadratic = (node: number, at: number, slope: boolean): number => {
    if (node === 0) return slope ? -2 * at : 1 - at * at;
    return slope ? at + node / 2 : (at * (at + node)) / 2;
  };
  const [nodes, along] = nodeCount === 8 ? [CORNERS, linear] : [CURVE_NODES, quadratic];
  return nodes.map((node) =>
    node.reduce((weight, at, axis) => weight * along(at, reference[axis], axis === slopeAxis), 1),
  );
}

/** The point at reference coordinates of an element with these nodes or, given an axis, its slope along that axis. */
export function blend(nodes: Float64Array, reference: Vec3, slopeAxis?: number): Vec3 {
  const weights = weightsAt(nodes.length / 3, reference, slopeAxis);
  return perAxis((axis) => weights.reduce((sum, weight, node) => sum + weight * nodes[3 * node + axis], 0));
}

/** The change of reference coordinates that would take up an error in position. */
export function newtonStep(nodes: Float64Array, reference: Vec3, error: Vec3): Vec3 {
  const slopes = perAxis((axis) => blend(nodes, reference, axis));
  const rows = perAxis((row) => perAxis((axis) => slopes[axis][row]));
  const cofactors = perAxis((row) => cross(rows[(row + 1) % 3], rows[(row + 2) % 3]));
  const determinant = dot(rows[0], cofactors[0]);
  const inverse = perAxis((axis) => perAxis((row) => cofactors[row][axis] / determinant));
  return perAxis((axis) => dot(inverse[axis], error));
}

/** The reference coordinates of a point, however far outside the element; none if its map does not reach there. */
export function referenceOf(nodes: Float64Array, point: Vec3): Vec3 | undefined {
  let reference: Vec3 = [0, 0, 0];
  for (let steps = 0; steps < 20; steps++) {
    const [from, step] = [reference, newtonStep(nodes, reference, subtract(point, blend(nodes, reference)))];
    reference = perAxis((axis) => from[axis] + step[axis]);
    if (Math.hypot(...step) < 1e-7) return reference;
  }
  return undefined;
}

export function squaredDistance(points: Float32Array, point: number, target: Vec3): number {
  const at = 3 * point;
  return (points[at] - target[0]) ** 2 + (points[at + 1] - target[1]) ** 2 + (points[at + 2] - target[2]) ** 2;
}

/** The first of the points that is nearest to the target. */
export function nearestPoint(points: Float32Array, target: Vec3): number {
  let [nearest, least] = [0, Infinity];
  for (let point = 0; point < points.length / 3; point++) {
    const square = squaredDistance(points, point, target);
    if (square < least) [nearest, least] = [point, square];
  }
  return nearest;
}

/** The elements of a deck's mesh, in model coordinates. */
export class DeckElements {
  readonly count: number;
  readonly curved: boolean;
  readonly boxes: Float64Array;
  readonly tree: BoxTree;
  readonly #mesh: Geometry;
  readonly #nodes: Float64Array;

  constructor(mesh: Geometry) {
    this.#mesh = mesh;
    this.count = mesh.corners.length / 8;
    this.curved = mesh.curves !== undefined;
    this.#nodes = new Float64Array(this.curved ? LATTICE_LENGTH : 24);
    this.boxes = new Float64Array(6 * this.count);
    for (let element = 0; element < this.count; element++) this.#bound(element);
    this.tree = new BoxTree(this.boxes);
  }

  /** x, y, z of the nodes that define an element. */
  nodesOf(element: number): Float64Array {
    return this.#load(element).slice();
  }

  /** A function that gives an element's points at these reference coordinates, in single precision as SPECFEM3D holds them. It reuses its array. */
  sampler(references: readonly Vec3[]): (element: number) => Float32Array {
    const count = this.#nodes.length / 3;
    const weights = Float64Array.from(references.flatMap((reference) => weightsAt(count, reference)));
    const points = new Float32Array(3 * references.length);
    return (element) => {
      const nodes = this.#load(element);
      for (let point = 0; point < references.length; point++) {
        let [x, y, z] = [0, 0, 0];
        for (let node = 0; node < count; node++) {
          const weight = weights[count * point + node];
          x += weight * nodes[3 * node];
          y += weight * nodes[3 * node + 1];
          z += weight * nodes[3 * node + 2];
        }
        points[3 * point] = x;
        points[3 * point + 1] = y;
        points[3 * point + 2] = z;
      }
      return points;
    };
  }

  isOuter(element: number, face: number): boolean {
    const { corners } = this.#mesh;
    const vertices = FACE_CORNERS[face].map((corner) => corners[8 * element + corner]);
    const centre = blend(
      this.nodesOf(element),
      perAxis((axis) => (axis === face >> 1 ? 2 * (face & 1) - 1 : 0)),
    );
    const shares = (other: number): boolean =>
      vertices.every((vertex) => corners.subarray(8 * other, 8 * other + 8).includes(vertex));
    return !this.tree.within(centre, 0).some((other) => other !== element && shares(other));
  }

  #bound(element: number): void {
    const nodes = this.#load(element);
    const margin = this.curved ? MARGINS.curved : MARGINS.straight;
    for (let axis = 0; axis < 3; axis++) {
      let low = nodes[axis];
      let high = low;
      for (let at = axis + 3; at < nodes.length; at += 3) {
        if (nodes[at] < low) low = nodes[at];
        if (nodes[at] > high) high = nodes[at];
      }
      // The last term is single precision's rounding.
      const spare = margin * (high - low) + 1e-7 * Math.max(-low, high);
      this.boxes[6 * element + axis] = low - spare;
      this.boxes[6 * element + 3 + axis] = high + spare;
    }
  }

  #load(element: number): Float64Array {
    const { origin, vertices, corners, curves } = this.#mesh;
    const nodes = this.#nodes;
    const { 0: x, 1: y, 2: z } = origin;
    const source = curves ?? vertices;
    for (let node = 0, to = 0; to < nodes.length; node++, to += 3) {
      const from = curves ? LATTICE_LENGTH * element + to : 3 * corners[8 * element + CORNER_ORDER[node]];
      nodes[to] = x + source[from];
      nodes[to + 1] = y + source[from + 1];
      nodes[to + 2] = z + source[from + 2];
    }
    return nodes;
  }
}
