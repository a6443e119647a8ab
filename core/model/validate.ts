import { groundProblems } from './rules/ground.ts';
import { InputError, type Problem } from './input-error.ts';
import { LIMITS } from './limits.ts';
import { meshProblems } from './rules/mesh.ts';
import { receiverProblems } from './rules/receiver.ts';
import { resolveMaterials } from './resolve-materials.ts';
import { resolvePlaces } from './resolve-places.ts';
import type { Model } from './schema.ts';
import { parseShape } from './shape-problems.ts';
import { sourceProblems } from './rules/source.ts';
import { sweepProblems } from './rules/sweep.ts';

/** The first few of what may be a very long series, without working out the rest. */
export function firstProblems(problems: Iterable<Problem>): Problem[] {
  const first: Problem[] = [];
  for (const problem of problems) {
    if (first.push(problem) === LIMITS.problems) break;
  }
  return first;
}

export function refuse(problems: Iterable<Problem>): void {
  const first = firstProblems(problems);
  if (first.length > 0) throw new InputError(first);
}

function* ruleProblems(model: Model): Generator<Problem> {
  const ground = firstProblems(groundProblems(model));
  yield* ground;
  yield* meshProblems(model);
  yield* sourceProblems(model);
  yield* receiverProblems(model, ground.length === 0);
  yield* sweepProblems(model);
}

/** Fills in what follows from a freshly parsed model, in place, and applies the rules that span several fields. */
export function completeModel(model: Model): Model {
  refuse([...resolvePlaces(model), ...resolveMaterials(model)]);
  refuse(ruleProblems(model));
  return model;
}

/** Makes a Model of plain data, or throws an InputError with the field of every problem. */
export function validateModel(input: unknown): Model {
  return completeModel(parseShape(input));
}
