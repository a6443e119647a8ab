import { bisectLeft } from 'd3-array';
import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { ABSORBING, type Partition } from '../mesh/partition.ts';
import { WordList } from '../mesh/word-list.ts';
import { faceNodes, nodePosition } from './element-nodes.ts';
import { SYMMETRIC_LENGTH } from './symmetric.ts';

/** A symmetric matrix for each point on an absorbing face. */
export interface BoundaryMatrices {
  /** The point of each row, ascending. */
  readonly points: Uint32Array;
  readonly matrices: Float64Array;
}

export function rowOf({ points }: BoundaryMatrices, point: number): number | undefined {
  // A GPU's numbering has these points in one run, which spares the search.
  const guess = point - points[0];
  const row = points[guess] === point ? guess : bisectLeft(points, point);
  return points[row] === point ? row : undefined;
}

/** Ascending. Entities are sorted and not points, which are eight times as many. */
function absorbingPoints({ flags }: Partition, { topology, nodeMap, firstPoint }: Numbering): Uint32Array {
  const keys: number[] = [];
  flags.forEach((flag, entity) => {
    if (flag & ABSORBING) keys.push(4 * firstPoint[entity] + topology.dimensions[entity]);
  });
  const points = new WordList();
  for (const key of Float64Array.from(keys).sort()) {
    for (let at = 0; at < nodeMap.entitySizes[key % 4]; at++) points.push(Math.floor(key / 4) + at);
  }
  return points.toArray(Uint32Array);
}

/**
 * Stacey's dashpots, summed over the faces that meet at each point: C = area · (ρ vp n nᵀ + ρ vs (I − n nᵀ)) in a solid,
 * and area / (ρ vp) in a fluid.
 */
export function assembleStacey(mesh: Mesh, basis: Basis, partition: Partition, numbering: Numbering): BoundaryMatrices {
  const absorbing = absorbingPoints(partition, numbering);
  const matrices = new Float64Array(SYMMETRIC_LENGTH * absorbing.length).fill(0);
  const boundary = { points: absorbing, matrices };
  const [map, points] = [new Float64Array(MAP_LENGTH), new Uint32Array(basis.size ** 3)];

  partition.elements.forEach((element, index) => {
    const faces = mesh.absorbingFaces[element];
    if (!faces) return;
    const material = mesh.materials[mesh.materialOf[element]];
    elementMap(mesh, element, map);
    elementPoints(numbering, index, points);
    for (const { node, area } of faceNodes(basis, map, faces)) {
      const { vp, vs, rho } = material.at?.(...nodePosition(mesh, basis, map, node)) ?? material;
      // By index, since destructuring as an array goes through an iterator.
      const { 0: x, 1: y, 2: z } = area;
      const size = Math.sqrt(x * x + y * y + z * z);
      const every = partition.fluid ? size / (rho * vp) : rho * vs * size;
      const normal = partition.fluid ? 0 : (rho * (vp - vs)) / size;
      const row = SYMMETRIC_LENGTH * (rowOf(boundary, points[node]) as number);
      matrices[row] += every + normal * x * x;
      matrices[row + 1] += every + normal * y * y;
      matrices[row + 2] += every + normal * z * z;
      matrices[row + 3] += normal * x * y;
      matrices[row + 4] += normal * x * z;
      matrices[row + 5] += normal * y * z;
    }
  });
  return boundary;
}
