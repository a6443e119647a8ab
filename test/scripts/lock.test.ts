import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withLock } from '../../scripts/toolchain/lock.js';
import { scratchFolder } from '../support/scratch.ts';

test('holders of a lock never overlap', async () => {
  const lock = join(scratchFolder(), 'lock');
  const events: string[] = [];
  const hold = async () => {
    events.push('in');
    await sleep(30);
    events.push('out');
  };
  await Promise.all([1, 2, 3].map(() => withLock(lock, hold)));
  expect(events.join(' ')).toBe('in out in out in out');
});

test('a lock is given up when the work fails', async () => {
  const lock = join(scratchFolder(), 'lock');
  await expect(withLock(lock, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(existsSync(lock)).toBe(false);
});

test('a lock left by a killed process is taken over', async () => {
  const lock = join(scratchFolder(), 'lock');
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect(await withLock(lock, () => Promise.resolve(7))).toBe(7);
});
