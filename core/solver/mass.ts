import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { faceNodes } from './element-nodes.ts';
import { mediaOf, varies } from './media.ts';

/** The diagonal mass that `elements` give to each point of their numbering; with `only`, those that pass it. */
export function assembleMass(
  mesh: Mesh,
  basis: Basis,
  elements: Uint32Array,
  numbering: Numbering,
  only?: (element: number) => boolean,
): Float64Array {
  const { size, points: nodes, weights } = basis;
  const media = mediaOf(mesh, basis);
  const mass = new Float64Array(numbering.pointCount);
  const points = new Uint32Array(size ** 3);
  const map = new Float64Array(MAP_LENGTH);
  const cofactors = new Float64Array(9);
  for (let index = 0; index < elements.length; index++) {
    if (only && !only(elements[index])) continue;
    const medium = media[elements[index]];
    const stride = Number(varies(medium));
    elementMap(mesh, elements[index], map);
    elementPoints(numbering, index, points);
    for (let k = 0, node = 0; k < size; k++) {
      for (let j = 0; j < size; j++) {
        for (let i = 0; i < size; i++, node++) {
          const jacobian = mapCofactors(map, nodes[i], nodes[j], nodes[k], cofactors);
          mass[points[node]] += medium.inertia[stride * node] * jacobian * weights[i] * weights[j] * weights[k];
        }
      }
    }
  }
  return mass;
}

/** An infinite mass holds χ, and so the pressure, at zero on a fluid's free surface. */
export function holdReleased(
  mesh: Mesh,
  basis: Basis,
  elements: Uint32Array,
  numbering: Numbering,
  mass: Float64Array,
): void {
  elements.forEach((element, index) => {
    const faces = mesh.releasedFaces?.[element];
    if (!faces) return;
    const points = elementPoints(numbering, index);
    for (const { node } of faceNodes(basis, elementMap(mesh, element), faces)) mass[points[node]] = Infinity;
  });
}
