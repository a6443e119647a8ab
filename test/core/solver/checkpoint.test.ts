import { describe, expect, test } from 'vitest';
import type { Model } from '../../../core/model/schema.ts';
import { emptyTraceSet, insertChunk, type TraceSet } from '../../../core/model/traces.ts';
import { validateModel } from '../../../core/model/validate.ts';
import { type Backend, openBackend } from '../../../core/solver/backend.ts';
import { type CheckpointHeader, fingerprintOf } from '../../../core/solver/checkpoint.ts';
import type { GpuBackend } from '../../../core/solver/gpu/gpu-backend.ts';
import type { RunOptions } from '../../../core/solver/run-types.ts';
import { runModel } from '../../../core/solver/run.ts';
import { regionOf } from '../../../core/solver/state.ts';
import type { Frame, PeakMaps } from '../../../core/solver/views.ts';
import { gpuTest, hasGpu, testGpu } from '../../support/gpu.ts';

/** All that has a memory: losses, a sponge, Stacey's faces behind it, a sea floor, and displacements that are summed. */
const INPUT = {
  lobatto: 1,
  domain: { x: [0, 3000], y: [0, 3000], depth: 2000 },
  terrain: { hills: [{ x: 0, y: 1500, height: 900, width: 1200 }] },
  sea: { level: 500 },
  frequency: 0.8,
  duration: 2.5,
  layers: [{ vp: 3000, vs: 1700, rho: 2400, qp: 40, qs: 20, elements: 2 }],
  mesh: { columns: [3, 3], degree: 2 },
  boundaries: { spongeElements: 2 },
  time: { sampleEvery: 3 },
  sources: [
    {
      at: { x: 1400, y: 1300, depth: 700 },
      tensor: { xz: 1e15, zz: 1e15 },
      pulse: { shape: 'gaussian', sigma: 0.1, centre: 0.3 },
    },
  ],
  receivers: [{ name: 'A', at: { x: 2200, y: 1900, depth: 100 } }],
  record: ['displacement', 'velocity', 'acceleration', 'strain'],
};
const MODEL = validateModel(INPUT);

/** A host that keeps everything in memory, over any number of tries at one run. */
function host(backend: Backend, model: Model = MODEL) {
  const saved: { header: CheckpointHeader; pieces: Uint8Array[] }[] = [];
  const results: { traces?: TraceSet; frames: Frame[]; peaks?: PeakMaps } = { frames: [] };
  let next: (typeof saved)[number];
  const checkpoints = {
    begin: (header: CheckpointHeader) => Promise.resolve(void (next = { header, pieces: [] })),
    add: (piece: Uint8Array) => Promise.resolve(void next.pieces.push(piece)),
    commit: () => Promise.resolve(void saved.push(next)),
  };
  const run = (options: RunOptions = {}) =>
    runModel(model, backend, {
      frameBudgetBytes: 2e6,
      checkpoints,
      onSetup: (_, header) => void (results.traces ??= emptyTraceSet(header, backend.info.precision)),
      onTraces: (chunk) => insertChunk(results.traces!, chunk),
      onFrame: (frame) => void (results.frames[frame.index] = frame),
      onPeaks: (peaks) => void (results.peaks = peaks),
      ...options,
    });
  const latest = () => {
    const { header, pieces } = saved.at(-1)!;
    const left = [...pieces];
    return { header, next: () => Promise.resolve(left.shift()!) };
  };
  const cancelAfter = (step: number): RunOptions => {
    const controller = new AbortController();
    return { signal: controller.signal, onProgress: (progress) => void (progress.step >= step && controller.abort()) };
  };
  return { run, latest, cancelAfter, saved, results, checkpoints };
}

const bytesOf = ({ traces, frames, peaks }: ReturnType<typeof host>['results']) =>
  [
    ...Object.values(traces!.data),
    ...frames.flatMap(({ surface, volume }) => [surface.values, volume.values]),
    peaks!.velocity,
    peaks!.acceleration,
  ].map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength).toString('base64'));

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
