import type { Model } from '../../model/schema.ts';
import type { MeshedGround } from '../../solver/meshed-ground.ts';
import type { Places } from '../../solver/places.ts';
import type { Plan } from '../../solver/plan.ts';
import type { PlacedSource } from '../../solver/run-types.ts';
import type { HarmonicResult, SolveReport } from '../results.ts';
import type { Site } from '../sites.ts';

/** What either method is asked. */
export interface SteadyProblem {
  readonly model: Model;
  readonly plan: Plan;
  readonly ground: MeshedGround;
  readonly places: Places;
  readonly frequencies: readonly number[];
  readonly sites: readonly Site[];
}

/** What either method finds. */
export interface SteadyMotion extends Pick<HarmonicResult, 'transform' | 'deviceBytes'> {
  /** For each frequency, laid out [site][east, north, up][real, imaginary]. */
  readonly motions: readonly Float64Array[];
  readonly solves?: readonly SolveReport[];
  readonly sources: readonly PlacedSource[];
}
