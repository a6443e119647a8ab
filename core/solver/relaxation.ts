import { type Complex, over, phasor, times } from '../model/complex.ts';
import type { Attenuation } from '../model/material.ts';

/** Past these the match would stiffen the solid; a stable step on SPECFEM3D's own band is within both. */
const LARGEST_MATCHED_ANGLE = 0.2;
const LONGEST_MATCHED_STEP = 0.5;

type Weights = [now: number, decay: number, next: number];

const wedge = ([a, b]: Complex, [c, d]: Complex): number => a * d - b * c;

/** Exact for a strain that is linear over the step. */
function exactWeights(time: number, dt: number): Weights {
  const lost = -Math.expm1(-dt / time);
  const now = 1 - (lost * time) / dt;
  return [now, 1 - lost, lost - now];
}

/**
 * SPECFEM3D drives its solids with a strain extrapolated from the last two, which adds about (ω dt)² to the losses.
 * These weights respond as its recurrence does at rest and at `angle` = ω dt, and need no older strain.
 */
function extrapolatingWeights([now, decay, next]: Weights, angle: number): Weights {
  const back = phasor(-angle);
  const affine = (constant: number, factor: number): Complex => [constant + factor * back[0], factor * back[1]];
  const exact = over(affine(now, next), affine(1, -decay));
  const wanted = times(times(exact, back), affine(2, -1));
  // now + next · back = wanted · (1 − decay · back), with next = 1 − decay − now, is linear in now and decay.
  const [a, b] = [affine(1, -1), times([wanted[0] - 1, wanted[1]], back)];
  const c: Complex = [wanted[0] - back[0], wanted[1] - back[1]];
  const [newNow, newDecay] = [wedge(c, b) / wedge(a, b), wedge(a, c) / wedge(a, b)];
  return [newNow, newDecay, 1 - newDecay - newNow];
}

/**
 * Three numbers for each standard linear solid, whose relaxed strain obeys τ ζ′ = ε − ζ: ζ = memory + now · ε, and then
 * the memory becomes decay · ζ + next · ε. No old strain is kept.
 */
export function relaxationWeights(attenuation: Attenuation | undefined, dt: number): number[] {
  const { times: solids = [], extrapolatedAt } = attenuation ?? {};
  const angle = Math.min(2 * Math.PI * (extrapolatedAt ?? 0) * dt, LARGEST_MATCHED_ANGLE);
  return solids.flatMap((time) => {
    const exact = exactWeights(time, dt);
    return angle > 0 && dt < LONGEST_MATCHED_STEP * time ? extrapolatingWeights(exact, angle) : exact;
  });
}
