import type { Vec3 } from '../model/vector.ts';
import type { Mesh } from './mesh.ts';

/** The numbers in an element's map. */
export const MAP_LENGTH = 24;

/**
 * Writes an element's map from reference to local coordinates, X = Σ map[m] · ξ^i η^j ζ^k over m = i + 2j + 4k, with
 * x, y and z of term m at 3m. Term 0 is the element's centre.
 */
export function elementMap(
  mesh: Mesh,
  element: number,
  map: Float64Array = new Float64Array(MAP_LENGTH),
): Float64Array {
  for (let corner = 0; corner < 8; corner++) {
    const vertex = 3 * mesh.corners[8 * element + corner];
    map[3 * corner] = mesh.vertices[vertex];
    map[3 * corner + 1] = mesh.vertices[vertex + 1];
    map[3 * corner + 2] = mesh.vertices[vertex + 2];
  }
  // Half sums and half differences along each axis in turn.
  for (let stride = 3; stride < MAP_LENGTH; stride *= 2) {
    for (let block = 0; block < MAP_LENGTH; block += 2 * stride) {
      for (let low = block; low < block + stride; low++) {
        const half = (map[low + stride] - map[low]) / 2;
        map[low] += half;
        map[low + stride] = half;
      }
    }
  }
  return map;
}

/** The local coordinates of a reference point. */
export function mapPoint(map: Float64Array, [xi, eta, zeta]: Vec3): Vec3 {
  const along = (c: number): number =>
    map[c] +
    xi * map[3 + c] +
    eta * (map[6 + c] + xi * map[9 + c]) +
    zeta * (map[12 + c] + xi * map[15 + c] + eta * (map[18 + c] + xi * map[21 + c]));
  return [along(0), along(1), along(2)];
}

/**
 * Writes the cofactors of the map's Jacobian and returns its determinant J. `cofactors[3a + c]` is J · ∂ξ_a/∂x_c, so
 * row a is also the normal to a surface of constant ξ_a, with the length of its area element.
 */
export function mapCofactors(
  map: Float64Array,
  xi: number,
  eta: number,
  zeta: number,
  cofactors: Float64Array,
): number {
  const ax = map[3] + eta * map[9] + zeta * (map[15] + eta * map[21]);
  const ay = map[4] + eta * map[10] + zeta * (map[16] + eta * map[22]);
  const az = map[5] + eta * map[11] + zeta * (map[17] + eta * map[23]);
  const bx = map[6] + xi * map[9] + zeta * (map[18] + xi * map[21]);
  const by = map[7] + xi * map[10] + zeta * (map[19] + xi * map[22]);
  const bz = map[8] + xi * map[11] + zeta * (map[20] + xi * map[23]);
  const cx = map[12] + xi * map[15] + eta * (map[18] + xi * map[21]);
  const cy = map[13] + xi * map[16] + eta * (map[19] + xi * map[22]);
  const cz = map[14] + xi * map[17] + eta * (map[20] + xi * map[23]);
  cofactors[0] = by * cz - bz * cy;
  cofactors[1] = bz * cx - bx * cz;
  cofactors[2] = bx * cy - by * cx;
  cofactors[3] = cy * az - cz * ay;
  cofactors[4] = cz * ax - cx * az;
  cofactors[5] = cx * ay - cy * ax;
  cofactors[6] = ay * bz - az * by;
  cofactors[7] = az * bx - ax * bz;
  cofactors[8] = ax * by - ay * bx;
  return ax * cofactors[0] + ay * cofactors[1] + az * cofactors[2];
}
