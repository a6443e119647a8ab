import type { Quantity } from '../model/schema.ts';
import type { Samples } from '../model/traces.ts';

/** What can be had of traces: what a run records, and the two more that follow from a derivative or an integral. */
export type Measure = Quantity | 'rotationRate' | 'fibreStrain';

/** Each measure in a row is the rate of the one before. */
const CHAINS: readonly (readonly Measure[])[] = [
  ['displacement', 'velocity', 'acceleration'],
  ['pressure'],
  ['strain'],
  ['rotation', 'rotationRate'],
  ['fibreStrain', 'strainRate'],
];

function chainOf(measure: Measure): readonly Measure[] {
  return CHAINS.find((chain) => chain.includes(measure)) ?? [];
}

export function derivativesBetween(from: Measure, to: Measure): number {
  return chainOf(from).indexOf(to) - chainOf(from).indexOf(from);
}

/** Sixth order: 0.04 % at ten samples a period. */
const STENCIL_POINTS = 7;

/**
 * The recorded quantity from which `wanted` is best made, if any: the nearest, and of two the higher derivative, since
 * integrating smooths the rounding that differentiating would amplify.
 */
export function bestSourceOf(wanted: Measure, recorded: readonly Quantity[]): Quantity | undefined {
  const steps = (quantity: Quantity): number => derivativesBetween(wanted, quantity);
  return recorded
    .filter((quantity) => chainOf(wanted).includes(quantity))
    .sort((a, b) => Math.abs(steps(a)) - Math.abs(steps(b)) || steps(b) - steps(a))
    .at(0);
}

/** Turns one quantity into another. Integrals start from rest at the first sample. */
export function convert(samples: Samples, interval: number, from: Measure, to: Measure): Samples {
  const steps = derivativesBetween(from, to);
  let values = samples;
  for (let step = 0; step < Math.abs(steps); step++) values = (steps > 0 ? differentiate : integrate)(values, interval);
  return values;
}

/** Centred differences, which turn one-sided towards the ends and keep their order there. */
export function differentiate(samples: Samples, interval: number): Float64Array {
  const count = samples.length;
  const slopes = new Float64Array(count);
  for (let n = 3; n < count - 3; n++) {
    const near = samples[n + 1] - samples[n - 1];
    const middle = samples[n + 2] - samples[n - 2];
    const far = samples[n + 3] - samples[n - 3];
    slopes[n] = (45 * near - 9 * middle + far) / (60 * interval);
  }
  const points = Math.min(STENCIL_POINTS, count);
  for (let n = 0; n < Math.min(3, count); n++) {
    slopes[n] = polynomialSlope(samples.subarray(0, points), n) / interval;
    slopes[count - 1 - n] = polynomialSlope(samples.subarray(count - points), points - 1 - n) / interval;
  }
  return slopes;
}

/** The trapezoid rule less its leading error (Euler-Maclaurin): 0.02 % at ten samples a period, where it had 3 %. */
export function integrate(samples: Samples, interval: number): Float64Array {
  const values = differentiate(samples, interval);
  const firstSlope = values[0];
  let area = 0;
  for (let n = 0; n < samples.length; n++) {
    if (n > 0) area += (interval * (samples[n - 1] + samples[n])) / 2;
    values[n] = area - (interval * interval * (values[n] - firstSlope)) / 12;
  }
  return values;
}

/** The slope, at index `at`, of the polynomial through all of `values`. */
function polynomialSlope(values: Samples, at: number): number {
  let slope = 0;
  for (let node = 0; node < values.length; node++) {
    if (node === at) continue;
    let weight = 1 / (node - at);
    for (let other = 0; other < values.length; other++) {
      if (other !== node && other !== at) weight *= (at - other) / (node - other);
    }
    slope += weight * (values[node] - values[at]);
  }
  return slope;
}
