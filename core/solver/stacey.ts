import type { Basis } from '../mesh/basis.ts';
import { elementMap } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, entityPoints, type Numbering } from '../mesh/numbering.ts';
import { ABSORBING, type Partition } from '../mesh/partition.ts';
import { faceNodes, nodePosition } from './element-nodes.ts';
import { SYMMETRIC_LENGTH } from './symmetric.ts';

/** A symmetric matrix for each point on an absorbing face. */
export interface BoundaryMatrices {
  /** Each point's row. Rows ascend with the points. */
  readonly rows: ReadonlyMap<number, number>;
  readonly matrices: Float64Array;
}

/**
 * Stacey's dashpots, summed over the faces that meet at each point: C = area · (ρ vp n nᵀ + ρ vs (I − n nᵀ)) in a solid,
 * and area / (ρ vp) in a fluid.
 */
export function assembleStacey(mesh: Mesh, basis: Basis, partition: Partition, numbering: Numbering): BoundaryMatrices {
  const absorbing: number[] = [];
  partition.flags.forEach((flags, entity) => {
    if (flags & ABSORBING) absorbing.push(...entityPoints(numbering, entity));
  });
  const rows = new Map<number, number>();
  Uint32Array.from(absorbing)
    .sort()
    .forEach((point, row) => rows.set(point, row));
  const matrices = new Float64Array(SYMMETRIC_LENGTH * rows.size);

  partition.elements.forEach((element, index) => {
    const faces = mesh.absorbingFaces[element];
    if (!faces) return;
    const material = mesh.materials[mesh.materialOf[element]];
    const map = elementMap(mesh, element);
    const points = elementPoints(numbering, index);
    for (const { node, area } of faceNodes(basis, map, faces)) {
      const { vp, vs, rho } = material.at?.(...nodePosition(mesh, basis, map, node)) ?? material;
      const [x, y, z] = area;
      const size = Math.sqrt(x * x + y * y + z * z);
      const every = partition.fluid ? size / (rho * vp) : rho * vs * size;
      const normal = partition.fluid ? 0 : (rho * (vp - vs)) / size;
      const row = SYMMETRIC_LENGTH * (rows.get(points[node]) as number);
      matrices[row] += every + normal * x * x;
      matrices[row + 1] += every + normal * y * y;
      matrices[row + 2] += every + normal * z * z;
      matrices[row + 3] += normal * x * y;
      matrices[row + 4] += normal * x * z;
      matrices[row + 5] += normal * y * z;
    }
  });
  return { rows, matrices };
}
