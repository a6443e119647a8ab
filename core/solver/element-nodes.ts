import type { Basis } from '../mesh/basis.ts';
import { mapAlong, mapCofactors, mapPoint } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { add, type Vec3 } from '../model/vector.ts';

export function nodeReference({ size, points }: Basis, node: number): Vec3 {
  return [points[node % size], points[Math.floor(node / size) % size], points[Math.floor(node / (size * size))]];
}

/** The quadrature weight of each node. They add up to 8. */
export function nodeWeights({ size, weights }: Basis): Float64Array {
  return new Float64Array(size ** 3).map(
    (_, node) => weights[node % size] * weights[Math.floor(node / size) % size] * weights[Math.floor(node / size ** 2)],
  );
}

/** The model coordinates of a node of the element with this map. */
export function nodePosition({ origin }: Mesh, basis: Basis, map: Float64Array, node: number): Vec3 {
  return add(origin, mapPoint(map, nodeReference(basis, node)));
}

/** Writes those of every node: x, y and z of node n at 3n. */
export function nodePositions(
  { origin }: Mesh,
  { size, points }: Basis,
  map: Float64Array,
  positions: Float64Array,
): void {
  for (let c = 0; c < 3; c++) {
    for (let k = 0, at = c; k < size; k++) {
      for (let j = 0; j < size; j++) {
        for (let i = 0; i < size; i++, at += 3)
          positions[at] = origin[c] + mapAlong(map, c, points[i], points[j], points[k]);
      }
    }
  }
}

export interface FaceNode {
  readonly node: number;
  /** The outward normal, times the area in m² that the node stands for. */
  readonly area: Vec3;
}

const cofactors = new Float64Array(9);

/** The nodes on those faces of an element whose bits are set. A node comes once for each such face that it is on. */
export function faceNodes({ size, degree, points, weights }: Basis, map: Float64Array, faces: number): FaceNode[] {
  const nodes: FaceNode[] = [];
  const at = [0, 0, 0];
  for (let face = 0; face < 6; face++) {
    if (!(faces & (1 << face))) continue;
    const axis = face >> 1;
    at[axis] = face & 1 ? degree : 0;
    for (let onFace = 0; onFace < size * size; onFace++) {
      const first = (at[(axis + 1) % 3] = onFace % size);
      const second = (at[(axis + 2) % 3] = Math.floor(onFace / size));
      mapCofactors(map, points[at[0]], points[at[1]], points[at[2]], cofactors);
      const weight = (face & 1 ? 1 : -1) * weights[first] * weights[second];
      nodes.push({
        node: at[0] + size * (at[1] + size * at[2]),
        area: [weight * cofactors[3 * axis], weight * cofactors[3 * axis + 1], weight * cofactors[3 * axis + 2]],
      });
    }
  }
  return nodes;
}
