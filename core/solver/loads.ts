import type { Basis } from '../mesh/basis.ts';
import type { Mesh, MeshLocation } from '../mesh/mesh.ts';
import type { Vec3 } from '../model/vector.ts';
import { shapeGradients, shapeValues } from './interpolation.ts';
import { symmetricTimes } from './symmetric.ts';

/** A point source, less its time function. */
export interface Load {
  /** Every element that holds the point. A gradient jumps across a face, so the load is their mean. */
  readonly locations: readonly MeshLocation[];
  /** N·m as a symmetric matrix, or N. */
  readonly strength: { readonly tensor: readonly number[] } | { readonly force: Vec3 };
}

/** The force, in N, that a load puts on each node of one of its elements: M · ∇φ, or F φ. */
export function nodalForces(mesh: Mesh, basis: Basis, { strength, locations }: Load, location: MeshLocation): Vec3[] {
  const share = 1 / locations.length;
  if ('tensor' in strength) {
    const tensor = strength.tensor.map((entry) => share * entry);
    return shapeGradients(mesh, basis, location).map((gradient) => symmetricTimes(tensor, 0, gradient));
  }
  const [x, y, z] = strength.force.map((entry) => share * entry);
  return Array.from(shapeValues(basis, location.reference), (value) => [x * value, y * value, z * value]);
}
