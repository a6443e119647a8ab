import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Vec3 } from '../../../../core/model/vector.ts';
import { openBackend } from '../../../../core/solver/backend.ts';
import type { WaveProblem } from '../../../../core/solver/executor.ts';
import { describeAdapter, GpuBackend } from '../../../../core/solver/gpu/gpu-backend.ts';
import type { PatchNumbering } from '../../../../core/solver/gpu/patch-numbering.ts';
import type { PatchVariant } from '../../../../core/solver/gpu/variant.ts';
import { hasGpu, skipWithoutGpu, testGpu } from '../../../support/gpu.ts';
import { gridMesh, LOSSES, ROCK, tetrahedralMesh } from '../../../support/meshes.ts';
import { nodalState, worstDifference } from '../../../support/problems.ts';
import {
  absorbing,
  deformed,
  expectAsOracle,
  hill,
  lossy,
  sponge,
  testAgainstOracle,
  withPoints,
} from '../executor-cases.ts';

let backend: GpuBackend;
skipWithoutGpu();
beforeAll(async () => {
  if (hasGpu) backend = (await openBackend('gpu', testGpu())) as GpuBackend;
});
afterAll(() => backend?.dispose());

async function expectAgreement(problem: WaveProblem, variant: Partial<PatchVariant> = {}, on = backend) {
  const executor = await on.createVariant(problem, {
    ...on.patchVariants(problem.basis.size)[0],
    ...variant,
  });
  await expectAsOracle(problem, executor);
  return executor;
}

function farApart(): WaveProblem {
  const problem = withPoints(gridMesh([6, 2, 2], { absorbing }), 4);
  const probes = problem.probes.map((probe, at) => ({ ...probe, element: 4 + (at % 2) }));
  return { ...problem, loads: problem.loads.slice(0, 3), probes };
}

testAgainstOracle((problem) => backend.createExecutor(problem));

describe('steps as the CPU executor does', () => {
  test('where all three geometries meet, each with its own kernel', () => {
    const lean = ([x, y, z]: Vec3): Vec3 => (x > 450 ? [x + 0.2 * y, y, z] : x > 250 ? hill([x, y, z]) : [x, y, z]);
    return expectAgreement(withPoints(gridMesh([7, 3, 2], { warp: lean, absorbing }), 4), { leastGroup: 1 });
  });

  test('in a sponge, each kind with its own kernel', () =>
    expectAgreement(withPoints({ ...deformed(), sponge }, 4), { leastGroup: 1 }));

  test('in runs of several patches, with memory too large for one buffer', async () => {
    const mesh = { ...gridMesh([7, 6, 5], { absorbing, materials: [lossy, ROCK] }), attenuation: LOSSES };
    const executor = await expectAgreement(withPoints(mesh, 4), { leastRuns: 3, largestBuffer: 1e6 });
    expect(executor.parts).toHaveLength(1);
  });

  test.for(['a grid', 'a mesh with no order'])('in two colours that hand their faces over, on %s', async (kind) => {
    const mesh = kind === 'a grid' ? gridMesh([6, 6, 4], { absorbing }) : tetrahedralMesh([2, 2, 2]);
    const rimOf = async (leastColoured: number) => {
      const { parts } = await expectAgreement(withPoints(mesh, 4), { leastColoured, leastRuns: 3 });
      const { firstRimPoint, firstAbsorbingPoint } = parts[0].numbering as PatchNumbering;
      return firstAbsorbingPoint - firstRimPoint;
    };
    expect(await rimOf(1)).toBeLessThan((kind === 'a grid' ? 0.15 : 0.6) * (await rimOf(Infinity)));
  });

  test.for([1, 8])('with odd patches apart, in groups of %i or more', async (leastGroup) => {
    const mesh = { ...gridMesh([7, 5, 5], { absorbing, materials: [lossy, ROCK] }), attenuation: LOSSES };
    const variant = { leastSifted: 1, leastGroup, leastColoured: 4, leastRuns: 3 };
    await expectAgreement(withPoints(mesh, 4, { partitions: 2 }), variant);
    await expectAgreement(withPoints(tetrahedralMesh([2, 2, 2]), 4), variant);
  });

  test('in every variant that fits the device', async () => {
    const mesh = { ...gridMesh([5, 4, 3], { warp: hill, absorbing, materials: [lossy, ROCK] }), attenuation: LOSSES };
    const variants = backend.patchVariants(5).slice(1);
    expect(variants.length).toBeGreaterThanOrEqual(3);
    for (const variant of variants)
      await expectAgreement(withPoints(mesh, 4), { ...variant, leastRuns: 2, leastColoured: 1 });
  });

  test('in the largest patches, on a mesh with no order', () => {
    const largest = backend.patchVariants(4).reduce((a, b) => (b.elements > a.elements ? b : a));
    return expectAgreement(withPoints(tetrahedralMesh([2, 2, 1]), 3), largest);
  });

  test.for([2, 5])('in %i partitions', async (partitions) => {
    expect((await expectAgreement(withPoints(deformed(), 4, { partitions }))).parts).toHaveLength(partitions);
    await expectAgreement(withPoints(tetrahedralMesh([2, 1, 1]), 4, { partitions }));
  });

  test('pushing and probing in one dispatch, where they share no point', async () => {
    const executor = await backend.createExecutor(farApart());
    expect((await executor.countKernels?.())?.at(-1)?.name).toBe('push and probes');
    await expectAsOracle(farApart(), executor);
  });

  test("within WebGPU's default limits", async () => {
    const adapter = (await testGpu().requestAdapter()) as GPUAdapter;
    const device = await adapter.requestDevice();
    const plain = new GpuBackend(describeAdapter(adapter), device, { limits: device.limits });
    expect(plain.device.limits.maxComputeWorkgroupStorageSize).toBe(16384);
    for (const degree of [4, 7]) await expectAgreement(withPoints(deformed(), degree), {}, plain);
    await expectAgreement(farApart(), {}, plain);
    plain.dispose();
  });
});

test('repeats bit for bit, however the steps are batched', async () => {
  const problem = withPoints(deformed(), 4, { partitions: 2 });
  const results = [];
  for (const batches of [[12], [1, 7, 4]]) {
    const executor = await backend.createExecutor(problem);
    for (const steps of batches) await executor.advance(steps, new Float64Array(3 * steps).fill(0.7));
    results.push(await nodalState(problem, executor));
    executor.dispose();
  }
  expect(worstDifference(results[0].change, results[1].change)).toBe(0);
  expect(worstDifference(results[0].displacement, results[1].displacement)).toBe(0);
});

test('leaves the empty seats of a short patch alone, since they hold whatever was there before', async () => {
  const problem = withPoints({ ...gridMesh([1, 1, 1], { materials: [lossy] }), attenuation: LOSSES }, 4);
  const executor = await backend.createVariant(problem, { ...backend.inPrecision('mixed').patchVariants(5)[0] });
  await executor.advance(3, new Float64Array(9).fill(1));
  const states = executor.state.at(-1)!;
  const words = new Uint32Array((await states.read(0, states.bytes)).buffer);
  executor.dispose();
  const isSeated = (word: number) => (word >> 2) % 200 < 25;
  expect(words.some((bits, word) => bits !== 0 && isSeated(word))).toBe(true);
  expect(words.some((bits, word) => bits !== 0 && !isSeated(word))).toBe(false);
});

test("counts each kernel's bytes and flops, and times it", async () => {
  const executor = await backend.createExecutor(withPoints(gridMesh([2, 2, 2]), 4));
  const kernels = (await executor.countKernels?.()) ?? [];
  executor.dispose();
  expect(kernels.map(({ name }) => name)).toEqual(['patch: elastic, box', 'push', 'probes']);
  expect(kernels.every(({ seconds }) => seconds > 0)).toBe(true);
  expect(kernels.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(executor.bytesPerStep);
  // One patch of 9³ points, all inner: 52 bytes each, a word each of shape, and a little of geometry.
  expect(kernels[0].bytes / 729).toSatisfy((bytes: number) => bytes > 56 && bytes < 57);
  // Six contractions of five terms for each of three components are most of the 210 at a node.
  expect(kernels[0].flops / 1000).toBeCloseTo(214, 0);
});
