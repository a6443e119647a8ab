import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../mesh/element-map.ts';
import { elementCount, type Mesh } from '../mesh/mesh.ts';
import { createNodeMap, elementPoints, type NodeMap, plainNumbering } from '../mesh/numbering.ts';
import { buildTopology } from '../mesh/topology.ts';
import { ElementOperator } from './cpu/element-operator.ts';
import { largestEigenvalue } from './lanczos.ts';
import { assembleMass } from './mass.ts';

/** The longest stable step, 2 / √λ for the largest eigenvalue λ of M⁻¹K, and the element that sets it. */
export interface StepLimit {
  readonly dt: number;
  readonly element: number;
}

const ITERATIONS = 40;
/** Elements and neighbourhoods to solve for. Beyond them, the ranking speaks for the rest. */
const MOST_ELEMENTS = 48;
const MOST_NEIGHBOURHOODS = 12;
/** A mesh of up to this many nodes is solved whole. */
const WHOLE_MESH_NODES = 100_000;

/**
 * Brackets a mesh's stable step from the operator itself, in float64 on the host, so that every executor gets the same.
 * No mode of a mesh is faster than the fastest of its elements on their own, which gives a step that is sure to be
 * stable. No mode of a piece clamped at its edge is faster than the mesh's fastest, which gives one that is sure not to be.
 */
export class StabilityAnalysis {
  private readonly mesh: Mesh;
  private readonly basis: Basis;
  private readonly nodeMap: NodeMap;
  private readonly operator: ElementOperator;
  private readonly estimates: Float64Array;

  constructor(mesh: Mesh, basis: Basis) {
    this.mesh = mesh;
    this.basis = basis;
    this.nodeMap = createNodeMap(basis.degree);
    this.operator = new ElementOperator(mesh, basis);
    this.estimates = estimateEigenvalues(mesh);
  }

  /** Every step below this one is stable. */
  safeLimit(): StepLimit {
    const { estimates } = this;
    let [largest, limiting, largestRatio, solved, lastEstimate] = [0, 0, 0, 0, Infinity];
    for (const element of this.ranked()) {
      // Equal estimates are copies of one element. The ratio to the estimate varies by a quarter or so with the shape.
      if (estimates[element] > lastEstimate * (1 - 1e-6)) continue;
      if (solved++ === MOST_ELEMENTS || (solved > 1 && 1.3 * largestRatio * estimates[element] < largest)) break;
      lastEstimate = estimates[element];
      const eigenvalue = this.eigenvalueOf([element], []);
      largestRatio = Math.max(largestRatio, eigenvalue / estimates[element]);
      if (eigenvalue > largest) [largest, limiting] = [eigenvalue, element];
    }
    return { dt: 2 / Math.sqrt(largest), element: limiting };
  }

  /** Every step above this one is unstable. */
  sharpLimit(): StepLimit {
    const ranked = this.ranked();
    if (ranked.length * this.nodeMap.nodeCount <= WHOLE_MESH_NODES) {
      return {
        dt:
          2 /
          Math.sqrt(
            this.eigenvalueOf(
              ranked.toSorted((a, b) => a - b),
              [],
            ),
          ),
        element: ranked[0],
      };
    }
    const covered = new Set<number>();
    let [largest, limiting, solved] = [0, 0, 0];
    for (const element of ranked) {
      if (covered.has(element)) continue;
      if (solved++ === MOST_NEIGHBOURHOODS) break;
      const piece = touching(this.mesh, [element]);
      const clamped = touching(this.mesh, piece).filter((other) => !piece.includes(other));
      for (const other of [...piece, ...clamped]) covered.add(other);
      const eigenvalue = this.eigenvalueOf(piece, clamped);
      if (eigenvalue > largest) [largest, limiting] = [eigenvalue, element];
    }
    return { dt: 2 / Math.sqrt(largest), element: limiting };
  }

  /** The elements within reach of the largest estimate, from that one down. */
  private ranked(): number[] {
    const { estimates } = this;
    const all = Array.from(estimates.keys());
    const cut = estimates.toSorted()[Math.max(0, all.length - WHOLE_MESH_NODES)];
    return all.filter((element) => estimates[element] >= cut).sort((a, b) => estimates[b] - estimates[a]);
  }

  /** The largest eigenvalue of M⁻¹K on `elements`, with every point of the `clamped` ones held still. */
  private eigenvalueOf(elements: readonly number[], clamped: readonly number[]): number {
    const all = Uint32Array.from([...elements, ...clamped]);
    const numbering = plainNumbering(buildTopology(this.mesh, all), this.nodeMap);
    const points = Array.from(all, (_, index) => elementPoints(numbering, index));
    const scales = assembleMass(this.mesh, this.basis, all, numbering).map((mass) => 1 / Math.sqrt(mass));
    for (const held of points.slice(elements.length)) for (const point of held) scales[point] = 0;

    const length = 3 * numbering.pointCount;
    const [field, force] = [new Float64Array(length), new Float64Array(length)];
    const apply = (vector: Float64Array, product: Float64Array): void => {
      for (let at = 0; at < length; at++) field[at] = scales[Math.floor(at / 3)] * vector[at];
      force.fill(0);
      elements.forEach((element, index) => this.operator.addForce(element, points[index], field, force));
      for (let at = 0; at < length; at++) product[at] += scales[Math.floor(at / 3)] * force[at];
    };
    return largestEigenvalue(apply, length, ITERATIONS);
  }
}

/**
 * A number that goes with each element's largest eigenvalue: vp² Σ|∇ξ_a|² at its tightest corner. Among equals it
 * favours those at the mesh's faces, edges and corners, where the fastest modes of a uniform mesh live.
 */
function estimateEigenvalues(mesh: Mesh): Float64Array {
  const valences = new Uint8Array(mesh.vertices.length / 3);
  for (const vertex of mesh.corners) valences[vertex]++;
  const map = new Float64Array(MAP_LENGTH);
  const cofactors = new Float64Array(9);
  return new Float64Array(elementCount(mesh)).map((_, element) => {
    elementMap(mesh, element, map);
    let [tightest, leastValence] = [0, Infinity];
    for (let corner = 0; corner < 8; corner++) {
      const jacobian = mapCofactors(map, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1, cofactors);
      let squares = 0;
      for (let at = 0; at < 9; at++) squares += cofactors[at] ** 2;
      tightest = Math.max(tightest, squares / jacobian ** 2);
      leastValence = Math.min(leastValence, valences[mesh.corners[8 * element + corner]]);
    }
    const { vp, vs } = mesh.materials[mesh.materialOf[element]];
    // The shear term keeps two materials of one vp from passing for copies.
    return (vp ** 2 + 1e-3 * vs ** 2) * tightest * (1 + 1e-8 / leastValence);
  });
}

/** The elements that share a vertex with any of these, themselves included. */
function touching(mesh: Mesh, elements: readonly number[]): number[] {
  const isTouched = new Uint8Array(mesh.vertices.length / 3);
  for (const element of elements)
    for (const vertex of mesh.corners.subarray(8 * element, 8 * element + 8)) isTouched[vertex] = 1;
  const found = new Set<number>();
  for (let at = 0; at < mesh.corners.length; at++) if (isTouched[mesh.corners[at]]) found.add(at >> 3);
  return [...found];
}
