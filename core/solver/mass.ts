import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, nodalJacobians } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { addProducts, elementPoints, type Numbering } from '../mesh/numbering.ts';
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
  const media = mediaOf(mesh, basis);
  // Fresh memory that is read before it is written costs two page faults, and not one.
  const mass = new Float64Array(numbering.pointCount).fill(0);
  const map = new Float64Array(MAP_LENGTH);
  const volumes = nodeWeights(basis);
  const [jacobians, inertias] = [0, 1].map(() => new Float64Array(volumes.length));
  let weighed: Medium['inertia'] | undefined;
  elements.forEach((element, index) => {
    if (only && !only(element)) return;
    const medium = media[element];
    if (medium.inertia !== weighed) weigh(medium, volumes, inertias);
    weighed = medium.inertia;
    nodalJacobians(elementMap(mesh, element, map), basis.points, jacobians);
    addProducts(numbering, index, inertias, jacobians, mass);
  });
  return mass;
}

function weigh(medium: Medium, volumes: Float64Array, weighed: Float64Array): void {
  const stride = varies(medium) ? 1 : 0;
  for (let node = 0; node < volumes.length; node++) weighed[node] = medium.inertia[stride * node] * volumes[node];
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
