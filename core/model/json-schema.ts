import { z } from 'zod';
import { modelSchema } from './schema.ts';

/** Takes out what only a validated model holds: bulk data, and the NaN of a value yet to be derived. */
function hideInternals({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.properties?.data;
  const fallback: unknown = [jsonSchema.default].flat()[0];
  if (fallback === null || Number.isNaN(fallback)) delete jsonSchema.default;
}

/** The shape of a model file for other programs, such as text editors. Draft 7 is the one that most of them know. */
export function modelJsonSchema(): object {
  const options = { io: 'input', target: 'draft-7', unrepresentable: 'any', override: hideInternals } as const;
  const { required = [], ...schema } = z.toJSONSchema(modelSchema, options);
  const fromMesh = ['domain', 'layers'];
  return {
    title: 'Lobatto model',
    ...schema,
    required: required.filter((key) => !fromMesh.includes(key)),
    anyOf: [{ required: fromMesh }, { required: ['mesh'], properties: { mesh: { required: ['file'] } } }],
  };
}
