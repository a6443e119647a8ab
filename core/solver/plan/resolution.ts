import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import { type Outline, SEA } from '../../mesh/outline.ts';
import type { Model } from '../../model/schema.ts';
import { ErrorBudget, type Counts } from './budget.ts';
import { outlineOf } from './outline.ts';
import { reliefGap, type ReliefGap } from './relief.ts';
import { LEAST_STEP_SHARE, MeshSearch } from './search.ts';
import type { Waves } from './waves.ts';

/** The error allowed in a wave of the model's `frequency` at the farthest station, as a share of its amplitude. */
export const TOLERANCES: Readonly<Record<Model['accuracy'], number>> = { draft: 0.1, standard: 0.02, fine: 0.005 };
/** The budget adds unrelated errors as squares. They can happen to line up, which makes √2 of it, and `fine` allows for that. */
const BUDGETS = { ...TOLERANCES, fine: TOLERANCES.fine / Math.SQRT2 };

/** How far the mesh may stray from the terrain or an interface, in shortest wavelengths. */
const RELIEF_TOLERANCES: Readonly<Record<Model['accuracy'], number>> = {
  draft: 1 / 15,
  standard: 1 / 40,
  fine: 1 / 80,
};
/** A run's step is sure to be stable, which in eleven coarsened meshes took 0.73 to 0.80 of the bricks' estimate. */
const SAFE_SHARE_OF_BRICKS = 0.77;
const RELIEF_REFINEMENTS = [1, 1.2, 1.4, 1.7, 2];

/** A mesh and a step, and what they are good for. */
export interface Resolution {
  /** None for an imported mesh. */
  readonly outline?: Outline;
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

/** The counts that follow from the model's settings, before those that it fixes outright. */
function freeCounts(model: Model, search: MeshSearch, allowedGap: number): Counts {
  const { pointsPerWavelength, elementSize, columns } = model.mesh ?? {};
  if (pointsPerWavelength) return search.withPoints(pointsPerWavelength);
  if (elementSize) return search.withElementSize(elementSize);
  const tolerance = BUDGETS[model.accuracy];
  const counts = search.keepingPromise(tolerance, [1, 1]);
  if (columns) return counts;
  const refined = RELIEF_REFINEMENTS.map((factor) => counts.columns.map((count) => Math.ceil(count * factor)));
  const enough = refined.find(
    (tried, index) => index === refined.length - 1 || (reliefGap(model, tried)?.gap ?? 0) <= allowedGap,
  );
  return !enough || enough === refined[0] ? counts : search.keepingPromise(tolerance, enough);
}

/** The width of each zone's lowest elements under the doublings that a model places itself. */
function givenStrides({ layers, mesh }: Model, { zones }: Waves): number[] {
  return zones.map(({ layer }) => {
    const lowest = 1 + layers.slice(layer + 1).reduce((sum, { elements = 0 }) => sum + elements, 0);
    return layer === SEA ? 1 : 2 ** (mesh?.doublings ?? []).filter((sheet) => sheet >= lowest).length;
  });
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
  const settings = [mesh?.pointsPerWavelength, mesh?.elementSize, mesh?.columns, mesh?.file, time?.step];
  return settings.some(Boolean) || layers.some(({ elements }) => elements);
}

/** The step that goes with a mesh, and what the two are good for. `stableStep` is an estimate. */
export function rateMesh(model: Model, waves: Waves, counts: Counts, stableStep: number): Resolution {
  const degree = model.mesh?.degree ?? DEFAULT_DEGREE;
  const tolerance = BUDGETS[model.accuracy];
  const budget = new ErrorBudget(waves, degree, model.frequency);
  const accurateStep = budget.stepFor(Math.max(budget.leftForStep(counts, tolerance), LEAST_STEP_SHARE * tolerance));
  const dt = model.time?.step ?? roundStep(Math.min(accurateStep, stableStep));
  const carries = (frequency: number): boolean =>
    new ErrorBudget(waves, degree, frequency).total(counts, dt) <= tolerance;
  return {
    degree,
    pointsPerWavelength: budget.pointsPerWavelength(counts),
    wavelength: budget.slowest / model.frequency,
    band: isOverridden(model) ? Number(highestFrequency(model.frequency, carries).toPrecision(3)) : model.frequency,
    accurateStep,
    dt,
  };
}

export function chooseResolution(model: Model, waves: Waves): Resolution & { outline: Outline } {
  const degree = model.mesh?.degree ?? DEFAULT_DEGREE;
  const budget = new ErrorBudget(waves, degree, model.frequency);
  const search = new MeshSearch(model, waves, degree, budget);
  const allowedGap = (RELIEF_TOLERANCES[model.accuracy] * budget.slowest) / model.frequency;
  const free = freeCounts(model, search, allowedGap);
  const counts = {
    columns: model.mesh?.columns ?? free.columns,
    rows: waves.zones.map(({ layer }, zone) => model.layers[layer]?.elements ?? free.rows[zone]),
    strides: model.mesh?.doublings ? givenStrides(model, waves) : free.strides,
  };
  const rating = rateMesh(model, waves, counts, search.stableStep(counts, SAFE_SHARE_OF_BRICKS));
  const relief = reliefGap(model, counts.columns);
  return {
    ...rating,
    outline: outlineOf(model, waves.zones, counts, degree, rating.dt),
    ...(relief && relief.gap > allowedGap && { unresolved: relief }),
  };
}
