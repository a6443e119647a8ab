import type { Vec3 } from '../model/vector.ts';
import type { Mesh } from './mesh.ts';

/** A map begins with its trilinear terms. The next number is 1 if the 27 terms of a curved element's bulge follow. */
export const TRILINEAR_LENGTH = 24;
export const BULGE = TRILINEAR_LENGTH + 1;
export const MAP_LENGTH = BULGE + 81;

/**
 * Writes an element's map from reference to local coordinates, X = Σ map[m] · ξ^i η^j ζ^k over m = i + 2j + 4k, with
 * x, y and z of term m at 3m. Term 0 is the element's centre. A curved element adds its bulge, with m = i + 3j + 9k.
 */
export function elementMap(
  mesh: Mesh,
  element: number,
  map: Float64Array = new Float64Array(MAP_LENGTH),
): Float64Array {
  const { vertices, corners } = mesh;
  const first = 8 * element;
  for (let c = 0; c < 3; c++) {
    // Half sums and half differences: along ξ for each of its four edges, and then along η and ζ.
    for (let corner = 0; corner < 8; corner += 2) {
      const low = vertices[3 * corners[first + corner] + c];
      const half = (vertices[3 * corners[first + corner + 1] + c] - low) / 2;
      map[3 * corner + c] = low + half;
      map[3 * corner + 3 + c] = half;
    }
    halveAcross(map, c);
    halveAcross(map, c + 3);
  }
  map[TRILINEAR_LENGTH] = 0;
  if (mesh.curves) addBulge(mesh.curves.subarray(81 * element, 81 * (element + 1)), map);
  return map;
}

/** Turns the values at four corners across η and ζ, from `at` on, into their terms. */
function halveAcross(map: Float64Array, at: number): void {
  const lowHalf = (map[at + 6] - map[at]) / 2;
  const highHalf = (map[at + 18] - map[at + 12]) / 2;
  const low = map[at] + lowHalf;
  const rise = (map[at + 12] + highHalf - low) / 2;
  const twist = (highHalf - lowHalf) / 2;
  map[at] = low + rise;
  map[at + 6] = lowHalf + twist;
  map[at + 12] = rise;
  map[at + 18] = twist;
}

/** The terms of the triquadratic through 27 nodes, less the trilinear ones that the map has already. */
function addBulge(nodes: Float64Array, map: Float64Array): void {
  const bulge = map.subarray(BULGE);
  bulge.set(nodes);
  for (let stride = 3; stride < 81; stride *= 3) {
    for (let block = 0; block < 81; block += 3 * stride) {
      for (let at = block; at < block + stride; at++) {
        const [low, middle, high] = [bulge[at], bulge[at + stride], bulge[at + 2 * stride]];
        bulge[at] = middle;
        bulge[at + stride] = (high - low) / 2;
        bulge[at + 2 * stride] = (high + low) / 2 - middle;
      }
    }
  }
  for (let at = 0; at < TRILINEAR_LENGTH; at++) bulge[bulgeEntry(at)] -= map[at];
  map[TRILINEAR_LENGTH] = 1;
}

/** Where the bulge has the same term and axis as a trilinear entry. */
export function bulgeEntry(entry: number): number {
  const term = Math.floor(entry / 3);
  return 3 * ((term & 1) + 3 * ((term >> 1) & 1) + 9 * (term >> 2)) + (entry % 3);
}

/** Coordinate c of the bulge, or of its derivative along a reference axis. */
function bulgeAt(map: Float64Array, c: number, xi: number, eta: number, zeta: number, along: number = -1): number {
  let total = 0;
  for (let k = 0, at = BULGE + c; k < 3; k++) {
    let plane = 0;
    for (let j = 0; j < 3; j++, at += 9) {
      const line = along === 0 ? map[at + 3] + 2 * xi * map[at + 6] : map[at] + xi * (map[at + 3] + xi * map[at + 6]);
      plane += line * monomial(eta, j, along === 1);
    }
    total += plane * monomial(zeta, k, along === 2);
  }
  return total;
}

/** 1, x or x², or its slope. */
function monomial(x: number, power: number, isSlope: boolean): number {
  if (isSlope) return power === 2 ? 2 * x : power;
  return power === 2 ? x * x : power === 1 ? x : 1;
}

/** Local coordinate c of a reference point. */
export function mapAlong(map: Float64Array, c: number, xi: number, eta: number, zeta: number): number {
  const trilinear =
    map[c] +
    xi * map[3 + c] +
    eta * (map[6 + c] + xi * map[9 + c]) +
    zeta * (map[12 + c] + xi * map[15 + c] + eta * (map[18 + c] + xi * map[21 + c]));
  return trilinear + (map[TRILINEAR_LENGTH] ? bulgeAt(map, c, xi, eta, zeta) : 0);
}

/** The local coordinates of a reference point. */
export function mapPoint(map: Float64Array, { 0: xi, 1: eta, 2: zeta }: Vec3): Vec3 {
  return [mapAlong(map, 0, xi, eta, zeta), mapAlong(map, 1, xi, eta, zeta), mapAlong(map, 2, xi, eta, zeta)];
}

/** Whether x goes with ξ alone and y with η, as in the columns of a grid. */
export function isUpright(map: Float64Array, tolerance: number): boolean {
  let leaning = Math.max(Math.abs(map[4]), Math.abs(map[6]));
  for (let at = 9; at < TRILINEAR_LENGTH; at += 3)
    leaning = Math.max(leaning, Math.abs(map[at]), Math.abs(map[at + 1]));
  return leaning <= tolerance;
}

const unwanted = new Float64Array(9);

/** Writes the Jacobian at each node of the lattice that has these coordinates along every axis. */
export function nodalJacobians(map: Float64Array, nodes: Float64Array, jacobians: Float64Array): void {
  const size = nodes.length;
  const plane = size * size;
  if (!map[TRILINEAR_LENGTH] && isUpright(map, 0)) {
    for (let j = 0, column = 0; j < size; j++) {
      for (let i = 0; i < size; i++, column++) {
        const height = map[14] + nodes[i] * map[17] + nodes[j] * (map[20] + nodes[i] * map[23]);
        const jacobian = map[3] * (map[7] * height);
        for (let node = column; node < size * plane; node += plane) jacobians[node] = jacobian;
      }
    }
    return;
  }
  for (let column = 0; column < plane; column++) {
    const xi = nodes[column % size];
    const eta = nodes[(column / size) | 0];
    if (map[TRILINEAR_LENGTH]) {
      for (let k = 0; k < size; k++) jacobians[column + k * plane] = mapCofactors(map, xi, eta, nodes[k], unwanted);
      continue;
    }
    // Along a column the tangents are a + ζ a′, b + ζ b′ and c, so (a × b) · c is a quadratic in ζ.
    // Plain assignments, since destructuring is slow until V8 has optimised this, and that is much of a set-up.
    const ax = map[3] + eta * map[9];
    const ay = map[4] + eta * map[10];
    const az = map[5] + eta * map[11];
    const bx = map[6] + xi * map[9];
    const by = map[7] + xi * map[10];
    const bz = map[8] + xi * map[11];
    const dax = map[15] + eta * map[21];
    const day = map[16] + eta * map[22];
    const daz = map[17] + eta * map[23];
    const dbx = map[18] + xi * map[21];
    const dby = map[19] + xi * map[22];
    const dbz = map[20] + xi * map[23];
    const cx = map[12] + xi * dax + eta * map[18];
    const cy = map[13] + xi * day + eta * map[19];
    const cz = map[14] + xi * daz + eta * map[20];
    const nx = by * cz - bz * cy;
    const ny = bz * cx - bx * cz;
    const nz = bx * cy - by * cx;
    const dnx = dby * cz - dbz * cy;
    const dny = dbz * cx - dbx * cz;
    const dnz = dbx * cy - dby * cx;
    const constant = ax * nx + ay * ny + az * nz;
    const linear = ax * dnx + ay * dny + az * dnz + dax * nx + day * ny + daz * nz;
    const square = dax * dnx + day * dny + daz * dnz;
    for (let k = 0; k < size; k++) jacobians[column + k * plane] = constant + nodes[k] * (linear + nodes[k] * square);
  }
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
  let ax = map[3] + eta * map[9] + zeta * (map[15] + eta * map[21]);
  let ay = map[4] + eta * map[10] + zeta * (map[16] + eta * map[22]);
  let az = map[5] + eta * map[11] + zeta * (map[17] + eta * map[23]);
  let bx = map[6] + xi * map[9] + zeta * (map[18] + xi * map[21]);
  let by = map[7] + xi * map[10] + zeta * (map[19] + xi * map[22]);
  let bz = map[8] + xi * map[11] + zeta * (map[20] + xi * map[23]);
  let cx = map[12] + xi * map[15] + eta * (map[18] + xi * map[21]);
  let cy = map[13] + xi * map[16] + eta * (map[19] + xi * map[22]);
  let cz = map[14] + xi * map[17] + eta * (map[20] + xi * map[23]);
  if (map[TRILINEAR_LENGTH]) {
    ax += bulgeAt(map, 0, xi, eta, zeta, 0);
    ay += bulgeAt(map, 1, xi, eta, zeta, 0);
    az += bulgeAt(map, 2, xi, eta, zeta, 0);
    bx += bulgeAt(map, 0, xi, eta, zeta, 1);
    by += bulgeAt(map, 1, xi, eta, zeta, 1);
    bz += bulgeAt(map, 2, xi, eta, zeta, 1);
    cx += bulgeAt(map, 0, xi, eta, zeta, 2);
    cy += bulgeAt(map, 1, xi, eta, zeta, 2);
    cz += bulgeAt(map, 2, xi, eta, zeta, 2);
  }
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
