import type { Material } from '../../model/material.ts';
import { dot, type Vec3 } from '../../model/vector.ts';

export type History = (time: number) => number;

/** Stokes's solution: the displacement at `offset` from a force `force · history(t)` in an unbounded solid. */
export function forceDisplacement(
  { vp, vs, rho }: Material,
  force: Vec3,
  history: History,
  offset: Vec3,
  time: number,
): number[] {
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
