import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readModel } from '../../../core/formats/model-file.ts';
import { describeProblem } from '../../../core/model/input-error.ts';
import { expandReceivers } from '../../../core/model/receivers.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { costOf } from '../../../core/sweep/cost.ts';
import { expandSweep, sweepWarnings } from '../../../core/sweep/expand.ts';
import { standInDevice } from '../../../core/sweep/slurm-job.ts';
import { inRunningOrder } from '../../../core/sweep/sweep.ts';
import { problemsOf } from '../model/fixtures.ts';

const MODEL = `lobatto: 1
name: Basin
domain: { x: [0, 12000], y: [0, 8000], depth: 6000 }
frequency: 1
duration: 9
layers:
  - { name: Soil, thickness: 1000, vp: 4000, vs: 2000, rho: 2600, heterogeneity: { sigma: 0.05, length: 900, seed: 7 } }
  - { vp: 6000, vs: 3464, rho: 2700, heterogeneity: { sigma: 0.05, length: 900, seed: 8 } }
sources:
  - { name: Near, at: { x: 2000, y: 4000, depth: 2000 }, mechanism: { strike: 0, dip: 90, rake: 0, moment: 1.0e18 } }
receivers:
  - { name: '001', line: { from: { x: 3000, y: 4000 }, to: { x: 5000, y: 4000 }, count: 3 } }
  - { name: Fixed, at: { x: 11000, y: 7000 } }
`;
const TWO_SOURCES = MODEL.replace(
  'receivers:',
  '  - { at: { x: 2500, y: 3000, depth: 4000 }, force: { z: 1.0e12 } }\n$&',
);
const SWEEP_LINE = MODEL.split('\n').length;

function expand(entries: string[], model = MODEL, files = new Map<string, Uint8Array>()) {
  const sweep = expandSweep({ text: `${model}sweep:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`, files });
  return { ...sweep, models: sweep.runs.map(({ text }) => readModel({ text, files })) };
}

const lineOf = (count: number) => `line: { from: { x: 2000, y: 4000 }, to: { x: 8000, y: 1000 }, count: ${count} }`;

describe('a parameter', () => {
  test.each([
    ['values: [1900, 1.5e3]', [1900, 1500]],
    ['from: 1500, to: 2000, count: 3', [1500, 1750, 2000]],
    ['from: 2000, to: 1500, step: 200', [2000, 1800, 1600]],
    ['from: 1500, to: 1500.3, step: 0.1', [1500, 1500.1, 1500.2, 1500.3]],
    ['from: 500, to: 2000, count: 3, scale: log', [500, 1000, 2000]],
  ])('takes %s', (values, expected) => {
    const { models, runs, columns } = expand([`{ parameter: layers.Soil.vs, ${values} }`]);
    expect(models.map(({ layers }) => layers[0].vs)).toEqual(expected);
    expect([columns, runs.map(({ cells }) => cells[0])]).toEqual([['layers[0].vs'], expected]);
    expect(models.map(({ layers, sweep }) => [layers[1].vs, sweep])).toEqual(expected.map(() => [3464, undefined]));
  });

  test('may be one that the model leaves at its default, a whole object, or several together', () => {
    const { models } = expand([
      '{ parameter: [layers.0.qp, layers.0.qs], values: [[80, 40], [200, 100]] }',
      '{ parameter: sources.Near.pulse, values: [{ shape: ricker, frequency: 0.3 }, { shape: gaussian, sigma: 1 }] }',
    ]);
    expect(models.map(({ layers: [{ qp, qs }], sources }) => [qp, qs, sources[0].pulse?.shape])).toEqual([
      [80, 40, 'ricker'],
      [80, 40, 'gaussian'],
      [200, 100, 'ricker'],
      [200, 100, 'gaussian'],
    ]);
  });
});

describe('shots', () => {
  test('along a line keep their depth, and take the moving receivers with them', () => {
    const { models, runs } = expand([`{ shots: { ${lineOf(3)} }, moving: [001] }`]);
    expect(models.map(({ sources }) => sources[0].at)).toEqual(
      [0, 1, 2].map((shot) => ({ x: 2000 + 3000 * shot, y: 4000 - 1500 * shot, depth: 2000 })),
    );
    const stations = expandReceivers(models[2]).map(({ at }) => [at.x, at.y]);
    expect(stations).toEqual([
      [9000, 1000],
      [10_000, 1000],
      [11_000, 1000],
      [11_000, 7000],
    ]);
    expect(runs[1]).toMatchObject({ label: 'shot 2', cells: [2, 5000, 2500], shot: { survey: 1, number: 2 } });
  });

  test('move several sources as one array, or take each alone', () => {
    const grid = expand(['shots: { grid: { x: [3000, 4000], y: [4000, 5000], count: [2, 2] } }'], TWO_SOURCES);
    expect(grid.models[3].sources.map(({ at }) => at)).toEqual([
      { x: 4000, y: 5000, depth: 2000 },
      { x: 4500, y: 4000, depth: 4000 },
    ]);
    const each = expand(['shots: each'], TWO_SOURCES);
    expect(each.models.map(({ sources }) => sources.map(({ at }) => at?.x))).toEqual([[2000], [2500]]);
    expect(each.runs.map(({ cells }) => cells[1])).toEqual(['Near', 'Source 2']);
  });

  test('may be placed in degrees', () => {
    const model = MODEL.replace(
      /domain: .*/,
      'domain: { latitude: [59.9, 60.1], longitude: [9.8, 10.2], depth: 6000 }',
    );
    const ends = 'from: { latitude: 60, longitude: 9.9 }, to: { latitude: 60, longitude: 10.1 }';
    const { models } = expand([`shots: { line: { ${ends}, count: 3 } }`], model);
    // A tenth of a degree of longitude is 5,580 m there.
    expect(models.map(({ sources: [{ at }] }) => [Math.round(at!.x / 10) + 0, at!.depth])).toEqual([
      [-558, 2000],
      [0, 2000],
      [558, 2000],
    ]);
  });

  test('get one mesh and one step, which are no coarser than any would get alone', () => {
    const deep = 'line: { from: { x: 2000, y: 4000, depth: 1400 }, to: { x: 8000, y: 4000, depth: 4100 }, count: 4 }';
    const { models } = expand([`shots: { ${deep} }`]);
    const plans = models.map((model) => planRun(model));
    for (const { grid, dt } of plans) expect({ grid, dt }).toEqual({ grid: plans[0].grid, dt: plans[0].dt });
    const alone = models.map((model) => planRun({ ...model, mesh: undefined }).elements);
    expect(new Set(alone).size).toBeGreaterThan(1);
    expect(plans[0].elements).toBeGreaterThanOrEqual(Math.max(...alone));
  });

  test('of one ground run in a row, and make one survey', () => {
    const { runs } = expand([`shots: { ${lineOf(2)} }`, '{ parameter: layers.0.vs, values: [1800, 2000] }']);
    expect(inRunningOrder(runs).map(({ number, mesh, shot }) => [number, mesh, shot?.survey, shot?.number])).toEqual([
      [1, 1, 1, 1],
      [3, 1, 1, 2],
      [2, 2, 2, 1],
      [4, 2, 2, 2],
    ]);
  });
});

test('seeds give every random material of every run a field of its own', () => {
  const seedsOf = (entry: string) =>
    expand([entry]).models.map(({ layers }) => layers.map(({ heterogeneity }) => heterogeneity?.seed));
  expect(new Set(seedsOf('seeds: 5').flat()).size).toBe(10);
  expect(seedsOf('seeds: [40, 2]')).toEqual([[40, expect.any(Number)], seedsOf('seeds: 2')[1]]);
});

test('a doubt that many runs raise is told once', () => {
  const warnings = sweepWarnings(expand(['{ parameter: duration, values: [9, 1, 1.5] }']));
  expect(warnings.filter(({ message }) => /S wave/.test(message))).toEqual([
    expect.objectContaining({ message: expect.stringMatching(/^In run 2 \(duration = 1\) and 1 more/) }),
  ]);
});

test.each([
  [['{ parameter: layers.Soill.vs, values: [1] }'], 1, /Did you mean Soil\?/],
  [['{ parameter: layers.2.vs, values: [1] }'], 1, /layers has 2 items/],
  [['{ parameter: layers.0.vss, values: [1] }'], 1, /Did you mean vs/],
  [['{ parameter: layers[0].vs, values: [1] }'], 1, /Write it with dots/],
  [['{ parameter: __proto__.vs, values: [1] }'], 1, /is not a path/],
  [['{ parameter: name, values: [a, b] }'], 1, /does not change a run/],
  [['seeds: 2', '{ parameter: layers.0.vs, values: [1800, 5000] }'], 2, /In run 2 \(seed 1, layers\[0\].vs = 5000\)/],
  [['{ parameter: layers.0.vs, values: [1800, 1800] }'], 1, /listed twice/],
  [['{ parameter: layers.0.vs, from: 1, to: 2 }'], 1, /count/],
  [['{ parameter: layers.0.vs, from: 0, to: 2, count: 3, scale: log }'], 1, /cannot reach 0/],
  [[`shots: { ${lineOf(2)} }`, '{ parameter: sources.0.at.x, values: [1, 2] }'], 2, /also set by shots/],
  [[`{ shots: { ${lineOf(2)} }, moving: [Fixd] }`], 1, /Did you mean Fixed\?/],
  [[`{ shots: { ${lineOf(2)} }, moving: [Fixed] }`], 1, /In run 2 \(shot 2\).*outside/],
  [['{ parameter: duration, from: 1, to: 1.0e9, step: 1 }'], 0, /limit/],
  [['seeds: 40', `shots: { ${lineOf(40)} }`], 0, /1,?600 runs/],
])('%j is refused at its line', (entries, entry, message) => {
  const [problem] = problemsOf(() => expand(entries));
  expect(describeProblem(problem)).toMatch(message);
  expect(problem.line).toBe(SWEEP_LINE + entry);
});

test('seeds are refused where nothing is random', () => {
  const plain = MODEL.replace(/, heterogeneity: \{.*?\}/g, '');
  expect(problemsOf(() => expand(['seeds: 3'], plain))[0].message).toMatch(/Nothing in the model is random/);
});

test('the example survey raises no doubt in any shot', () => {
  const text = readFileSync(new URL('../../../resources/examples/survey.yaml', import.meta.url), 'utf8');
  const sweep = expandSweep({ text, files: new Map() });
  expect([sweep.runs.length, sweepWarnings(sweep)]).toEqual([12, []]);
});

test('a sweep is expected to set each of its meshes up once', () => {
  const device = { ...standInDevice({}), secondsPerStep: 0, secondsPerElementStep: 0 };
  const text = `${MODEL}sweep:\n  - seeds: 2\n  - shots: { ${lineOf(5)} }\n`;
  const sweep = expandSweep({ text, files: new Map() }, undefined, device);
  const { meshes, expectedSeconds, longestSeconds } = costOf(sweep);
  expect(meshes).toBe(2);
  expect(expectedSeconds! / longestSeconds!).toBeCloseTo(2, 1);
});
