import { describe, expect, test } from 'vitest';
import { validateModel } from '../../../core/model/validate.ts';
import { type Backend, openBackend } from '../../../core/solver/backend.ts';
import { KeptSetup } from '../../../core/solver/kept-setup.ts';
import { planRun } from '../../../core/solver/plan.ts';
import type { RunOptions } from '../../../core/solver/run-types.ts';
import { hasGpu, testGpu } from '../../support/gpu.ts';
import { bytesOf, host, INPUT } from './memory-host.ts';

const pulse = { shape: 'gaussian', sigma: 0.1, centre: 0.3 };
const BASE = { ...INPUT, duration: 0.8, time: { step: 0.02 } };
/** In the water and in the ground, and of another size, so that the device's units change. */
const OTHER_SHOT = {
  sources: [
    { at: { x: 2500, y: 1700, z: 300 }, pressure: 1e5, pulse },
    { at: { x: 1000, y: 1000, depth: 400 }, force: { z: 1e7 }, pulse },
  ],
  receivers: [
    { name: 'B', at: { x: 2600, y: 900, z: 350 }, record: ['pressure'] },
    { name: 'C', at: { x: 500, y: 900 } },
  ],
};

/** Runs a model with what is kept and then without, expects the same bits, and says whether the set-up was reused. */
async function reuses(backend: Backend, kept: KeptSetup, changes: object, options: RunOptions = {}) {
  const model = validateModel({ ...BASE, ...changes });
  const [again, fresh] = [host(backend, model), host(backend, model)];
  const { reusedSetup = false, warnings, dt } = await again.run({ ...options, kept });
  expect(await fresh.run(options)).toMatchObject({ status: 'done', warnings, dt });
  expect(Math.max(...fresh.results.peaks!.velocity)).toBeGreaterThan(0);
  expect(bytesOf(again.results)).toEqual(bytesOf(fresh.results));
  return reusedSetup;
}

test.for(['cpu', 'simd', 'gpu'] as const)(
  'on %s, other sources, receivers and durations reuse the set-up and give the bits of a fresh run',
  async (choice, { skip }) => {
    skip(choice === 'gpu' && !hasGpu, 'no WebGPU adapter');
    const [backend, kept] = [await openBackend(choice, choice === 'gpu' ? testGpu() : undefined), new KeptSetup()];
    expect(await host(backend, validateModel(BASE)).run({ kept })).not.toHaveProperty('reusedSetup');
    expect(await reuses(backend, kept, OTHER_SHOT)).toBe(true);
    expect(await reuses(backend, kept, { name: 'Longer', duration: 1 })).toBe(true);
    kept.dispose();
    backend.dispose();
  },
);

describe('on the CPU', async () => {
  const backend = await openBackend('simd', undefined);
  const after = async (first: object = {}) => {
    const kept = new KeptSetup();
    await host(backend, validateModel({ ...BASE, ...first })).run({ kept });
    return kept;
  };

  test.for([
    ['material', { layers: [{ ...INPUT.layers[0], vs: 1650 }] }],
    ['step', { time: { step: 0.01 } }],
    ['band of losses, by way of the duration', { duration: 14 }],
  ] as const)('another %s replaces it', async ([, changes]) => {
    expect(await reuses(backend, await after(), changes)).toBe(false);
  });

  test('another backend replaces it', async () => {
    expect(await reuses(await openBackend('cpu', undefined), await after(), {})).toBe(false);
  });

  test('a station that changes the automatic mesh replaces it', () => {
    const towards = (x: number) => ({
      domain: { x: [0, 20_000], y: [0, 3000], depth: 2000 },
      ...{
        terrain: undefined,
        sea: undefined,
        mesh: undefined,
        time: undefined,
        duration: 12,
        frequency: 1,
        accuracy: 'fine',
      },
      layers: [{ vp: 3000, vs: 1700, rho: 2400 }],
      boundaries: { sides: 'stacey', bottom: 'stacey' },
      receivers: [{ name: 'A', at: { x, y: 1500 } }],
    });
    const kept = new KeptSetup();
    const [near, far] = [2000, 19_000].map((x) => {
      const model = validateModel({ ...BASE, ...towards(x) });
      return kept.groundFor(model, planRun(model)).mesh.materialOf.length;
    });
    expect(far).toBeGreaterThan(near);
  });

  test("it goes by the contents of a model's files", () => {
    const kept = new KeptSetup();
    const model = validateModel(BASE);
    const groundWith = (value: number) =>
      kept.groundFor({ ...model, mesh: { ...model.mesh, held: Float32Array.of(1, value) } } as never, planRun(model));
    expect(groundWith(2)).toBe(groundWith(2));
    expect(groundWith(2)).not.toBe(groundWith(3));
  });

  test('a run that was cancelled leaves it fit for use, and may be resumed on it', async () => {
    const [kept, model] = [await after(OTHER_SHOT), validateModel(BASE)];
    const [whole, broken] = [host(backend, model), host(backend, model)];
    await whole.run();
    expect(await broken.run({ kept, ...broken.cancelAfter(4) })).toMatchObject({ status: 'cancelled' });
    expect(await reuses(backend, kept, OTHER_SHOT)).toBe(true);
    expect(await broken.run({ kept, resume: broken.latest() })).toMatchObject({ status: 'done', reusedSetup: true });
    expect(bytesOf(broken.results)).toEqual(bytesOf(whole.results));
  });

  test('a run that failed does not pass its executor on', async () => {
    const kept = await after();
    const onProgress = () => Promise.reject(new Error('Broken.'));
    expect(await host(backend, validateModel(BASE)).run({ kept, onProgress })).toMatchObject({ status: 'failed' });
    expect(await reuses(backend, kept, {})).toBe(false);
  });
});
