import type { MeshPart } from './assembly.ts';
import { nearestPowerOfTwo, type Scales } from './scales.ts';

/** The SI value of 1 on the device. They keep f32 far from its limits for a model and a source of any size. */
export interface Units extends Scales {
  readonly displacement: number;
}

export function chooseUnits(scales: Scales, largestPushes: Float64Array): Units {
  return { ...scales, displacement: nearestPowerOfTwo(largestPushes.reduce((a, b) => Math.max(a, b), 0)) };
}

export function fieldUnit(units: Units, { scale }: MeshPart): number {
  return units.displacement * scale;
}

/** The unit of a law's coefficients. */
export function coefficientUnit({ density, modulus }: Units, fluid: boolean): number {
  return fluid ? 1 / density : modulus;
}

/** The unit of K u, and of every other force: a volume, in a fluid. */
export function forceUnit({ length, modulus, displacement }: Units, fluid: boolean): number {
  return (fluid ? length : modulus) * length * displacement;
}
