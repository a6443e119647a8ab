import { type Basis, basisSlopes, basisValues } from '../mesh/basis.ts';
import { elementMap, mapCofactors } from '../mesh/element-map.ts';
import type { Mesh, MeshLocation } from '../mesh/mesh.ts';
import type { Vec3 } from '../model/vector.ts';

function tensorProduct([alongXi, alongEta, alongZeta]: readonly Float64Array[]): Float64Array {
  const size = alongXi.length;
  const product = new Float64Array(size ** 3);
  for (let k = 0, node = 0; k < size; k++) {
    for (let j = 0; j < size; j++) {
      for (let i = 0; i < size; i++) product[node++] = alongXi[i] * alongEta[j] * alongZeta[k];
    }
  }
  return product;
}

/** Each node's shape function at a reference point. */
export function shapeValues(basis: Basis, reference: Vec3): Float64Array {
  return tensorProduct(reference.map((at) => basisValues(basis, at)));
}

/** The gradient of each node's shape function at a point, in 1/m. */
export function shapeGradients(mesh: Mesh, basis: Basis, { element, reference }: MeshLocation): Vec3[] {
  const cofactors = new Float64Array(9);
  const jacobian = mapCofactors(elementMap(mesh, element), ...reference, cofactors);
  const [dXi, dEta, dZeta] = [0, 1, 2].map((axis) =>
    tensorProduct(reference.map((at, along) => (along === axis ? basisSlopes : basisValues)(basis, at))),
  );
  return Array.from(dXi, (_, node) => {
    const along = (c: number): number =>
      (dXi[node] * cofactors[c] + dEta[node] * cofactors[3 + c] + dZeta[node] * cofactors[6 + c]) / jacobian;
    return [along(0), along(1), along(2)];
  });
}
