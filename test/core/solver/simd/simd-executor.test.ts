import { expect, test } from 'vitest';
import { openBackend } from '../../../../core/solver/backend.ts';
import type { WaveProblem } from '../../../../core/solver/executor.ts';
import { nodeThreads } from '../../../../main/io/threads.ts';
import { CRYSTAL, gridMesh, LOSSES, painted, ROCK, varying, WATER } from '../../../support/meshes.ts';
import { nodalState, roughField, setField, worstDifference } from '../../../support/problems.ts';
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

const create = async (problem: WaveProblem, threads = 1) =>
  (await openBackend('simd', undefined, nodeThreads(threads))).createExecutor(problem);

testAgainstOracle(create);

/** Large enough for four threads, with every kind of element. */
function everything() {
  const ground = gridMesh([11, 9, 7], { warp: hill, absorbing });
  const mesh = painted(ground, [ROCK, varying(lossy), CRYSTAL, WATER], ([x, y, z]) =>
    z > 500 ? 3 : x > 700 ? 1 : y > 100 && y < 400 ? 2 : 0,
  );
  return withPoints({ ...mesh, sponge, attenuation: LOSSES }, 3);
}

test('agrees on several threads, in every medium and a sponge at once', async () => {
  const problem = everything();
  await expectAsOracle(problem, await create(problem, 3));
});

test('repeats bit for bit, however many threads there are and however the steps are batched', async () => {
  const [problem, results] = [everything(), []];
  for (const [threads, ...batches] of [
    [1, 60],
    [4, 1, 37, 22],
    [2, 59, 1],
  ]) {
    const executor = await create(problem, threads);
    for (const steps of batches) await executor.advance(steps, new Float64Array(3 * steps).fill(0.7));
    results.push(await nodalState(problem, executor));
    executor.dispose();
  }
  for (const { displacement } of results) expect(worstDifference(displacement, results[0].displacement)).toBe(0);
});

test('a NaN anywhere is the largest of all', async () => {
  const problem = withPoints(deformed(), 4);
  const executor = await create(problem);
  setField(problem, executor, (at) => (at[0] > 480 && at[1] > 280 ? { u: [0, NaN, 0], w: [0, 0, 0] } : roughField(at)));
  expect((await executor.advance(1, new Float64Array(3))).extremes.change).toBeNaN();
});
