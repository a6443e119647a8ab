import type { Basis } from '../mesh/basis.ts';
import { elementMap, mapPoint } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import { add } from '../model/vector.ts';
import { describePosition, figure } from '../model/wording.ts';
import { roundStep } from './resolution.ts';
import { StabilityAnalysis } from './stability.ts';

/** Lanczos approaches an eigenvalue from below, and not every element is solved for. */
const SAFETY = 0.98;

/** The run's step: the model's own if that is stable, or else the longest that is both stable and accurate. */
export function chooseStep(
  mesh: Mesh,
  basis: Basis,
  given: number | undefined,
  accurateStep: number,
): { dt: number; warnings: Problem[] } {
  const analysis = new StabilityAnalysis(mesh, basis);
  const safe = SAFETY * analysis.safeLimit(given && given / SAFETY).dt;
  if (given === undefined) return { dt: roundStep(Math.min(safe, accurateStep)), warnings: [] };
  if (given <= safe) return { dt: given, warnings: [] };

  const limit = analysis.sharpLimit();
  const centre = add(mesh.origin, mapPoint(elementMap(mesh, limit.element), [0, 0, 0]));
  const problem = (relation: string): Problem => ({
    field: ['time', 'step'],
    message: `A step of ${given} s is ${relation} this mesh's stability limit of ${figure(limit.dt)} s, set by the element at ${describePosition(centre)}.`,
    remedy: `Use ${roundStep(safe)} s or less.`,
  });
  if (given > limit.dt) throw new InputError(problem('past'));
  return { dt: given, warnings: given > SAFETY * limit.dt ? [problem('very close to')] : [] };
}
