import { describe, expect, test } from 'vitest';
import { modelFromData } from '../../../../core/formats/model-file.ts';
import { validateModel } from '../../../../core/model/validate.ts';
import { DeviceLost } from '../../../../core/solver/backend-types.ts';
import { type Backend, BackendError, openBackend } from '../../../../core/solver/backend.ts';
import { gmshBox } from '../../../../scripts/gmsh-box.ts';
import { gpuTest, testGpu } from '../../../support/gpu.ts';
import { bytesOf, host, INPUT, MODEL } from '../memory-host.ts';
import { DOUBLE, expectAlike, resultsOf, runOnRanks, SINGLE } from './agreement.ts';
import { withTeam } from './team.ts';

const [plain, simd] = [await openBackend('cpu', undefined), await openBackend('simd', undefined)];

const pulse = { shape: 'gaussian', sigma: 0.1, centre: 0.3 };
const ROCK = { vp: 3000, vs: 1700, rho: 2400 };
const BOX = {
  ...INPUT,
  ...{ terrain: undefined, sea: undefined, duration: 1.2 },
  layers: [{ ...ROCK, elements: 3 }],
  mesh: { columns: [4, 4], degree: 2 },
  boundaries: { sides: 'stacey', bottom: 'stacey' },
};
const skewed = gmshBox([4, 3, 3], ([a, b, c]) => [3000 * a + 300 * b * a * (1 - a), 3000 * b, 2000 * (c - 1)]);

const MODELS = {
  'a sea, losses and a sponge': MODEL,
  'anisotropy, a random medium and a fibre': validateModel({
    ...BOX,
    layers: [
      { ...ROCK, thickness: 700, elements: 1, thomsen: { epsilon: 0.2, delta: 0.08, gamma: 0.18, tilt: 20 } },
      { ...ROCK, elements: 2, heterogeneity: { sigma: 0.06, length: 900, seed: 3 } },
    ],
    receivers: [
      {
        name: 'F',
        fibre: {
          path: [
            { x: 200, y: 300 },
            { x: 2800, y: 2500 },
          ],
          spacing: 300,
          gauge: 600,
        },
      },
    ],
  }),
  'a finite fault across the parts': validateModel({
    ...BOX,
    sources: [
      {
        at: { x: 1500, y: 1500, depth: 300 },
        fault: {
          strike: 50,
          dip: 70,
          rake: 160,
          length: 2400,
          width: 1200,
          slip: 1,
          ruptureSpeed: 1500,
          riseTime: 0.5,
        },
      },
    ],
  }),
  'a plane wave between periodic sides': validateModel({
    ...BOX,
    ...{ duration: 2.5, boundaries: { bottom: 'stacey' }, record: ['velocity'] },
    bodies: [{ bowl: { x: 900, y: 1100, radii: [1200, 900], depth: 600 }, vp: 2000, vs: 1000, rho: 2000 }],
    sources: [
      { planeWave: { wave: 'S', polarisation: 30, motion: 'outcrop', quantity: 'velocity', amplitude: 1 }, pulse },
    ],
  }),
  'an imported mesh in a sponge': modelFromData(
    {
      ...BOX,
      ...{ domain: undefined, layers: [ROCK], boundaries: { spongeElements: 2 } },
      mesh: { file: 'box.msh', degree: 2 },
    },
    new Map([['box.msh', new TextEncoder().encode(skewed)]]),
  ),
};

test.for(Object.entries(MODELS))(
  'several ranks give the traces, frames and maps of one, with %s',
  async ([, model]) => {
    const whole = await resultsOf(plain, model, 1);
    for (const count of [2, 7]) expectAlike(await resultsOf(plain, model, count), whole, DOUBLE);
    expectAlike(await resultsOf(plain, model, 3, { partitions: 2 }), whole, DOUBLE);
    expectAlike(await resultsOf(simd, model, 4), whole, SINGLE);
  },
);

gpuTest("the GPU's seams, between ranks of two partitions each, give what the plain executor does alone", async () => {
  const gpu = await openBackend('gpu', testGpu());
  const model = validateModel({ ...INPUT, duration: 1.2, boundaries: BOX.boundaries });
  expectAlike(await resultsOf(gpu, model, 3, { partitions: 2 }), await resultsOf(plain, model, 1), SINGLE);
  gpu.dispose();
});

test('a run on three ranks goes on from its checkpoint bit for bit, and only on three', async () => {
  const [whole, broken] = [host(simd), host(simd)];
  const { steps } = await runOnRanks(simd, 3, whole);
  expect(await runOnRanks(simd, 3, broken, broken.cancelAfter(steps / 8))).toMatchObject({ status: 'cancelled' });
  for (const count of [1, 2])
    await expect(runOnRanks(simd, count, broken, { resume: broken.latest() })).rejects.toThrow(/made by 3 ranks/);
  expect(await runOnRanks(simd, 3, broken, { resume: broken.latest() })).toMatchObject({ status: 'done' });
  expect(bytesOf(broken.results)).toEqual(bytesOf(whole.results));
});

describe('what goes wrong on one rank', () => {
  /** It fails one step short of a batch, with its neighbours waiting for that step. */
  const failing = (error: Error): Backend => ({
    ...simd,
    async createExecutor(problem) {
      const executor = await simd.createExecutor(problem);
      const advance = executor.advance.bind(executor);
      executor.advance = async (steps, amplitudes) => {
        if (steps < 2 && executor.stepsDone < 20) return advance(steps, amplitudes);
        await advance(steps - 1, amplitudes);
        throw error;
      };
      return executor;
    },
  });
  const runWith = (last: Backend) => withTeam([simd, last], (leader) => host(simd).run({ leader }));

  test('within a batch fails the run under that name, and leaves nobody waiting', async () => {
    expect(await runWith(failing(new Error('It broke.')))).toMatchObject({
      status: 'failed',
      error: 'Rank 2 of 3, on node2: It broke.',
    });
    expect(await runWith(failing(new DeviceLost('Gone.')))).toMatchObject({ status: 'failed', deviceLost: true });
  });

  test('in set-up is thrown', async () => {
    const full = { ...simd, createExecutor: () => Promise.reject(new BackendError('No memory.')) };
    await expect(runWith(full)).rejects.toThrow('Rank 2 of 3, on node2: No memory.');
  });
});

test('a mesh with fewer elements than there are ranks is refused', async () => {
  const model = validateModel({ ...BOX, layers: [{ ...ROCK, elements: 1 }], mesh: { columns: [2, 1] } });
  await expect(runOnRanks(simd, 3, host(simd, model))).rejects.toThrow(/2 elements is too small to share among 3/);
});
