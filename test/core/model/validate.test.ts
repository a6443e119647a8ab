import { expect, test } from 'vitest';
import { describeField } from '../../../core/model/input-error.ts';
import { HARD, modelWith, problemsOf, QUAKE, SOFT } from './fixtures.ts';

const at = { x: 0, y: 0 };
const fixedMesh = { layers: [{ ...HARD, elements: 2 }] };
const region = { x: [1, 2], y: [1, 2], z: [1, 2], ...SOFT };
const samples = (pulse: object) => ({ sources: [{ ...QUAKE, pulse: { shape: 'samples', ...pulse } }] });

test.each<[object, string, RegExp]>([
  [{ layers: [{ vp: 2000, vs: 1800, rho: 2000 }] }, 'layers[0].vs', /too high for vp.*under 1,732/],
  [{ layers: [SOFT, HARD] }, 'layers[0]', /no thickness or bottom/],
  [{ layers: [{ ...SOFT, thickness: 5, bottom: -5 }, HARD] }, 'layers[0].bottom', /together/],
  [{ layers: [{ ...SOFT, thickness: 5 }] }, 'layers[0].thickness', /last layer/],
  [{ layers: [{ ...SOFT, thickness: 6000 }, HARD] }, 'domain.depth', /floor/],
  [{ layers: [{ ...SOFT, bottom: 500 }, HARD] }, 'layers[0].bottom', /nowhere below its top.*negative/],
  [
    { layers: [{ ...SOFT, bottom: { base: -500, hills: [{ x: 123, y: 456, height: -5501, width: 5 }] } }, HARD] },
    'domain.depth',
    /x = 123, y = 456/,
  ],
  [{ domain: { x: [5, 0], y: [0, 5], depth: 6000 } }, 'domain.x', /west edge first/],
  [
    {
      terrain: {
        x: [0, 1],
        y: [0, 1],
        heights: [
          [0, 0],
          [0, 0, 0],
        ],
      },
    },
    'terrain.heights[1]',
    /3 heights/,
  ],
  [
    {
      terrain: {
        x: [0, 1],
        y: [0, 1],
        heights: [
          [0, 0],
          [0, 'a'],
        ],
      },
    },
    'terrain.heights[1][1]',
    /Expected a number/,
  ],
  [{ terrain: { hills: [{ ...at, hieght: 1, width: 1 }] } }, 'terrain.hills[0].hieght', /Did you mean height/],
  [{ terrain: { hils: [] } }, 'terrain.hils', /Did you mean hills/],
  [{ terrain: { file: 'dem.asc' } }, 'terrain.file', /dem.asc was not found/],
  [{ sources: [{ at }] }, 'sources[0]', /no mechanism, tensor, force/],
  [{ sources: [{ ...QUAKE, force: { z: 1 } }] }, 'sources[0].force', /together/],
  [{ sources: [{ at, force: {} }] }, 'sources[0].force', /is zero/],
  [{ sources: [{ ...QUAKE, at: { ...at, depth: 1, z: 1 } }] }, 'sources[0].at.z', /depth and z/],
  [{ sources: [{ at, mechanism: { strike: 0, dip: 9, rake: 0 } }] }, 'sources[0].mechanism', /no moment or magnitude/],
  [
    { sources: [{ at, mechanism: { strike: 0, dip: 9, rake: 0, magnitude: 1e18 } }] },
    'sources[0].mechanism.magnitude',
    /as moment/,
  ],
  [{ sources: [{ ...QUAKE, pulse: { shape: 'gausian' } }] }, 'sources[0].pulse.shape', /Did you mean gaussian/],
  [{ sources: [{ ...QUAKE, pulse: { sigma: 1 } }] }, 'sources[0].pulse.shape', /missing.*ricker/],
  [samples({ values: [0, 1, 0] }), 'sources[0].pulse', /no interval/],
  [samples({ interval: 1, values: [0, 1, -1, 0] }), 'sources[0].pulse', /gives: amplitude/],
  [{ receivers: [{ name: 'A' }] }, 'receivers[0]', /no at, line, grid, borehole/],
  [
    {
      receivers: [
        { name: 'l02', at },
        { name: 'L', line: { from: at, to: at, count: 3 } },
      ],
    },
    'receivers[1].name',
    /XX.L02/,
  ],
  [{ receivers: [{ name: 'G', grid: { x: [0, 1], y: [0, 1], count: [1e6, 1e6] } }] }, 'receivers', /limit of 100,000/],
  [{ receivers: [{ name: 'L', line: { from: at, to: at, count: 2.5 } }] }, 'receivers[0].line.count', /whole number/],
  [{ record: ['velocity', 'velocity'] }, 'record[1]', /twice/],
  [{ frequency: NaN }, 'frequency', /Expected a number/],
  [{ mesh: { degree: 8 } }, 'mesh.degree', /at most 7/],
  [{ mesh: { elementSize: 1, pointsPerWavelength: 5 } }, 'mesh.elementSize', /together/],
  [{ mesh: { regions: [region] } }, 'mesh.regions', /mesh.columns/],
  [{ ...fixedMesh, mesh: { columns: [2, 1], regions: [region] } }, 'mesh.regions[0].y', /from 1 to 1/],
  [{ lobatto: 2, novelty: 1 }, 'lobatto', /format 2.*Update/],
])('%j is refused at %s', (changes, field, wording) => {
  const problems = problemsOf(() => modelWith(changes));
  expect(problems.map((problem) => describeField(problem.field ?? []))).toEqual([field]);
  expect(`${problems[0].message} ${problems[0].remedy}`).toMatch(wording);
});

test('several faults are reported together, up to a limit', () => {
  expect(problemsOf(() => modelWith({ frequency: -1, duration: 0 }))).toHaveLength(2);
  expect(problemsOf(() => modelWith({ sources: Array.from({ length: 500 }, () => ({ at })) }))).toHaveLength(20);
});
