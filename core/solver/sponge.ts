import { sum } from 'd3-array';
import type { Mesh } from '../mesh/mesh.ts';

/** A damper within one element. Its gain is gains[0] + gains[1] ξ + gains[2] η + gains[3] ζ, but never below 0. */
export interface ElementDamper {
  readonly axis: number;
  readonly gains: readonly number[];
  readonly time: number;
}

/** Those of the element with this map, in the order of their axes. */
export function dampersOf({ sponge, origin }: Mesh, map: Float64Array): ElementDamper[] | undefined {
  return sponge?.(origin[0] + map[0], origin[1] + map[1], origin[2] + map[2])?.flatMap((damper, axis) => {
    if (!damper) return [];
    const { gain, slope, time } = damper;
    return [{ axis, gains: [gain, slope * map[3 + axis], slope * map[6 + axis], slope * map[12 + axis]], time }];
  });
}

export function largestGain({ gains }: ElementDamper): number {
  return sum(gains, Math.abs);
}

/**
 * With g the gradient along a damper's axis, its spring bears q = memory + drive · gain · g, and the memory then becomes
 * decay · q − drive · gain · g. This is exact for a strain that is linear over the step.
 */
export function damperWeights({ time }: ElementDamper, dt: number): { drive: number; decay: number } {
  const lost = -Math.expm1(-dt / time);
  return { drive: (lost * time) / dt, decay: 1 - lost };
}
