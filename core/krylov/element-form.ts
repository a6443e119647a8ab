import type { Basis } from '../mesh/basis.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { type Law, LAW_WIDTHS } from '../solver/laws.ts';

/** One element's part in a stiffness: the integral of ∇v · factor · law(∇u). An element may have several. */
export interface Term {
  readonly element: number;
  readonly law: Law;
  /** The law's coefficients at every node, or one set for all. Terms may share the array. */
  readonly moduli: Float64Array | Float32Array;
  readonly factor: number;
  /** Keeps only the derivatives along x, y or z, of both u and v, as a damper of the sponge does. */
  readonly axis?: number;
}

/** A stiffness that is never assembled. Its vectors hold x, y and z of each point, or a fluid's χ and two zeros. */
export interface ElementForm {
  readonly mesh: Mesh;
  readonly basis: Basis;
  /** The point at each node, laid out [element][node]. */
  readonly points: Uint32Array;
  readonly pointCount: number;
  readonly terms: readonly Term[];
}

/** 1 if a term's coefficients are given by node, or else 0. */
export function strideOf({ law, moduli }: Term): number {
  return Number(moduli.length > LAW_WIDTHS[law]);
}

export function pointsOf({ basis, points }: Pick<ElementForm, 'basis' | 'points'>, element: number): Uint32Array {
  const nodes = basis.size ** 3;
  return points.subarray(nodes * element, nodes * (element + 1));
}

/** Adds the three components at each of an element's nodes to those of its point. */
export function addAtPoints(
  form: Pick<ElementForm, 'basis' | 'points'>,
  element: number,
  nodal: Float64Array,
  vector: Float64Array,
): void {
  const points = pointsOf(form, element);
  for (let node = 0; node < points.length; node++) {
    for (let axis = 0; axis < 3; axis++) vector[3 * points[node] + axis] += nodal[3 * node + axis];
  }
}

/** The `points` of a form, for the elements of a numbering. */
export function pointTable(numbering: Numbering): Uint32Array {
  const [{ elementCount }, { nodeCount }] = [numbering.topology, numbering.nodeMap];
  const points = new Uint32Array(nodeCount * elementCount);
  for (let element = 0; element < elementCount; element++)
    elementPoints(numbering, element, points.subarray(nodeCount * element));
  return points;
}

export const NO_OWNER = 0xffffffff;

/**
 * Interpolates from the corners of elements, each with its own eight, to their points. As a matrix it would be the
 * largest thing in a solve.
 */
export interface CornerMap {
  /** As a form's. */
  readonly points: Uint32Array;
  /** For each point, the entry of `points` whose element gives its value; or `NO_OWNER`, where that is zero. */
  readonly owners: Uint32Array;
  /** The corners' weights, laid out [node][corner]. */
  readonly shapes: Float64Array;
}
