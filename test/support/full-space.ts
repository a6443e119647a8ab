import type { Material } from '../../core/model/material.ts';
import { dot, type Vec3 } from '../../core/model/vector.ts';

type History = (time: number) => number;

/** Stokes's solution: the displacement at `offset` from a force `force · history(t)` in an unbounded solid. */
export function forceDisplacement(
  { vp, vs, rho }: Material,
  force: Vec3,
  history: History,
  offset: Vec3,
  time: number,
) {
  const r = Math.hypot(...offset);
  const along = dot(force, offset) / r;
  // The near field, ∫ τ history(t − τ) dτ between the two arrivals, by Simpson's rule.
  const intervals = 200;
  const width = (r / vs - r / vp) / intervals;
  let near = 0;
  for (let n = 0; n <= intervals; n++) {
    const lag = r / vp + n * width;
    near += ((n % intervals === 0 ? 1 : n % 2 ? 4 : 2) * width * lag * history(time - lag)) / 3;
  }
  return force.map((component, axis) => {
    const radial = (along * offset[axis]) / r;
    const p = (radial * history(time - r / vp)) / (vp * vp * r);
    const s = ((component - radial) * history(time - r / vs)) / (vs * vs * r);
    return (((3 * radial - component) * near) / r ** 3 + p + s) / (4 * Math.PI * rho);
  });
}

/** The same for a moment tensor, given by its columns, as three pairs of opposed forces very close together. */
export function momentDisplacement(material: Material, columns: Vec3[], history: History, offset: Vec3, time: number) {
  const arm = 1e-4 * Math.hypot(...offset);
  const total = [0, 0, 0];
  columns.forEach((column, along) => {
    for (const side of [1, -1]) {
      const moved = offset.map((at, axis) => at - (axis === along ? side * arm : 0)) as unknown as Vec3;
      forceDisplacement(material, column, history, moved, time).forEach(
        (u, axis) => (total[axis] += (side * u) / (2 * arm)),
      );
    }
  });
  return total;
}
