import { elementMap, mapCofactors } from '../mesh/element-map.ts';
import { elementCount, type Mesh } from '../mesh/mesh.ts';

/** Typical sizes in a mesh, in SI units. They are powers of two, so scaling by them rounds nothing. */
export interface Scales {
  readonly length: number;
  readonly density: number;
  readonly modulus: number;
}

export function nearestPowerOfTwo(value: number): number {
  return value > 0 ? 2 ** Math.round(Math.log2(value)) : 1;
}

export function scalesOf(mesh: Mesh): Scales {
  // The golden section avoids the edges of a grid, where a sponge has its huge elements.
  const element = Math.floor(0.618 * elementCount(mesh));
  const { vp, rho } = mesh.materials[mesh.materialOf[element]];
  return {
    length: nearestPowerOfTwo(Math.cbrt(mapCofactors(elementMap(mesh, element), 0, 0, 0, new Float64Array(9)))),
    density: nearestPowerOfTwo(rho),
    modulus: nearestPowerOfTwo(rho * vp * vp),
  };
}
