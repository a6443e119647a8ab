import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';

/** The diagonal mass, in kg, that `elements` give to each point of their numbering. */
export function assembleMass(mesh: Mesh, basis: Basis, elements: Uint32Array, numbering: Numbering): Float64Array {
  const { size, points: nodes, weights } = basis;
  const mass = new Float64Array(numbering.pointCount);
  const points = new Uint32Array(size ** 3);
  const map = new Float64Array(MAP_LENGTH);
  const cofactors = new Float64Array(9);
  for (let index = 0; index < elements.length; index++) {
    const { rho } = mesh.materials[mesh.materialOf[elements[index]]];
    elementMap(mesh, elements[index], map);
    elementPoints(numbering, index, points);
    for (let k = 0, node = 0; k < size; k++) {
      for (let j = 0; j < size; j++) {
        for (let i = 0; i < size; i++, node++) {
          const jacobian = mapCofactors(map, nodes[i], nodes[j], nodes[k], cofactors);
          mass[points[node]] += rho * jacobian * weights[i] * weights[j] * weights[k];
        }
      }
    }
  }
  return mass;
}
