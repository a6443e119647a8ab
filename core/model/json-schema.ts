import { z } from 'zod';
import { modelSchema } from './schema.ts';
import { LIST_FILES } from './schema/list-files.ts';

/** Takes out what only a validated model holds: bulk data, and the NaN of a value yet to be derived. */
function hideInternals({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.properties?.data;
  const fallback: unknown = [jsonSchema.default].flat()[0];
  if (fallback === null || Number.isNaN(fallback)) delete jsonSchema.default;
}

/** The shape of a model file for other programs, such as text editors. Draft 7 is the one that most of them know. */
export function modelJsonSchema(): object {
  const options = { io: 'input', target: 'draft-7', unrepresentable: 'any', override: hideInternals } as const;
  const { layers, sources, receivers } = modelSchema.shape;
  const written = modelSchema.extend({
    layers: z
      .array(z.union([layers.element, LIST_FILES.layers]))
      .min(1)
      .describe(layers.description ?? ''),
    sources: z.array(z.union([sources.element, LIST_FILES.sources])).min(1),
    receivers: z.array(z.union([receivers.unwrap().element, LIST_FILES.receivers])).default([]),
  });
  const { required = [], ...schema } = z.toJSONSchema(written, options);
  const fromMesh = ['domain', 'layers'];
  return {
    title: 'Lobatto model',
    ...schema,
    required: required.filter((key) => !fromMesh.includes(key)),
    anyOf: [{ required: fromMesh }, { required: ['mesh'], properties: { mesh: { required: ['file'] } } }],
  };
}
