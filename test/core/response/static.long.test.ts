import { expect, test } from 'vitest';
import { solveStatic } from '../../../core/response/static.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { errorAgainst, HALF_SPACE_CASES, LAYERS, staticModel, worstOffset } from './static-cases.ts';

const cpu = await openBackend('cpu', undefined);

test.for(Object.entries(HALF_SPACE_CASES))(
  'at the default tolerance, a %s is within 2 percent',
  async ([name, { input, exact }]) => {
    const result = await solveStatic(staticModel(input), cpu);
    const error = errorAgainst(result, exact);
    console.log(
      `${name}: ${result.elements} elements, ${result.solve.iterations} iterations, ${(100 * error).toFixed(2)} %`,
    );
    expect(error).toBeLessThan(0.02);
  },
);

test('in layers, eight times the elements at most double the iterations, and change the offsets by under 1 percent', async () => {
  const solve = (refinement: number) =>
    solveStatic(
      staticModel({ ...HALF_SPACE_CASES['point thrust'].input, layers: LAYERS, static: { refinement } }),
      cpu,
    );
  const [usual, finer] = [await solve(1), await solve(3)];
  const change = worstOffset(usual.offsets, finer.offsets);
  for (const { elements, solve } of [usual, finer]) console.log(`${elements} elements: ${solve.iterations} iterations`);
  console.log(`The offsets change by ${(100 * change).toFixed(2)} %.`);
  expect(finer.elements).toBeGreaterThanOrEqual(8 * usual.elements);
  expect(finer.solve.iterations).toBeLessThanOrEqual(2 * usual.solve.iterations);
  expect(change).toBeLessThan(0.01);
});
