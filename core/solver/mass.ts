import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, nodalJacobians } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { faceNodes, nodeWeights } from './element-nodes.ts';
import { mediaOf, type Medium, varies } from './media.ts';

/** The diagonal mass that `elements` give to each point of their numbering; with `only`, those that pass it. */
export function assembleMass(
  mesh: Mesh,
  basis: Basis,
  elements: Uint32Array,
  numbering: Numbering,
  only?: (element: number) => boolean,
): Float64Array {
  const { size, points: nodes } = basis;
  const media = mediaOf(mesh, basis);
  // Fresh memory that is read before it is written costs two page faults, and not one.
  const mass = new Float64Array(numbering.pointCount).fill(0);
  const points = new Uint32Array(size ** 3);
  const map = new Float64Array(MAP_LENGTH);
  const jacobians = new Float64Array(points.length);
  const volumes = nodeWeights(basis);
  for (let index = 0; index < elements.length; index++) {
    if (only && !only(elements[index])) continue;
    const medium = media[elements[index]];
    nodalJacobians(elementMap(mesh, elements[index], map), nodes, jacobians);
    elementPoints(numbering, index, points);
    addShares(mass, points, jacobians, volumes, medium);
  }
  return mass;
}

/** A function of its own, so that it is compiled for speed after a few elements and not in the middle of a long loop. */
function addShares(
  mass: Float64Array,
  points: Uint32Array,
  jacobians: Float64Array,
  volumes: Float64Array,
  medium: Medium,
): void {
  const { inertia } = medium;
  const stride = varies(medium) ? 1 : 0;
  for (let node = 0; node < points.length; node++)
    mass[points[node]] += inertia[stride * node] * jacobians[node] * volumes[node];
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
