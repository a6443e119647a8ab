import { InputError } from '../model/input-error.ts';
import type { Model } from '../model/schema.ts';
import type { Backend } from '../solver/backend-types.ts';
import type { Answer, Question } from './question.ts';
import type { ResponseOptions } from './results.ts';
import { solveStatic } from './static.ts';

export async function answerQuestion(
  model: Model,
  backend: Backend,
  { kind, ...asked }: Question,
  watch: Pick<ResponseOptions, 'signal' | 'onLog' | 'onProgress'> = {},
): Promise<Answer> {
  if (kind === 'static') return solveStatic(model, backend, { ...asked, ...watch });
  throw new InputError({ message: 'This version cannot find a steady response.', remedy: 'Run the model instead.' });
}
