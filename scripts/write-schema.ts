// Writes the JSON Schema of model files. Run it after changing core/model/schema.ts.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { fileURLToPath } from 'node:url';
import { modelJsonSchema } from '../core/model/json-schema.ts';

const filepath = fileURLToPath(new URL('../resources/model.schema.json', import.meta.url));
writeFileSync(
  filepath,
  await format(JSON.stringify(modelJsonSchema()), { ...(await resolveConfig(filepath)), filepath }),
);
