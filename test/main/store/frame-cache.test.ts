import { utimesSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FrameCache } from '../../../main/store/frame-cache.ts';
import { frameAt, layout, scratchFolder } from './fixtures.ts';

test('the budget clears the oldest runs first, and never the one that is spared', async () => {
  const cache = new FrameCache(join(scratchFolder(), 'study.lobatto'));
  const keys = [randomUUID(), randomUUID(), randomUUID(), randomUUID()];
  for (const [age, key] of keys.entries()) {
    await cache.write(key, layout, frameAt(0));
    utimesSync(join(cache.folder, `${key}.frames`), 1000 + age, 1000 + age);
  }
  await cache.trim((await cache.usedBytes()) / 2, keys[0]);
  expect(await Promise.all(keys.map((key) => cache.count(key, layout)))).toEqual([1, 0, 0, 1]);
});
