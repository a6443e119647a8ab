import { z } from 'zod';
import { modelSchema } from './schema.ts';

/** The shape of a model file for other programs, such as text editors. Draft 7 is the one that most of them know. */
export function modelJsonSchema(): object {
  return { title: 'Lobatto model', ...z.toJSONSchema(modelSchema, { io: 'input', target: 'draft-7' }) };
}
