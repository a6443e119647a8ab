import type { Attenuation, Relaxation } from './material.ts';
import { simplexSearch } from './simplex-search.ts';
import { logSpaced } from './surface.ts';

/** SPECFEM3D knows no higher Q, and gives this one to a solid that has none. */
export const SPECFEM_HIGHEST_Q = 9000;

/** The strengths y = τε/τσ − 1 that SPECFEM3D's search finds. It stops well short of the best, and so must this. */
function specfemStrengths(q: number, times: readonly number[], band: readonly number[]): number[] {
  const rates = logSpaced(band, 100).map((frequency) => 2 * Math.PI * frequency);
  const misfit = (strainTimes: readonly number[]): number => {
    let sum = 0;
    for (const rate of rates) {
      let [real, imaginary] = [0, 0];
      for (let solid = 0; solid < times.length; solid++) {
        const denominator = 1 + (rate * times[solid]) ** 2;
        real += (1 + rate * rate * strainTimes[solid] * times[solid]) / denominator;
        imaginary += (rate * (strainTimes[solid] - times[solid])) / denominator;
      }
      sum += Math.abs((q * imaginary) / real - 1);
    }
    return sum;
  };
  const start = times.map((time) => time * (1 + 2 / q));
  const found = simplexSearch(misfit, start, (time) => 1.05 * time, { tolerance: 1e-4, evaluations: 600 });
  return found.map((time, solid) => time / times[solid] - 1);
}

export interface SpecfemFit {
  readonly band: readonly number[];
  readonly reference: number;
  /** False repeats what SPECFEM3D does with ANISOTROPY on: the instantaneous stiffness is the one given. */
  readonly scaled: boolean;
  /** One fit serves each tenth of a unit of Q. It is made for the first of these in it, or else for its middle. */
  readonly constants: readonly number[];
}

/** Three standard linear solids as SPECFEM3D fits and scales them. */
export function specfemAttenuation({ band, reference, scaled, constants }: SpecfemFit): Attenuation {
  const centre = Math.sqrt(band[0] * band[1]);
  const times = [band[0], centre, band[1]].map((frequency) => 1 / (2 * Math.PI * frequency));
  const held = (q: number): number => Math.min(Math.max(q, 1), SPECFEM_HIGHEST_Q);
  const binOf = (q: number): number => Math.floor(10 * held(q));
  const fits = new Map<number, number[]>();
  return {
    times,
    // The band ends where the mesh gives out, and a pulse that suits the mesh has its energy about here.
    extrapolatedAt: 0.4 * band[1],
    relaxation(q: number): Relaxation {
      const bin = binOf(q);
      const y =
        fits.get(bin) ??
        specfemStrengths(held(constants.find((other) => binOf(other) === bin) ?? (bin + 0.5) / 10), times, band);
      fits.set(bin, y);
      const total = 3 + y[0] + y[1] + y[2];
      const atCentre = y.reduce(
        (sum, value, solid) => sum + value / (1 + (2 * Math.PI * centre * times[solid]) ** -2),
        3,
      );
      const factor = ((1 + (2 * Math.log(centre / reference)) / (Math.PI * held(q))) * total) / atCentre;
      return { unrelaxed: scaled ? factor : 1, defects: y.map((value) => (factor * value) / total) };
    },
  };
}
