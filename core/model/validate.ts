import { groundProblems } from './ground-rules.ts';
import { InputError, type Problem } from './input-error.ts';
import { LIMITS } from './limits.ts';
import { receiverProblems, sourceProblems } from './point-rules.ts';
import type { Model } from './schema.ts';
import { parseShape } from './shape-problems.ts';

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
  yield* groundProblems(model);
  yield* sourceProblems(model);
  yield* receiverProblems(model);
  const repeated = model.record.findIndex((quantity, index) => model.record.indexOf(quantity) < index);
  if (repeated >= 0) {
    yield { field: ['record', repeated], message: `${model.record[repeated]} is listed twice.`, remedy: 'Remove one.' };
  }
}

/** Applies the rules that span several fields to a model of the right shape. */
export function checkRules(model: Model): Model {
  refuse(ruleProblems(model));
  return model;
}

/** Makes a Model of plain data, or throws an InputError with the field of every problem. */
export function validateModel(input: unknown): Model {
  return checkRules(parseShape(input));
}
