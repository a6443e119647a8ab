import type { Material } from '../../model/material.ts';
import type { Zone } from './zones.ts';

/** For degrees 2 to 7: the largest eigenvalue of a free one-dimensional element of unit length and speed. */
const EIGENVALUES = [24, 74.31, 183.3, 392, 749.6, 1315] as const;

/** A run keeps this far within its limit. */
const MARGIN = 0.98;
/** Room for a thin sheet's slope and its other two edges. */
const SHEET_MARGIN = 1.3;

/**
 * An estimate of leapfrog's stability limit for a box with these edges. A run takes its limit from the operator
 * instead, which costs too much for a Plan.
 */
export function stableStepOfBox({ vp, vs }: Material, edges: readonly number[], degree: number): number {
  const [shortest, ...others] = edges.toSorted((a, b) => a - b);
  // Fitted to the element's largest eigenvalue: exact for a thin element, and for one with no shear.
  const across = Math.max(vp ** 2 - vs ** 2, 1.7 * vs ** 2);
  const squaredRate = others.reduce((sum, edge) => sum + across / edge ** 2, (vp / shortest) ** 2);
  return (MARGIN * 2) / Math.sqrt(EIGENVALUES[degree - 2] * squaredRate);
}

/** About the least height of a zone's elements that leaves a step stable. */
export function thinnestStableSheet({ fastest }: Zone, degree: number, dt: number): number {
  return (SHEET_MARGIN * dt) / stableStepOfBox(fastest, [1], degree);
}
