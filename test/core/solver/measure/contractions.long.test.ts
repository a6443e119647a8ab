import { expect } from 'vitest';
import { openBackend } from '../../../../core/solver/backend.ts';
import { compareContractions } from '../../../../core/solver/measure/contractions.ts';
import { gpuTest, testGpu } from '../../../support/gpu.ts';

gpuTest('every strategy is timed at both degrees, or says why not', async () => {
  const backend = await openBackend('gpu', testGpu());
  const trials = await compareContractions(backend).finally(() => backend.dispose());
  expect(trials.map(({ degree }) => degree)).toEqual([4, 4, 4, 4, 7, 7, 7, 7]);
  for (const { secondsPerElement, missing } of trials) expect(missing ?? secondsPerElement).toBeTruthy();
  expect(trials.filter(({ strategy }) => strategy.startsWith('on the fly')).every(({ missing }) => !missing)).toBe(
    true,
  );
});
