import type { Basis } from '../mesh/basis.ts';
import { elementMap, mapCofactors } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, entityPoints, type Numbering } from '../mesh/numbering.ts';
import { ABSORBING, type Partition } from '../mesh/partition.ts';
import { SYMMETRIC_LENGTH } from './symmetric.ts';

/** A symmetric matrix for each point on an absorbing face. */
export interface BoundaryMatrices {
  /** Each point's row. Rows ascend with the points. */
  readonly rows: ReadonlyMap<number, number>;
  readonly matrices: Float64Array;
}

/** Stacey's dashpots, C = area · (ρ vp n nᵀ + ρ vs (I − n nᵀ)), summed over the faces that meet at each point. */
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

  const { size, degree, points: nodes, weights } = basis;
  const cofactors = new Float64Array(9);
  const at = [0, 0, 0];
  partition.elements.forEach((element, index) => {
    const faces = mesh.absorbingFaces[element];
    if (!faces) return;
    const { vp, vs, rho } = mesh.materials[mesh.materialOf[element]];
    const map = elementMap(mesh, element);
    const points = elementPoints(numbering, index);
    for (let face = 0; face < 6; face++) {
      if (!(faces & (1 << face))) continue;
      const axis = face >> 1;
      at[axis] = face & 1 ? degree : 0;
      for (let node = 0; node < size * size; node++) {
        const first = (at[(axis + 1) % 3] = node % size);
        const second = (at[(axis + 2) % 3] = Math.floor(node / size));
        mapCofactors(map, nodes[at[0]], nodes[at[1]], nodes[at[2]], cofactors);
        const [x, y, z] = [cofactors[3 * axis], cofactors[3 * axis + 1], cofactors[3 * axis + 2]];
        const length = Math.sqrt(x * x + y * y + z * z);
        const shear = rho * vs * length * weights[first] * weights[second];
        const normal = (shear * (vp / vs - 1)) / (length * length);
        const row = SYMMETRIC_LENGTH * (rows.get(points[at[0] + size * (at[1] + size * at[2])]) as number);
        matrices[row] += shear + normal * x * x;
        matrices[row + 1] += shear + normal * y * y;
        matrices[row + 2] += shear + normal * z * z;
        matrices[row + 3] += normal * x * y;
        matrices[row + 4] += normal * x * z;
        matrices[row + 5] += normal * y * z;
      }
    }
  });
  return { rows, matrices };
}
