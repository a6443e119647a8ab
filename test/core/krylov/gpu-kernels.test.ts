import { afterAll, beforeAll, expect, test } from 'vitest';
import { CpuSpace } from '../../../core/krylov/cpu-space.ts';
import { GpuSpace } from '../../../core/krylov/gpu-space.ts';
import { createSparse, SPARSE_FORMATS } from '../../../core/krylov/gpu-sparse.ts';
import { exercise, hasQuasiDouble } from '../../../core/krylov/quasi-double-test.ts';
import { multiplySparse } from '../../../core/model/sparse-matrix.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import type { GpuBackend } from '../../../core/solver/gpu/gpu-backend.ts';
import { roughVector } from '../../../core/solver/lanczos.ts';
import { hasGpu, skipWithoutGpu, testGpu } from '../../support/gpu.ts';
import { seededRandom } from '../../support/meshes.ts';
import { worstDifference } from '../../support/problems.ts';
import { matrixOf } from './matrices.ts';

let backend: GpuBackend;
skipWithoutGpu();
beforeAll(async () => {
  if (hasGpu) backend = (await openBackend('gpu', testGpu())) as GpuBackend;
});
afterAll(() => backend?.dispose());

const ARITHMETICS = [
  ['single', 2e-6],
  ['quasi-double', 1e-12],
] as const;

test.for(ARITHMETICS)("the vector kernels in %s give the CPU's results", async ([arithmetic, rounding]) => {
  const length = 140_001;
  const found = await exercise(await GpuSpace.create(backend, length, arithmetic), length);
  expect(worstDifference(found, await exercise(new CpuSpace(length, 'double'), length))).toBeLessThan(rounding);
});

test('the device passes the self-test of quasi-double', async () => expect(await hasQuasiDouble(backend)).toBe(true));

test.for(ARITHMETICS)("every sparse format in %s gives the CPU's product", async ([arithmetic, rounding]) => {
  const [size, random] = [211, seededRandom(5)];
  // Empty rows, and rows that span several of COO's workgroups.
  const lengthOf = (row: number) => (row % 17 === 3 ? 0 : row % 50 === 7 ? 300 : 70 + (row % 60));
  const entries = Array.from({ length: size }, (_, row) =>
    Array.from({ length: lengthOf(row) }, () => [row, Math.floor(size * random()), random() - 0.5]),
  );
  const [matrix, values, wanted] = [matrixOf(size, entries.flat()), roughVector(size), new Float64Array(size)];
  multiplySparse(matrix, wanted, values);
  const space = await GpuSpace.create(backend, size, arithmetic);
  const [x, product] = [space.vector(), space.vector()];
  space.write(x, values);
  for (const format of SPARSE_FORMATS) {
    space.write(product, new Float64Array(size).fill(NaN));
    (await createSparse(space, matrix, format))!.apply(product, x);
    expect(worstDifference(await space.read(product), wanted), format).toBeLessThan(rounding);
  }
  space.dispose();
});
