import type { Vec3 } from '../model/vector.ts';

/** A symmetric 3 × 3 matrix is six numbers: xx, yy, zz, xy, xz, yz. */
export const SYMMETRIC_LENGTH = 6;

/** The product of the matrix that starts at `at` with a vector. */
export function symmetricTimes(matrix: ArrayLike<number>, at: number, [x, y, z]: Vec3): Vec3 {
  return [
    matrix[at] * x + matrix[at + 3] * y + matrix[at + 4] * z,
    matrix[at + 3] * x + matrix[at + 1] * y + matrix[at + 5] * z,
    matrix[at + 4] * x + matrix[at + 5] * y + matrix[at + 2] * z,
  ];
}

/** Replaces the matrix B that starts at `at` with (I + factor · B)⁻¹. */
export function invertShifted(matrix: Float64Array, at: number, factor: number): void {
  const xx = 1 + factor * matrix[at];
  const yy = 1 + factor * matrix[at + 1];
  const zz = 1 + factor * matrix[at + 2];
  const xy = factor * matrix[at + 3];
  const xz = factor * matrix[at + 4];
  const yz = factor * matrix[at + 5];
  const adjugate = [
    yy * zz - yz * yz,
    xx * zz - xz * xz,
    xx * yy - xy * xy,
    xz * yz - xy * zz,
    xy * yz - xz * yy,
    xy * xz - xx * yz,
  ];
  const determinant = xx * adjugate[0] + xy * adjugate[3] + xz * adjugate[4];
  for (let index = 0; index < SYMMETRIC_LENGTH; index++) matrix[at + index] = adjugate[index] / determinant;
}
