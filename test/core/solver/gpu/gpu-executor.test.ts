import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Vec3 } from '../../../../core/model/vector.ts';
import { openBackend } from '../../../../core/solver/backend.ts';
import type { WaveProblem } from '../../../../core/solver/executor.ts';
import { describeAdapter, GpuBackend } from '../../../../core/solver/gpu/gpu-backend.ts';
import { chooseVariant, type PatchVariant } from '../../../../core/solver/gpu/variant.ts';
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
  const executor = await on.createExecutor(problem, {
    ...chooseVariant(problem.basis.size, on.device.limits),
    ...variant,
  });
  await expectAsOracle(problem, executor);
  return executor;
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

  test.for([2, 5])('in %i partitions', async (partitions) => {
    expect((await expectAgreement(withPoints(deformed(), 4, { partitions }))).parts).toHaveLength(partitions);
    await expectAgreement(withPoints(tetrahedralMesh([2, 1, 1]), 4, { partitions }));
  });

  test("within WebGPU's default limits", async () => {
    const adapter = (await testGpu().requestAdapter()) as GPUAdapter;
    const plain = new GpuBackend(describeAdapter(adapter), await adapter.requestDevice());
    expect(plain.device.limits.maxComputeWorkgroupStorageSize).toBe(16384);
    for (const degree of [4, 7]) await expectAgreement(withPoints(deformed(), degree), {}, plain);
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
