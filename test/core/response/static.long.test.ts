import { expect, test } from 'vitest';
import { solveStatic } from '../../../core/response/static.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { CRUST } from './half-space.ts';
import { errorAgainst, HALF_SPACE_CASES, LAYERS, reciprocityGap, staticModel, worstOffset } from './static-cases.ts';

const cpu = await openBackend('cpu', undefined);
const solve = (input: object) => solveStatic(staticModel(input), cpu);
const THRUST = HALF_SPACE_CASES['point thrust'].input;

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
  const refined = (refinement: number) => solve({ ...THRUST, layers: LAYERS, static: { refinement } });
  const [usual, finer] = [await refined(1), await refined(3)];
  const change = worstOffset(usual.offsets, finer.offsets);
  for (const { elements, solve } of [usual, finer]) console.log(`${elements} elements: ${solve.iterations} iterations`);
  console.log(`The offsets change by ${(100 * change).toFixed(2)} %.`);
  expect(finer.elements).toBeGreaterThanOrEqual(8 * usual.elements);
  expect(finer.solve.iterations).toBeLessThanOrEqual(2 * usual.solve.iterations);
  expect(change).toBeLessThan(0.01);
  expect(errorAgainst(usual, HALF_SPACE_CASES['point thrust'].exact)).toBeGreaterThan(0.1);
});

test.for(
  Object.entries({
    'in layers': { layers: LAYERS },
    'under a hill and a basin': {
      terrain: { hills: [{ x: 2000, y: 0, height: 1500, width: 6000 }] },
      bodies: [{ bowl: { x: 0, y: 0, radii: [14_000, 9000], depth: 3000 }, vp: 4000, vs: 2200, rho: 2300 }],
    },
    'in tilted shale': {
      layers: [{ ...CRUST, thomsen: { epsilon: 0.25, delta: 0.1, gamma: 0.2, tilt: 40, azimuth: 30 } }],
    },
  }),
)('reciprocity holds %s', async ([name, ground]) => {
  const gap = await reciprocityGap(ground, solve);
  console.log(`Reciprocity ${name}: ${(100 * gap).toFixed(4)} %`);
  expect(gap).toBeLessThan(0.005);
});

test('a mesh’s regions count as the same ground in layers does', async () => {
  const soft = { vp: 4000, vs: 2200, rho: 2300 };
  const coarse = { ...THRUST, static: { refinement: 0.6 } };
  const layered = await solve({ ...coarse, layers: [{ ...soft, thickness: 2500 }, CRUST] });
  const mesh = { columns: [4, 4], regions: [{ x: [1, 4], y: [1, 4], z: [8, 8], ...soft }] };
  const painted = await solve({ ...coarse, layers: [{ ...CRUST, elements: 8 }], mesh });
  expect(worstOffset(painted.offsets, layered.offsets)).toBeLessThan(0.03);
  expect(errorAgainst(layered, HALF_SPACE_CASES['point thrust'].exact)).toBeGreaterThan(0.1);
});
