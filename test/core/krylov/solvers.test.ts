import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { solveSparse, trueResidual } from '../../../core/krylov/sparse-solver.ts';
import { type Backend, openBackend } from '../../../core/solver/backend.ts';
import { roughVector } from '../../../core/solver/lanczos.ts';
import { hasGpu, testGpu } from '../../support/gpu.ts';
import { beam, diffusion, matrixOf } from './matrices.ts';

describe.for(['cpu', 'gpu'] as const)('on the %s', (choice) => {
  let backend: Backend;
  beforeEach(({ skip }) => skip(choice === 'gpu' && !hasGpu, 'no WebGPU adapter'));
  beforeAll(async () => {
    if (choice === 'cpu' || hasGpu) backend = await openBackend(choice, hasGpu ? testGpu() : undefined);
  });
  afterAll(() => backend?.dispose());

  test.for([
    ['cg', 0],
    ['gmres', 0.8],
  ] as const)('%s reaches 1e-10 refined and in quasi-double, where single stalls', async ([method, wind]) => {
    const matrix = diffusion(13, wind);
    const b = roughVector(matrix.size).map((value) => 1e18 * value);
    for (const precision of ['refined', 'quasi-double'] as const) {
      const { x, stalled, residualArithmetic } = await solveSparse(backend, matrix, b, {
        method,
        precision,
        tolerance: 1e-10,
      });
      expect(stalled).toBeUndefined();
      expect(residualArithmetic).toBe(choice === 'cpu' ? 'double' : 'quasi-double');
      expect(trueResidual(matrix, x, b), precision).toBeLessThan(1e-10);
    }
    const { x, stalled } = await solveSparse(backend, matrix, b, { method, precision: 'single', tolerance: 1e-10 });
    expect(stalled).toMatch(/stalled at a residual of \d\.\de-[5-8]\. That is as far as single precision goes/);
    expect(trueResidual(matrix, x, b)).toSatisfy((residual: number) => residual > 1e-9 && residual < 1e-4);
  });

  test('refinement gives up on a system too ill-conditioned for it, and says why', async () => {
    const matrix = beam(400);
    const b = new Float64Array(400).fill(1);
    const { x, residual, stalled } = await solveSparse(backend, matrix, b, {
      method: 'cg',
      precision: 'refined',
      tolerance: 1e-10,
    });
    expect(stalled).toMatch(
      /too large for solves in single precision|single precision, the matrix is not positive definite/,
    );
    expect(trueResidual(matrix, x, b) / residual).toBeCloseTo(1, 2);
  });

  test('an exact first step ends the solve, though iterations go on to the next check', async () => {
    const options = { method: 'cg', precision: 'refined', tolerance: 1e-10 } as const;
    const { x, stalled } = await solveSparse(
      backend,
      matrixOf(2, [
        [0, 0, 2],
        [1, 1, 4],
      ]),
      Float64Array.of(0, 8),
      options,
    );
    expect(stalled).toBeUndefined();
    expect([...x]).toEqual([0, 2]);
  });
});

test("conjugate gradients' estimate of the condition number is that of the second difference", async () => {
  const size = 60;
  const entries = Array.from({ length: size }, (_, row) => [
    [row, row, 2],
    [row, row - 1, -1],
    [row, row + 1, -1],
  ]).flat();
  const matrix = matrixOf(
    size,
    entries.filter(([, column]) => column >= 0 && column < size),
  );
  const options = { method: 'cg', precision: 'quasi-double', tolerance: 1e-10 } as const;
  const { condition } = await solveSparse(await openBackend('cpu', undefined), matrix, roughVector(size), options);
  expect(condition! * Math.tan(Math.PI / 2 / (size + 1)) ** 2).toBeCloseTo(1, 3);
});
