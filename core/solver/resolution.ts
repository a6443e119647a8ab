import type { Model } from '../model/schema.ts';
import { elementsIn, ErrorBudget, wholeElements, type Counts } from './resolution-budget.ts';
import { reliefGap, type ReliefGap } from './resolution-relief.ts';
import { estimateStableStep } from './resolution-stability.ts';
import type { Waves } from './resolution-waves.ts';

export const DEFAULT_DEGREE = 4;

/** The error allowed in a wave of the model's `frequency` at the farthest station, as a share of its amplitude. */
export const TOLERANCES: Readonly<Record<Model['accuracy'], number>> = { draft: 0.1, standard: 0.02, fine: 0.005 };

/** How far the mesh may stray from the terrain or an interface, in shortest wavelengths. */
const RELIEF_TOLERANCES: Readonly<Record<Model['accuracy'], number>> = {
  draft: 1 / 15,
  standard: 1 / 40,
  fine: 1 / 80,
};
const RELIEF_REFINEMENTS = [1, 1.2, 1.4, 1.7, 2];

/** The part of the tolerance that the step gets however coarse a mesh the user asks for. */
const LEAST_STEP_SHARE = 0.2;

/** A mesh and a step, and what they are good for. */
export interface Resolution extends Counts {
  readonly degree: number;
  readonly pointsPerWavelength: number;
  /** The shortest wavelength at the model's frequency, m. */
  readonly wavelength: number;
  readonly band: number;
  readonly accurateStep: number;
  readonly dt: number;
  /** Present if the mesh strays too far from the terrain or an interface. */
  readonly unresolved?: ReliefGap;
}

/** Rounds an automatic step down to two significant digits, so that every executor takes the same one. */
export function roundStep(dt: number): number {
  const [digits, exponent] = dt.toExponential(12).split('e');
  return Number(`${digits.slice(0, 3)}e${exponent}`);
}

/** Steps in a run, the first being at the start time. An automatic step covers the whole duration. */
export function stepCount({ duration, time }: Pick<Model, 'duration' | 'time'>, dt: number): number {
  return (time?.step === undefined ? Math.ceil(duration / dt - 1e-9) : Math.round(duration / dt)) + 1;
}

/**
 * Of the meshes that keep the promise, the one with the fewest elements × steps. A finer mesh leaves more of the
 * tolerance to the step, until the stability limit takes over.
 */
function cheapestCounts(
  waves: Waves,
  degree: number,
  budget: ErrorBudget,
  tolerance: number,
  leastColumns: readonly number[],
): Counts {
  let best: Counts | undefined;
  let leastCost = Infinity;
  for (let points = 3, last = 1000; points < last; points *= 1.02) {
    const { columns, layerElements } = budget.countsFor(points);
    const raised = { columns: columns.map((count, axis) => Math.max(count, leastColumns[axis])), layerElements };
    const counts = budget.suitMoments(raised, tolerance);
    const left = budget.leftForStep(counts, tolerance);
    if (!(left >= LEAST_STEP_SHARE * tolerance)) continue;
    last = Math.min(last, 1.5 * points);
    const cost = elementsIn(counts) / Math.min(budget.stepFor(left), estimateStableStep(waves, degree, counts));
    if (cost < leastCost) [best, leastCost] = [counts, cost];
  }
  return best ?? budget.countsFor(1000);
}

/** The counts that follow from the model's settings, before those that it fixes outright. */
function freeCounts(model: Model, waves: Waves, degree: number, budget: ErrorBudget, allowedGap: number): Counts {
  const { pointsPerWavelength, elementSize, columns } = model.mesh ?? {};
  if (pointsPerWavelength) return budget.countsFor(pointsPerWavelength);
  if (elementSize) {
    return {
      columns: [model.domain.x, model.domain.y].map(([low, high]) => wholeElements((high - low) / elementSize)),
      layerElements: waves.layers.map(({ thickest }) => wholeElements(thickest / elementSize)),
    };
  }
  const tolerance = TOLERANCES[model.accuracy];
  const counts = cheapestCounts(waves, degree, budget, tolerance, [1, 1]);
  if (columns) return counts;
  const refined = RELIEF_REFINEMENTS.map((factor) => counts.columns.map((count) => Math.ceil(count * factor)));
  const enough = refined.find(
    (tried, index) => index === refined.length - 1 || (reliefGap(model, tried)?.gap ?? 0) <= allowedGap,
  );
  return !enough || enough === refined[0] ? counts : cheapestCounts(waves, degree, budget, tolerance, enough);
}

/** The highest frequency, within a factor of a million of `guess`, for which a test holds. */
export function highestFrequency(guess: number, holds: (frequency: number) => boolean): number {
  let [low, high] = [guess / 1e6, guess * 1e6];
  while (high > 1.002 * low) {
    const middle = Math.sqrt(low) * Math.sqrt(high);
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Whether the model takes any part of the mesh's size or of the step out of the automatic choice. */
function isOverridden({ mesh, layers, time }: Model): boolean {
  const settings = [mesh?.pointsPerWavelength, mesh?.elementSize, mesh?.columns, time?.step];
  return settings.some(Boolean) || layers.some(({ elements }) => elements);
}

export function chooseResolution(model: Model, waves: Waves): Resolution {
  const degree = model.mesh?.degree ?? DEFAULT_DEGREE;
  const tolerance = TOLERANCES[model.accuracy];
  const budget = new ErrorBudget(waves, degree, model.frequency);
  const wavelength = budget.slowest / model.frequency;
  const allowedGap = RELIEF_TOLERANCES[model.accuracy] * wavelength;
  const free = freeCounts(model, waves, degree, budget, allowedGap);
  const counts = {
    columns: model.mesh?.columns ?? free.columns,
    layerElements: model.layers.map(({ elements }, layer) => elements ?? free.layerElements[layer]),
  };
  const accurateStep = budget.stepFor(Math.max(budget.leftForStep(counts, tolerance), LEAST_STEP_SHARE * tolerance));
  const dt = model.time?.step ?? roundStep(Math.min(accurateStep, estimateStableStep(waves, degree, counts)));
  const carries = (frequency: number): boolean =>
    new ErrorBudget(waves, degree, frequency).total(counts, dt) <= tolerance;
  const band = isOverridden(model)
    ? Number(highestFrequency(model.frequency, carries).toPrecision(3))
    : model.frequency;
  const relief = reliefGap(model, counts.columns);
  return {
    ...counts,
    degree,
    pointsPerWavelength: budget.pointsPerWavelength(counts),
    wavelength,
    band,
    accurateStep,
    dt,
    ...(relief && relief.gap > allowedGap && { unresolved: relief }),
  };
}
