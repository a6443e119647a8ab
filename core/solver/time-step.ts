import { elementMap, mapPoint } from '../mesh/element-map.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import { add } from '../model/vector.ts';
import { describePosition, figure } from '../model/wording.ts';
import { roundStep } from './plan/resolution.ts';
import type { StabilityAnalysis } from './stability.ts';

/** Lanczos approaches an eigenvalue from below, and not every element is solved for. */
const SAFETY = 0.98;

/** The longest step that a run may take on a mesh: the model's own, if it gives one and that is stable. */
export interface StableStep {
  readonly longest: number;
  readonly warnings: readonly Problem[];
}

export function stableStep(analysis: StabilityAnalysis, given: number | undefined): StableStep {
  const { mesh } = analysis;
  const safe = SAFETY * analysis.safeLimit(given && given / SAFETY).dt;
  if (given === undefined || given <= safe) return { longest: given ?? safe, warnings: [] };

  const limit = analysis.sharpLimit();
  const centre = add(mesh.origin, mapPoint(elementMap(mesh, limit.element), [0, 0, 0]));
  const problem = (relation: string): Problem => ({
    field: ['time', 'step'],
    message: `A step of ${given} s is ${relation} this mesh's stability limit of ${figure(limit.dt)} s, set by the element at ${describePosition(centre)}.`,
    remedy: `Use ${roundStep(safe)} s or less.`,
  });
  if (given > limit.dt) throw new InputError(problem('past'));
  return { longest: given, warnings: given > SAFETY * limit.dt ? [problem('very close to')] : [] };
}
