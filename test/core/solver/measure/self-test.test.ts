import { expect, test } from 'vitest';
import { type Backend, openBackend } from '../../../../core/solver/backend.ts';
import { selfTest } from '../../../../core/solver/measure/self-test.ts';

test('the self-test fails a device whose waves are 2 % too strong, or that cannot run', async () => {
  const sound = await openBackend('simd', undefined);
  const faulty = (createExecutor: Backend['createExecutor']) => selfTest({ ...sound, createExecutor });
  const loud = await faulty(async (problem) => {
    const executor = await sound.createExecutor(problem);
    executor.probeUnits.fill(1.02);
    return executor;
  });
  expect(loud).toMatchObject({ passed: false, misfit: expect.closeTo(0.02, 2) });
  expect(await faulty(() => Promise.reject(new Error('No.')))).toEqual({ passed: false, error: 'No.' });
});
