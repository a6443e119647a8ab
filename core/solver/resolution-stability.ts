import type { Counts } from './resolution-budget.ts';
import type { Waves } from './resolution-waves.ts';

/** For degrees 2 to 7: the largest eigenvalue of a free one-dimensional element of unit length and speed. */
const EIGENVALUES = [24, 74.31, 183.3, 392, 749.6, 1315] as const;

/** A run keeps this far within its limit. */
const MARGIN = 0.98;

/**
 * An estimate of leapfrog's stability limit, from the thinnest element of each layer. A run takes its limit from the
 * assembled operator instead, which costs too much for a Plan.
 */
export function estimateStableStep({ layers, lengths }: Waves, degree: number, counts: Counts): number {
  const widths = lengths.map((length, axis) => length / counts.columns[axis]);
  const squaredRates = layers.map(({ thinnest, fastest: { vp, vs } }, layer) => {
    const [shortest, ...others] = [...widths, thinnest / counts.layerElements[layer]].sort((a, b) => a - b);
    // Fitted to the element's largest eigenvalue: exact for a thin element, and for one with no shear.
    const across = Math.max(vp ** 2 - vs ** 2, 1.7 * vs ** 2);
    return others.reduce((sum, edge) => sum + across / edge ** 2, (vp / shortest) ** 2);
  });
  return (MARGIN * 2) / Math.sqrt(EIGENVALUES[degree - 2] * Math.max(...squaredRates));
}
