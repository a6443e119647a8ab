import { describe, expect, test } from 'vitest';
import { validateModel } from '../../../core/model/validate.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { fingerprintOf } from '../../../core/solver/checkpoint.ts';
import type { GpuBackend } from '../../../core/solver/gpu/gpu-backend.ts';
import { regionOf } from '../../../core/solver/state.ts';
import { gpuTest, hasGpu, testGpu } from '../../support/gpu.ts';
import { bytesOf, host, INPUT, MODEL } from './memory-host.ts';

test.for(['cpu', 'simd', 'gpu'] as const)(
  'a run that is stopped twice on %s gives every bit of an unbroken one',
  async (choice, { skip }) => {
    skip(choice === 'gpu' && !hasGpu, 'no WebGPU adapter');
    const backend = await openBackend(choice, choice === 'gpu' ? testGpu() : undefined);
    const [whole, broken] = [host(backend), host(backend)];
    const { steps } = await whole.run();
    expect(whole.saved).toEqual([]);
    expect(Math.max(...whole.results.peaks!.velocity)).toBeGreaterThan(0);

    expect(await broken.run(broken.cancelAfter(steps / 8))).toMatchObject({ status: 'cancelled' });
    await broken.run({ resume: broken.latest(), ...broken.cancelAfter(broken.latest().header.step + 1) });
    const { step } = broken.latest().header;
    expect(broken.saved).toHaveLength(2);
    expect(await broken.run({ resume: broken.latest(), frameBudgetBytes: undefined })).toMatchObject({
      status: 'done',
      resumedAt: { step },
    });
    expect(bytesOf(broken.results)).toEqual(bytesOf(whole.results));
    backend.dispose();
  },
);

describe('on the CPU', async () => {
  const backend = await openBackend('simd', undefined);

  test('checkpoints come by the clock and when asked for, and change nothing', async () => {
    const [plain, timed, asked] = [host(backend), host(backend), host(backend)];
    await plain.run();
    await timed.run({ checkpointEvery: 1e-9 });
    await asked.run({ onProgress: ({ step }, checkpoint) => (step === 1 ? checkpoint() : undefined) });
    expect(timed.saved.length).toBeGreaterThan(1);
    expect(asked.saved.map(({ header }) => header.step)).toEqual([2]);
    for (const { results } of [timed, asked]) expect(bytesOf(results)).toEqual(bytesOf(plain.results));
  });

  test('a checkpoint that cannot be written is reported, and the run goes on', async () => {
    const { run, checkpoints } = host(backend);
    const troubles: string[] = [];
    const add = () => Promise.reject(Object.assign(new Error('write'), { code: 'ENOSPC' }));
    const record = await run({
      checkpoints: { ...checkpoints, add },
      checkpointEvery: 1e-9,
      onTrouble: (text) => troubles.push(text),
    });
    expect(record.status).toBe('done');
    expect(troubles[0]).toMatch(/No checkpoint could be made at step 2\. The disk is full/);
  });

  test('a checkpoint of another model, precision or version is refused, but a new name is no matter', async () => {
    const { run, latest, cancelAfter } = host(backend);
    await run(cancelAfter(1));
    const resumed = (changes: object, on = backend, header = {}) =>
      host(on, validateModel({ ...INPUT, ...changes })).run({
        resume: { ...latest(), header: { ...latest().header, ...header } },
      });
    await expect(resumed({ layers: [{ ...INPUT.layers[0], qs: 21 }] })).rejects.toThrow(/of another model/);
    await expect(resumed({}, await openBackend('cpu', undefined))).rejects.toThrow(/in single precision/);
    await expect(resumed({}, backend, { version: '0.0.1' })).rejects.toThrow(/made by Lobatto 0\.0\.1/);
    await expect(resumed({}, backend, { regions: [8] })).rejects.toThrow(/is laid out for/);
    expect(await resumed({ name: 'Renamed' })).toMatchObject({ status: 'done' });
  });
});

gpuTest('a device that is lost fails the run as such, in the loop or before it', async () => {
  const backend = (await openBackend('gpu', testGpu())) as GpuBackend;
  const model = validateModel({ ...INPUT, sea: undefined, boundaries: { sides: 'stacey', bottom: 'stacey' } });
  const record = await host(backend, model).run({
    onProgress: ({ step }) => void (step > 3 && backend.device.destroy()),
  });
  expect(record).toMatchObject({ status: 'failed', deviceLost: true, error: expect.stringMatching(/GPU was lost/) });
  await expect(host(backend, model).run()).rejects.toMatchObject({ name: 'DeviceLost' });
});

test("a fingerprint tells the contents of a model's files apart", async () => {
  const withGrid = (value: number) =>
    fingerprintOf({ ...MODEL, terrain: { data: { heights: Float32Array.of(1, value) } } } as never);
  expect(await withGrid(2)).toBe(await withGrid(2));
  expect(await withGrid(2)).not.toBe(await withGrid(3));
});

test('a region reads and writes across its arrays, empty ones included', async () => {
  const arrays = [Uint8Array.of(1, 2), new Uint8Array(), Uint8Array.of(9, 3, 4, 5).subarray(1), Uint8Array.of(6)];
  const region = regionOf(arrays);
  expect([...(await region.read(1, 5))]).toEqual([2, 3, 4, 5, 6]);
  region.write(2, Uint8Array.of(7, 8));
  expect(arrays.flatMap((array) => [...array])).toEqual([1, 2, 7, 8, 5, 6]);
});
