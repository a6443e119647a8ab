import type { SourceStrength, Tensor } from '../../../../core/model/sources.ts';
import { cross, dot } from '../../../../core/model/vector.ts';
import type { Vec3 } from '../../../../core/model/vector.ts';

export interface FaultPlane {
  readonly strike: number;
  readonly dip: number;
  readonly rake: number;
}

const DEGREES = 180 / Math.PI;

/** The ray through a point of the unit disc, in the equal-area projection of the lower hemisphere. */
export function rayAt(east: number, north: number): Vec3 {
  const squared = east * east + north * north;
  const stretch = Math.sqrt(2 - squared);
  return [east * stretch, north * stretch, squared - 1];
}

/** The P wave's amplitude along a ray: positive where the first motion is away from the source. */
function firstMotion(strength: SourceStrength, ray: Vec3): number {
  if ('force' in strength) return dot(strength.force, ray);
  const [xx, yy, zz, xy, xz, yz] = strength.tensor;
  const [x, y, z] = ray;
  return xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + xz * x * z + yz * y * z);
}

/** How much of each pixel of a square, in rows from the north, is compressional: 0 to 1. */
export function compressionMask(strength: SourceStrength, size: number): Float32Array {
  const mask = new Float32Array(size * size);
  const within = [1 / 6, 1 / 2, 5 / 6];
  for (let pixel = 0; pixel < mask.length; pixel++) {
    for (const across of within) {
      for (const down of within) {
        const east = (2 * ((pixel % size) + across)) / size - 1;
        const north = 1 - (2 * (Math.floor(pixel / size) + down)) / size;
        if (east * east + north * north <= 1 && firstMotion(strength, rayAt(east, north)) > 0) mask[pixel] += 1 / 9;
      }
    }
  }
  return mask;
}

/** Eigenvalues with their unit vectors, from pressure to tension, by Jacobi's rotations. */
function principalAxes([xx, yy, zz, xy, xz, yz]: Tensor): { value: number; axis: Vec3 }[] {
  const matrix = [[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]]; // prettier-ignore
  const axes: [number, number, number][] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]; // prettier-ignore
  for (let turn = 0; turn < 24; turn++) {
    const [p, q] = [turn % 3, (turn + 1) % 3];
    if (!matrix[p][q]) continue;
    const angle = Math.atan((2 * matrix[p][q]) / (matrix[p][p] - matrix[q][q])) / 2;
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const rotate = (a: number, b: number): [number, number] => [c * a + s * b, c * b - s * a];
    for (const row of matrix) [row[p], row[q]] = rotate(row[p], row[q]);
    for (let k = 0; k < 3; k++) {
      [matrix[p][k], matrix[q][k]] = rotate(matrix[p][k], matrix[q][k]);
      [axes[p][k], axes[q][k]] = rotate(axes[p][k], axes[q][k]);
    }
  }
  return axes.map((axis, index) => ({ value: matrix[index][index], axis })).sort((a, b) => a.value - b.value);
}

function faultPlane(normal: Vec3, slip: Vec3): FaultPlane {
  const sign = normal[2] < 0 ? -1 : 1;
  const upward: Vec3 = [sign * normal[0], sign * normal[1], sign * normal[2]];
  const strike = Math.atan2(-upward[1], upward[0]);
  const along: Vec3 = [Math.sin(strike), Math.cos(strike), 0];
  return {
    strike: (strike * DEGREES + 360) % 360,
    dip: Math.acos(Math.min(upward[2], 1)) * DEGREES,
    rake: Math.atan2(sign * dot(slip, cross(upward, along)), sign * dot(slip, along)) * DEGREES,
  };
}

/** The two planes of the double couple nearest to a tensor, the steeper first, and the share of the tensor that it explains. */
export function nearestDoubleCouple(tensor: Tensor): { planes: [FaultPlane, FaultPlane]; share: number } {
  const [pressure, neutral, tension] = principalAxes(tensor);
  const between = (sign: number): Vec3 => {
    const [x, y, z] = tension.axis.map((value, k) => (value + sign * pressure.axis[k]) / Math.SQRT2);
    return [x, y, z];
  };
  const [first, second] = [faultPlane(between(1), between(-1)), faultPlane(between(-1), between(1))];
  const isotropic = (pressure.value + neutral.value + tension.value) / 3;
  const largest = Math.max(tension.value - isotropic, isotropic - pressure.value);
  return {
    planes: first.dip >= second.dip ? [first, second] : [second, first],
    share: (largest - 2 * Math.abs(neutral.value - isotropic)) / (largest + Math.abs(isotropic)) || 0,
  };
}
