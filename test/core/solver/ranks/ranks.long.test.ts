import { expect } from 'vitest';
import { validateModel } from '../../../../core/model/validate.ts';
import { openBackend } from '../../../../core/solver/backend.ts';
import { gpuTest, testGpu } from '../../../support/gpu.ts';
import { bytesOf, host, MODEL } from '../memory-host.ts';
import { expectAlike, resultsOf, runOnRanks, SINGLE } from './agreement.ts';
import { coastOnSeams, worstTrace } from './coast-model.ts';

const plain = await openBackend('cpu', undefined);

gpuTest('2 and 3 ranks on GPUs give what the plain executor does on the coast', async () => {
  const gpu = await openBackend('gpu', testGpu());
  const model = validateModel(coastOnSeams(gpu.info));
  const whole = await resultsOf(plain, model, 1);
  for (const count of [2, 3]) expectAlike(await resultsOf(gpu, model, count), whole, SINGLE);
  gpu.dispose();
});

for (const precision of ['mixed', 'half', 'tensor'] as const) {
  gpuTest(`in ${precision} precision, ranks are as near to double as one is, and resume bit for bit`, async () => {
    const opened = await openBackend('gpu', testGpu());
    const gpu = opened.inPrecision(precision);
    const { traces } = await resultsOf(plain, MODEL, 1);
    const [one, three] = [await resultsOf(gpu, MODEL, 1), await resultsOf(gpu, MODEL, 3)];
    expect(worstTrace(three.traces!, traces!)).toBeLessThan(2 * worstTrace(one.traces!, traces!));

    const broken = host(gpu);
    expect(await runOnRanks(gpu, 3, broken, broken.cancelAfter(10))).toMatchObject({ status: 'cancelled' });
    await runOnRanks(gpu, 3, broken, { resume: broken.latest() });
    expect(bytesOf(broken.results)).toEqual(bytesOf(three));
    opened.dispose();
  });
}
