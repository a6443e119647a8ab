import { describe, expect, test } from 'vitest';
import { dot, type Vec3 } from '../../../core/model/vector.ts';
import type { ResponseOptions } from '../../../core/response/results.ts';
import { solveStatic } from '../../../core/response/static.ts';
import { prepareStatic } from '../../../core/response/static/problem.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { CRUST, MU, okadaPoint } from './half-space.ts';
import { errorAgainst, HALF_SPACE_CASES, LAYERS, profile, staticModel, worstOffset } from './static-cases.ts';

const cpu = await openBackend('cpu', undefined);
/** Half the iterations of the default, which static.long.test.ts takes. */
const QUICK = { tolerance: 1e-5 };
const solve = (input: object, options: ResponseOptions = QUICK) => solveStatic(staticModel(input), cpu, options);
const THRUST = HALF_SPACE_CASES['point thrust'].input;
const COARSE = { ...THRUST, static: { refinement: 0.5 } };

test.for(Object.entries(HALF_SPACE_CASES))(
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

describe('reciprocity holds, though each source has a mesh of its own', () => {
  const uneven = {
    terrain: { hills: [{ x: 2000, y: 0, height: 1500, width: 6000 }] },
    bodies: [{ bowl: { x: 0, y: 0, radii: [14_000, 9000], depth: 3000 }, vp: 4000, vs: 2200, rho: 2300 }],
    static: { refinement: 0.6 },
  };
  const shale = { layers: [{ ...CRUST, thomsen: { epsilon: 0.25, delta: 0.1, gamma: 0.2, tilt: 40, azimuth: 30 } }] };
  test.for(
    Object.entries({ 'in layers': { layers: LAYERS }, 'under a hill and a basin': uneven, 'in tilted shale': shale }),
  )('%s', async ([, ground]) => {
    const ends = [
      { at: { x: -3000, y: 1000, depth: 7000 }, force: { x: 0.6, y: 0, z: 0.8 } },
      { at: { x: 6000, y: -2000, depth: 4500 }, force: { x: 0.8, y: -0.6, z: 0 } },
    ];
    const works = [];
    for (const [from, to] of [ends, ends.toReversed()]) {
      const { offsets } = await solve({ ...ground, sources: [from], receivers: [{ name: 'A', at: to.at }] });
      works.push(dot(offsets[0], [to.force.x, to.force.y, to.force.z]));
    }
    expect(Math.abs(works[0] / works[1] - 1)).toBeLessThan(0.005);
  });
});

test('in layers, refining changes the offsets by under 1 percent, and the layers by far more', async () => {
  const [usual, finer] = [
    await solve({ ...THRUST, layers: LAYERS }),
    await solve({ ...THRUST, layers: LAYERS, static: { refinement: 1.5 } }),
  ];
  expect(finer.elements).toBeGreaterThan(2 * usual.elements);
  expect(worstOffset(usual.offsets, finer.offsets)).toBeLessThan(0.01);
  expect(errorAgainst(usual, HALF_SPACE_CASES['point thrust'].exact)).toBeGreaterThan(0.1);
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

test('a mesh’s regions count as the same ground in layers does', async () => {
  const soft = { vp: 4000, vs: 2200, rho: 2300 };
  const coarse = { ...THRUST, static: { refinement: 0.6 } };
  const layered = await solve({ ...coarse, layers: [{ ...soft, thickness: 2500 }, CRUST] });
  const mesh = { columns: [4, 4], regions: [{ x: [1, 4], y: [1, 4], z: [8, 8], ...soft }] };
  const painted = await solve({ ...coarse, layers: [{ ...CRUST, elements: 8 }], mesh });
  expect(worstOffset(painted.offsets, layered.offsets)).toBeLessThan(0.03);
  expect(errorAgainst(layered, HALF_SPACE_CASES['point thrust'].exact)).toBeGreaterThan(0.1);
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
