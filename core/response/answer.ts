import type { Model } from '../model/schema.ts';
import type { Backend } from '../solver/backend-types.ts';
import { solveHarmonic } from './harmonic.ts';
import type { Answer, Question } from './question.ts';
import type { HarmonicOptions } from './results.ts';
import { solveStatic } from './static.ts';

export function answerQuestion(
  model: Model,
  backend: Backend,
  { kind, ...asked }: Question,
  watch: Omit<HarmonicOptions, keyof Question> = {},
): Promise<Answer> {
  return (kind === 'static' ? solveStatic : solveHarmonic)(model, backend, { ...asked, ...watch });
}
