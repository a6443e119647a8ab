import type { Attenuation, Relaxation } from './material.ts';
import { simplexSearch } from './simplex-search.ts';
import { between, logSpaced } from './surface.ts';

// The modulus is M ∝ 1 + u Σ w·iωτ/(1 + iωτ), where u = 1/Q. Asking that Im M = u·Re M is linear in the weights w at
// any Q, however low, and weights that are not negative can never feed a wave.

const FREQUENCIES = 33;

/** Solves a small symmetric system, whose rows end in the right-hand side, holding at 0 what would be negative. */
function nonNegativeSolution(system: readonly number[][], held: readonly number[] = []): number[] {
  const size = system.length;
  const rows = system.map((row, i) => (held.includes(i) ? row.map((_, j) => Number(i === j)) : [...row]));
  for (let pivot = 0; pivot < size; pivot++) {
    for (let i = 0; i < size; i++) {
      const factor = i === pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
      for (let j = pivot; j <= size; j++) rows[i][j] -= factor * rows[pivot][j];
    }
  }
  const solution = rows.map((row, i) => row[size] / row[i]);
  const least = Math.min(...solution);
  return least < 0 ? nonNegativeSolution(system, [...held, solution.indexOf(least)]) : solution;
}

/**
 * The weights with nearly the least worst error in Q, by Lawson's method: least squares in which each frequency counts
 * more as its error stays large. `rates` are the angular frequencies.
 */
function fitWeights(
  loss: number,
  times: readonly number[],
  rates: readonly number[],
): { weights: number[]; error: number } {
  const size = times.length;
  const stored = rates.map((rate) => times.map((time) => (loss * (rate * time) ** 2) / (1 + (rate * time) ** 2)));
  const terms = rates.map((rate, k) => times.map((time, l) => (rate * time) / (1 + (rate * time) ** 2) - stored[k][l]));
  const emphasis = rates.map(() => 1);
  const real = rates.map(() => 1);
  let [weights, error] = [times.map(() => 0), Infinity];
  for (let pass = 0; pass < 8; pass++) {
    const system = times.map(() => new Array<number>(size + 1).fill(0));
    for (let k = 0; k < rates.length; k++) {
      for (let i = 0; i < size; i++) {
        const term = (emphasis[k] * terms[k][i]) / (real[k] * real[k]);
        for (let j = 0; j < size; j++) system[i][j] += term * terms[k][j];
        system[i][size] += term;
      }
    }
    // A trace of damping keeps apart solids that a narrow band cannot tell from each other.
    for (let i = 0; i < size; i++) system[i][i] *= 1 + 1e-10;
    weights = nonNegativeSolution(system);
    error = 0;
    for (let k = 0; k < rates.length; k++) {
      let residual = -1;
      real[k] = 1;
      for (let l = 0; l < size; l++) {
        residual += weights[l] * terms[k][l];
        real[k] += weights[l] * stored[k][l];
      }
      emphasis[k] *= Math.abs(residual / real[k]) + 1e-6;
      error = Math.max(error, Math.abs(residual / real[k]));
    }
  }
  return { weights, error };
}

/** No solid relaxes further than this factor outside the band, so the shortest time stays well above a time step. */
const REACH = 3;

/** The times that best serve both ends of a range of losses. */
function fitTimes(rates: readonly number[], solids: number, losses: readonly number[]): number[] {
  const [lowest, highest] = [Math.log(rates[0]), Math.log(rates[rates.length - 1])];
  const timesOf = (logs: readonly number[]): number[] =>
    logs.map((log) => Math.exp(-Math.min(Math.max(log, lowest - Math.log(REACH)), highest + Math.log(REACH))));
  const cost = (logs: readonly number[]): number =>
    Math.max(...losses.map((loss) => fitWeights(loss, timesOf(logs), rates).error));
  const start = Array.from({ length: solids }, (_, solid) =>
    between(lowest - 0.2, highest + 0.2, solids === 1 ? 0.5 : solid / (solids - 1)),
  );
  const found = simplexSearch(cost, start, (log) => log + 0.2, { tolerance: 3e-3, evaluations: 40 * solids });
  return timesOf(found).sort((a, b) => b - a);
}

/** The complex modulus at a frequency, in units of the one that the speeds give. */
export function modulusAt(
  times: readonly number[],
  { unrelaxed, defects }: Relaxation,
  frequency: number,
): [number, number] {
  let real = unrelaxed;
  let imaginary = 0;
  for (let solid = 0; solid < times.length; solid++) {
    const phase = 2 * Math.PI * frequency * times[solid];
    real -= defects[solid] / (1 + phase * phase);
    imaginary += (defects[solid] * phase) / (1 + phase * phase);
  }
  return [real, imaginary];
}

/** The square of the phase speed of a complex modulus, at unit density: 1/(Re M^−½)². */
export function squaredPhaseSpeed({ 0: real, 1: imaginary }: readonly number[]): number {
  const squared = real * real + imaginary * imaginary;
  return (2 * squared) / (Math.sqrt(squared) + real);
}

export interface FlatFit {
  readonly band: readonly number[];
  readonly reference: number;
  readonly solids: number;
  /** The least and greatest Q for which the times are chosen. */
  readonly qualities: readonly number[];
}

/** Steps in the table of weights, which runs from no loss to Q = 1. */
const TABLE_STEPS = 400;

/** Standard linear solids with a flat Q over a band, and the given speed at the reference frequency. */
export function flatAttenuation({ band, reference, solids, qualities }: FlatFit): Attenuation {
  const rates = logSpaced(band, FREQUENCIES).map((frequency) => 2 * Math.PI * frequency);
  const times = fitTimes(
    rates,
    solids,
    [...new Set(qualities)].map((q) => 1 / q),
  );
  // The solids do not disperse outside their band, so a reference there is reached by the law of constant Q.
  const anchor = Math.min(Math.max(reference, band[0]), band[1]);
  const table = new Array<number[] | undefined>(TABLE_STEPS + 1).fill(undefined);
  const weightsAt = (step: number): number[] => (table[step] ??= fitWeights(step / TABLE_STEPS, times, rates).weights);
  return {
    times,
    relaxation(q: number): Relaxation {
      const loss = Math.min(1 / q, 1);
      const step = Math.min(Math.floor(loss * TABLE_STEPS), TABLE_STEPS - 1);
      const below = weightsAt(step);
      const above = weightsAt(step + 1);
      // Plain loops, since a 3-D model asks twice at every node.
      const relaxation = { unrelaxed: 1, defects: below.slice() };
      const { defects } = relaxation;
      for (let solid = 0; solid < defects.length; solid++)
        relaxation.unrelaxed += defects[solid] = loss * between(below[solid], above[solid], loss * TABLE_STEPS - step);
      const wanted = anchor === reference ? 1 : (anchor / reference) ** ((2 * Math.atan(loss)) / Math.PI);
      const scale = wanted / squaredPhaseSpeed(modulusAt(times, relaxation, anchor));
      relaxation.unrelaxed *= scale;
      for (let solid = 0; solid < defects.length; solid++) defects[solid] *= scale;
      return relaxation;
    },
  };
}
