import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { modelJsonSchema } from '../../../core/model/json-schema.ts';

test('the published schema is current (node scripts/write-schema.ts renews it)', () => {
  const published: unknown = JSON.parse(
    readFileSync(new URL('../../../resources/model.schema.json', import.meta.url), 'utf8'),
  );
  expect(published).toEqual(modelJsonSchema());
  expect(published).toMatchObject({ required: ['lobatto', 'frequency', 'duration', 'sources'] });
});
