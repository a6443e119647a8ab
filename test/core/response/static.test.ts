import { expect, test } from 'vitest';
import type { Vec3 } from '../../../core/model/vector.ts';
import type { ResponseOptions } from '../../../core/response/results.ts';
import { solveStatic } from '../../../core/response/static.ts';
import { prepareStatic } from '../../../core/response/static/problem.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { CRUST, MU, okadaPoint } from './half-space.ts';
import {
  errorAgainst,
  HALF_SPACE_CASES,
  LAYERS,
  profile,
  reciprocityGap,
  staticModel,
  worstOffset,
} from './static-cases.ts';

const cpu = await openBackend('cpu', undefined);
/** Half the iterations of the default, at which static.long.test.ts solves every case. */
const QUICK = { tolerance: 1e-5 };
const solve = (input: object, options: ResponseOptions = QUICK) => solveStatic(staticModel(input), cpu, options);
const THRUST = HALF_SPACE_CASES['point thrust'].input;
const COARSE = { ...THRUST, static: { refinement: 0.25 } };

test.for(Object.entries(HALF_SPACE_CASES).filter(([name]) => /point|inflation|surface thrust/.test(name)))(
  'a %s is within 2 percent of the half-space’s solution',
  async ([, { input, exact }]) => {
    const result = await solve(input);
    expect(result.status).toBe('done');
    expect(errorAgainst(result, exact)).toBeLessThan(0.02);
  },
);

test('the map holds what a station there would read, and the sources’ pulses play no part', async () => {
  const sources = [{ ...THRUST.sources[0], pulse: { shape: 'ricker' } }];
  const { map, grid } = await solve({ ...THRUST, sources });
  const [found, wanted]: Vec3[][] = [[], []];
  for (let point = 0; point < map.length / 3; point += 97) {
    const [column, row] = [point % grid.size[0], Math.floor(point / grid.size[0])];
    found.push([map[3 * point], map[3 * point + 1], map[3 * point + 2]]);
    const [x, y] = [column / (grid.size[0] - 1), row / (grid.size[1] - 1)].map((share) => 60_000 * (share - 0.5));
    wanted.push(HALF_SPACE_CASES['point thrust'].exact(x, y));
  }
  expect(worstOffset(found, wanted)).toBeLessThan(0.02);
});

test('a list of subfaults gives the sum of theirs', async () => {
  const orientation = { strike: 20, dip: 30, rake: 90 };
  const list = [-2000, 3000].map((x) => ({ at: { x, y: 0, depth: 6000 }, ...orientation, moment: MU }));
  const result = await solve({ sources: [{ subfaults: { list } }], receivers: profile(20_000, 75) });
  const exact = (x: number, y: number): Vec3 => {
    const [a, b] = list.map(({ at }) => okadaPoint(orientation, 6000, x - at.x, y));
    return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
  };
  expect(errorAgainst(result, exact)).toBeLessThan(0.02);
});

test('in layers, reciprocity holds, though each source has a mesh of its own', async () => {
  expect(await reciprocityGap({ layers: LAYERS }, solve)).toBeLessThan(0.005);
});

test('water bears nothing: the sea floor moves as dry ground does, and a station afloat is left out', async () => {
  const dry = await solve(COARSE);
  const receivers = [...THRUST.receivers, { name: 'BUOY', at: { x: 0, y: 0, z: 500 } }];
  const wet = await solve({ ...COARSE, sea: { level: 1000 }, receivers });
  expect(worstOffset(wet.offsets, dry.offsets)).toBeLessThan(1e-9);
  expect(wet.warnings.map(({ message }) => message)).toContain('1 station in water is left out.');
});

test('a station whose z is a little above uneven ground stands on it', () => {
  const terrain = { hills: [{ x: 0, y: 0, height: -900, width: 9000 }] };
  const receivers = [{ name: 'A', at: { x: 0, y: 0, z: -880 } }];
  const { sites } = prepareStatic(staticModel({ ...COARSE, terrain, receivers }));
  expect(sites.stations[0].position[2]).toBeCloseTo(-900, 0);
});

test('Jacobi’s preconditioner finds the same offsets, in many more iterations', async () => {
  const [usual, plain] = [await solve(COARSE, {}), await solve(COARSE, { preconditioner: 'jacobi' })];
  expect(worstOffset(plain.offsets, usual.offsets)).toBeLessThan(1e-4);
  expect(plain.solve.iterations).toBeGreaterThan(10 * usual.solve.iterations);
});

test('a solve that cannot reach its tolerance says so, and what it reached', async () => {
  const { status, solve: report } = await solve(COARSE, { precision: 'single', tolerance: 1e-10 });
  expect(status).toBe('stalled');
  expect(report.stalled).toContain(`residual of ${report.residual.toExponential(1)}`);
  expect(report.residual).toBeGreaterThan(1e-9);
});

test('a cancel ends the solve with its reason', async () => {
  const stop = new AbortController();
  const onProgress: ResponseOptions['onProgress'] = ({ convergence }) =>
    convergence?.point[0] && stop.abort(new Error('Enough'));
  await expect(solve(COARSE, { signal: stop.signal, onProgress })).rejects.toThrow('Enough');
});

test.for([
  [{ sources: [{ planeWave: { motion: 'outcrop' } }] }, /plane wave leaves no permanent/],
  [{ sea: { level: 500 }, sources: [{ at: { x: 0, y: 0, z: 200 }, pressure: 1 }] }, /pressure in water leaves no/],
  [{ layers: [{ ...CRUST, thickness: 900 }, { vp: 1500, vs: 0, rho: 1000, thickness: 500 }, CRUST] }, /gravity/],
  [{ receivers: [{ name: 'KITE', at: { x: 0, y: 0, z: 900 } }] }, /above the solid ground/],
] as const)('what has no static answer is refused with the reason: %#', async ([input, reason]) => {
  await expect(solve({ ...THRUST, ...input })).rejects.toThrow(reason);
});
