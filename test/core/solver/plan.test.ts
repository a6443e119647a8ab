import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readModel } from '../../../core/formats/model-file.ts';
import { gridSize } from '../../../core/mesh/grid.ts';
import { describeField, describeProblem } from '../../../core/model/input-error.ts';
import type { ModelInput } from '../../../core/model/schema.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { slopeError } from '../../../core/solver/plan/errors.ts';
import { roundStep, stepCount } from '../../../core/solver/plan/resolution.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import { prepareSimulation } from '../../../core/solver/simulation.ts';
import { HARD, modelWith, problemsOf, QUAKE, SOFT } from '../model/fixtures.ts';

const planOf = (changes: Partial<ModelInput> = {}, device?: DeviceProfile) => planRun(modelWith(changes), device);
const stationAt = (at: { x: number; y: number; depth?: number; z?: number }) => ({ receivers: [{ name: 'A', at }] });
const withPulse = (pulse: object) => ({ sources: [{ ...QUAKE, pulse }] });
const hill = (width: number) => ({ terrain: { hills: [{ x: 4000, y: 3000, height: 600, width }] } });

test('the estimated step of a coarsened mesh is near the one that its run takes', () => {
  const model = modelWith({
    accuracy: 'draft',
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    layers: [
      { thickness: 900, vp: 2200, vs: 1200, rho: 2100 },
      { vp: 5500, vs: 3100, rho: 2700 },
    ],
    frequency: 2,
  });
  const plan = planRun(model);
  expect(plan.grid?.doublings).not.toHaveLength(0);
  expect(plan.dt).toBeLessThan(plan.accurateStep);
  expect(plan.dt / prepareSimulation(model, plan).problem.dt).toSatisfy((ratio: number) => ratio > 0.9 && ratio < 1.1);
});

const GPU: DeviceProfile = {
  backend: 'gpu',
  adapter: 'test',
  hardware: true,
  precision: 'single',
  secondsPerElementStep: 1e-8,
  secondsPerStep: 1e-5,
  secondsPerElementSetup: 0,
  surcharges: { uneven: 0, solid: 0, damper: 0 },
};

test('an automatic step is rounded down to two digits', () => {
  expect([0.0029, 0.00299, 0.0999999, 123, 0.1 + 0.2].map(roundStep)).toEqual([0.0029, 0.0029, 0.099, 120, 0.3]);
});

test('an automatic step covers the duration, and a given one comes nearest to it', () => {
  expect(stepCount({ duration: 1 }, 0.3)).toBe(5);
  expect(stepCount({ duration: 0.07 }, 0.01)).toBe(8);
  expect(stepCount({ duration: 1, time: { step: 0.3 } }, 0.3)).toBe(4);
});

describe('the automatic mesh', () => {
  test('is finer for a tighter accuracy, a lower degree or a longer path', () => {
    const points = (changes: Partial<ModelInput>) => planOf(changes).pointsPerWavelength;
    expect(points({ accuracy: 'draft' })).toBeLessThan(points({}));
    expect(points({ accuracy: 'fine' })).toBeGreaterThan(points({}));
    const byDegree = [2, 3, 4, 5, 6, 7].map((degree) => points({ frequency: 4, mesh: { degree } }));
    expect(byDegree).toEqual(byDegree.toSorted((a, b) => b - a));
    const near = planOf({ frequency: 10, ...stationAt({ x: 1000, y: 0 }) });
    expect(near.elements).toBeLessThan(planOf({ frequency: 10 }).elements);
    expect(near.accurateStep).toBeGreaterThan(planOf({ frequency: 10 }).accurateStep);
  });

  test('carries the frequency by its own measure, with little to spare', () => {
    const { grid, dt, band } = planOf();
    expect(band).toBe(2);
    const layers = [
      { thickness: 1000, ...SOFT, elements: grid.layerElements[0] },
      { ...HARD, elements: grid.layerElements[1] },
    ];
    const fixed = planOf({ layers, mesh: { columns: [grid.x.length - 1, grid.y.length - 1] }, time: { step: dt } });
    expect(fixed.band).toBeGreaterThanOrEqual(2);
    expect(fixed.band).toBeLessThan(2.1);
  });

  test('has taller elements in a faster layer', () => {
    const [soft, hard] = planOf().grid.layerElements;
    expect(5000 / hard).toBeGreaterThan((1.4 * 1000) / soft);
  });

  test('is finer in fast rock for a moment source that lies just under a slow layer', () => {
    const levels = (depth: number) =>
      planOf({
        layers: [{ thickness: 1000, vp: 2000, vs: 1000, rho: 2000 }, HARD],
        sources: [{ ...QUAKE, at: { x: 0, y: 0, depth } }],
      }).grid.layerElements[1];
    expect(levels(1100)).toBeGreaterThan(1.5 * levels(4000));
  });

  test('suits every place in an element when there are many moment sources', () => {
    const sources = Array.from({ length: 50 }, (_, n) => ({ ...QUAKE, at: { x: 37 * n, y: 0, depth: 2000 + 23 * n } }));
    const { grid } = planOf({ layers: [HARD], sources });
    for (const edge of [grid.x[1] - grid.x[0], 6000 / grid.layerElements[0]]) {
      expect(slopeError(4, (2 * Math.PI * 2 * edge) / HARD.vs, 1)).toBeLessThan(0.02);
    }
  });

  test('does not narrow its columns for a slow skin that guides no wave', () => {
    const skin = planOf({ layers: [{ thickness: 10, vp: 800, vs: 400, rho: 1800 }, HARD] });
    expect(skin.grid.x.length).toBeLessThan(2 * planOf({ layers: [HARD] }).grid.x.length);
  });

  test('is refined for a sharp hill, and warns of one that is too sharp', () => {
    expect(planOf(hill(600)).grid.x.length).toBeGreaterThan(1.3 * planOf(hill(3000)).grid.x.length);
    expect(planOf(hill(600)).warnings).toEqual([]);
    expect(planOf(hill(60)).warnings.map(describeProblem).join()).toMatch(/^terrain: The mesh misses this surface/);
  });
});

describe('overrides', () => {
  test('fix the mesh and the steps exactly', () => {
    const plan = planOf({
      layers: [
        { thickness: 1000, ...SOFT, elements: 1 },
        { ...HARD, elements: 3 },
      ],
      mesh: { columns: [7, 6], degree: 3 },
      time: { step: 0.01234, start: -1, sampleEvery: 4 },
      record: ['displacement', 'velocity'],
    });
    expect(plan).toMatchObject({
      elements: 168,
      points: 22 * 19 * 13,
      dt: 0.01234,
      steps: 730,
      samples: 183,
      traceBytes: 183 * 3 * 2 * 4,
    });
    expect(plan.band).toBeLessThan(0.5);
  });

  test('set the longest edge or the points to a wavelength', () => {
    expect(gridSize(planOf({ mesh: { elementSize: 500 } }).grid)).toEqual([28, 24, 12]);
    const { pointsPerWavelength, band } = planOf({ mesh: { pointsPerWavelength: 5 } });
    expect(pointsPerWavelength).toBeGreaterThanOrEqual(5);
    expect(pointsPerWavelength).toBeLessThan(5.3);
    expect(band).toBeLessThan(1.6);
  });

  test('count a slow region in the band', () => {
    const fixed = { layers: [{ ...HARD, elements: 10 }], time: { step: 0.001 } };
    const regions = [{ x: [1, 5], y: [1, 5], z: [10, 10], ...SOFT, vs: 866 }] as NonNullable<
      ModelInput['mesh']
    >['regions'];
    const band = (mesh: object) => planOf({ ...fixed, mesh: { columns: [24, 20], ...mesh } }).band;
    expect(band({ regions })).toBeLessThan(band({}) / 3);
  });
});

test('a device gives a time, and a frequency that fits its memory', () => {
  const plan = planOf({}, GPU);
  expect(plan.deviceBytes).toBe(45 * plan.points);
  expect(plan.expectedSeconds).toBeCloseTo(plan.steps * (GPU.secondsPerStep + plan.elements * 1e-8), 9);
  expect(plan.fittingFrequency).toBeUndefined();
  const small = { ...GPU, memoryBytes: 1e9 };
  const { fittingFrequency: frequency, warnings } = planOf({ frequency: 20 }, small);
  expect(warnings[0].remedy).toContain(`${frequency} Hz`);
  expect(planOf({ frequency }, small).deviceBytes / 1e9).toSatisfy((share: number) => share > 0.8 && share <= 1);
});

test('the expected time charges each surcharge for the elements that incur it', () => {
  const device = { ...GPU, secondsPerStep: 0, surcharges: { uneven: 0.25, solid: 0.5, damper: 1 } };
  const boxesEach = (changes: object, on = device) => {
    const { expectedSeconds = 0, elements, steps } = planOf({ layers: [rock], boundaries: stacey, ...changes }, on);
    return expectedSeconds / elements / steps / 1e-8;
  };
  const rock = { vp: 6000, vs: 3464, rho: 2700, elements: 10 };
  const stacey = { sides: 'stacey', bottom: 'stacey' };
  expect(boxesEach({})).toBeCloseTo(1);
  expect(boxesEach(hill(4000))).toBeCloseTo(1.25);
  expect(boxesEach({ layers: [{ ...rock, qp: 80, qs: 40 }], attenuation: { solids: 3 } })).toBeCloseTo(2.5);
  // Half of each axis is sponge, so an element has one and a half dampers on average.
  const sponge = { boundaries: { spongeElements: 10 }, mesh: { columns: [20, 20] } };
  expect(boxesEach(sponge, { ...device, hardware: false })).toBeCloseTo(2.5);
  // On a card, a quarter of these share the kernel that has all three.
  expect(boxesEach(sponge)).toBeCloseTo(0.75 * 2.5 + 0.25 * 4);
});

test('losses are charged, in time and memory, only to the layers and the reach of the bodies that have them', () => {
  const device = { ...GPU, backend: 'cpu' as const, surcharges: { uneven: 0, solid: 1, damper: 0 } };
  const rock = { vp: 6000, vs: 3464, rho: 2700 };
  const level = {
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    mesh: { columns: [20, 20] },
    time: { step: 0.001 },
  };
  const planWith = (top: object, base: object, bodies: object[] = []) => {
    const layers = [
      { ...rock, thickness: 1200, elements: 4, ...top },
      { ...rock, elements: 16, ...base },
    ];
    return planOf({ ...level, layers, bodies } as object, device);
  };
  const [none, all] = [planWith({}, {}), planWith({ qs: 50 }, { qs: 50 })];
  const sharesOf = (plan: typeof none) =>
    (['expectedSeconds', 'deviceBytes'] as const).map((key) => (plan[key]! - none[key]!) / (all[key]! - none[key]!));
  expect(sharesOf(planWith({ qs: 50 }, {}))).toEqual([expect.closeTo(0.2, 3), expect.closeTo(0.2, 3)]);
  // Half of the map, and two sheets of twenty. Its elements keep coefficients at their nodes too.
  const { x, y } = modelWith({}).domain;
  const box = { x: [x[0], (x[0] + x[1]) / 2], y, depth: [0, 500] };
  for (const share of sharesOf(planWith({}, {}, [{ box, ...rock, qs: 50 }]))) {
    expect(share).toBeGreaterThan(0.05);
    expect(share).toBeLessThan(0.08);
  }
});

describe('the expected set-up', () => {
  const device = { ...GPU, secondsPerElementSetup: 1, secondsPerElementStep: 0, secondsPerStep: 0 };
  const rock = { vp: 6000, vs: 3464, rho: 2700, elements: 10 };
  const planWith = (changes: object, across = 40) =>
    planOf(
      {
        layers: [rock],
        boundaries: { sides: 'stacey', bottom: 'stacey' },
        mesh: { columns: [across, 40] },
        ...changes,
      },
      device,
    );
  const workEach = (changes: object) => {
    const [small, large] = [planWith(changes), planWith(changes, 80)];
    return (large.meshSeconds! - small.meshSeconds!) / (large.elements - small.elements);
  };

  test('of a plain element is as the device was timed, after a start that any mesh has', () => {
    expect(workEach({})).toBeCloseTo(1);
    expect(planWith({}).meshSeconds).toBeGreaterThan(1.5 * planWith({}).elements);
  });

  test('grows with the work of sampling the ground', () => {
    const graded = { layers: [{ ...rock, gradient: { vs: 0.01 } }] };
    const random = { ...rock, heterogeneity: { sigma: 0.05, length: 2000 } };
    const ladder = [
      hill(4000),
      graded,
      { ...graded, ...hill(4000) },
      { layers: [random] },
      { layers: [{ ...random, qp: 80, qs: 40 }] },
    ].map(workEach);
    expect(ladder[0]).toBeCloseTo(1);
    for (let rung = 1; rung < ladder.length; rung++) expect(ladder[rung]).toBeGreaterThan(ladder[rung - 1] + 1);
  });

  test('of stations and subfaults is no part of the mesh’s', () => {
    const beside = (changes: object) => planWith(changes).expectedSeconds! - planWith(changes).meshSeconds!;
    const grid = (count: number) => ({
      receivers: [{ name: 'G', grid: { x: [1, 9], y: [1, 9], count: [count, 10] } }],
    });
    const fault = (spacing: number) => ({
      sources: [
        {
          at: { x: 4000, y: 3000, depth: 1000 },
          fault: { strike: 0, dip: 90, rake: 0, length: 2000, width: 1000, slip: 1, spacing },
        },
      ],
    });
    expect(beside(grid(20)) / beside(grid(10))).toBeCloseTo(2);
    expect((beside(fault(50)) - beside({})) / (beside(fault(100)) - beside({}))).toBeCloseTo(4);
    expect(planWith({ ...grid(20), ...fault(50) }).meshSeconds).toBe(planWith({}).meshSeconds);
  });
});

test.each<[object, string, RegExp]>([
  [stationAt({ x: 0, y: 10_000 }), 'receivers[0].at', /"XX.A" is outside.*swapped/],
  [stationAt({ x: 0, y: 0, depth: -50 }), 'receivers[0].at', /50 m above the ground/],
  [
    { receivers: [{ name: 'L', line: { from: { x: 0, y: 0 }, to: { x: 1e5, y: 0 }, count: 99 } }] },
    'receivers[0].line',
    /XX.L12/,
  ],
  [{ sources: [{ ...QUAKE, at: { x: 0, y: 0, depth: 7000 } }] }, 'sources[0].at', /1,000 m below the floor/],
  [{ frequency: 2000 }, 'frequency', /limit of 50,000,000.*Lower frequency to \d+ Hz/],
  [{ frequency: 1e300 }, 'frequency', /limit/],
  [{ layers: [{ vp: 6, vs: 3.4, rho: 2.7 }] }, 'frequency', /Speeds are in m\/s/],
  [{ mesh: { columns: [1e9, 1e9] } }, 'mesh.columns', /limit/],
  [{ time: { step: 1e-9 } }, 'time.step', /steps/],
  [
    { duration: 900, receivers: [{ name: 'G', grid: { x: [0, 1], y: [0, 1], count: [100, 100] } }] },
    'receivers',
    /sampleEvery/,
  ],
])('%j is refused at %s', (changes, field, wording) => {
  const problems = problemsOf(() => planOf(changes));
  expect(problems.map((problem) => describeField(problem.field ?? []))).toEqual([field]);
  expect(describeProblem(problems[0])).toMatch(wording);
});

test.each<[object, RegExp]>([
  [{ layers: [{ vp: 6, vs: 3.4, rho: 2700 }], frequency: 0.002, duration: 9000 }, /^layers\[0\].vs: .*km\/s/],
  [{ layers: [{ ...HARD, rho: 2.7 }] }, /^layers\[0\].rho: .*g\/cm³/],
  [{ layers: [{ ...HARD, vp: 4500 }] }, /^layers\[0\].vs: .*Poisson/],
  [{ layers: [{ ...SOFT, thickness: 1 }, HARD] }, /^layers\[0\].thickness: .*kilometres/],
  [{ sources: [{ ...QUAKE, at: { x: 0, y: 0, depth: 2 } }] }, /^sources\[0\].at.depth: .*kilometres/],
  [{ sources: [{ at: QUAKE.at, tensor: { xy: 1e25 } }] }, /^sources\[0\].tensor: .*dyne/],
  [
    {
      terrain: {
        x: [7, 8],
        y: [45, 46],
        heights: [
          [0, 0],
          [0, 0],
        ],
      },
    },
    /^terrain: The grid covers x from 7 to 8/,
  ],
  [withPulse({ shape: 'gaussian', sigma: 0.05 }), /^sources\[0\].pulse: \d+ % .*above the 2 Hz/],
  [
    withPulse({ shape: 'samples', interval: 0.05, values: [0, 1, 3, 1, 0] }),
    /^sources\[0\].pulse: \d+ % .*above the 2 Hz/,
  ],
  [withPulse({ shape: 'ricker', frequency: 0.5, centre: 1 }), /^sources\[0\].pulse: .*under way.*Delay it by 2 s/],
  [{ receivers: [] }, /^receivers: .*no seismograms/],
  [{ duration: 3 }, /^duration: .*XX.R10.*4.444 s/],
  [stationAt({ x: 100, y: 0, depth: 1900 }), /^receivers\[0\].at: .*within an element/],
  [{ sources: [{ ...QUAKE, at: { x: 0, y: 0, depth: 1000 } }] }, /^sources\[0\].at: .*on an interface/],
  [{ sources: [{ ...QUAKE, at: { x: -2900, y: 0, depth: 2000 } }] }, /^sources\[0\].at: .*100 m from an absorbing/],
  [{ time: { sampleEvery: 100 } }, /^time.sampleEvery: .*cannot hold/],
  [{ time: { step: 0.008 } }, /^time.step: .*carry 1.\d+ Hz/],
])('%j is questioned', (changes, wording) => {
  const warnings = planOf(changes).warnings.map(describeProblem);
  expect(warnings).toHaveLength(1);
  expect(warnings[0]).toMatch(wording);
});

test('a domain in kilometres is questioned first', () => {
  const changes = {
    domain: { x: [-3, 11], y: [-3, 9], depth: 6 },
    layers: [HARD],
    sources: [{ ...QUAKE, at: { x: 0, y: 0, depth: 2 } }],
    receivers: [],
  };
  expect(describeProblem(planOf(changes as Partial<ModelInput>).warnings[0])).toMatch(/^domain: .*kilometres/);
});

test.each(['gaussian', 'step', 'ricker'])('the default %s pulse raises no doubt', (shape) => {
  expect(planOf(withPulse({ shape }) as Partial<ModelInput>).warnings).toEqual([]);
});

describe('the examples', () => {
  const folder = new URL('../../../resources/examples/', import.meta.url);
  const read = (name: string) =>
    readModel({ text: readFileSync(new URL(name, folder), 'utf8'), files: new Map() }, name);

  test.each(readdirSync(folder).filter((name) => name.endsWith('.yaml')))(
    '%s is described and raises no doubt',
    (name) => {
      expect(read(name).description).toBeTruthy();
      expect(planRun(read(name)).warnings).toEqual([]);
    },
  );

  test('first light is small enough for one core', () => {
    const { elements, steps } = planRun(read('first-light.yaml'));
    expect(elements * steps).toBeLessThan(2e6);
  });
});
