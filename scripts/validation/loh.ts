// SCEC's layer-over-half-space problems. Their tables have x north, y east and z down, and the models here Lobatto's axes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSampleTable, type Recording } from '../../core/formats/trace-text.ts';
import type { Case } from './case.ts';

const DURATION = 9;
const STATION = { x: 8000, y: 6000 };
const BOX = { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 };
const LARGER_BOX = { x: [-6000, 14000], y: [-6000, 12000], depth: 9000 };
/** The finer mesh is the automatic one for this many times the frequency. */
const REFINEMENT = 1.25;

const LAYER = { thickness: 1000, vp: 4000, vs: 2000, rho: 2600 };
const HALF_SPACE = { vp: 6000, vs: 3464, rho: 2700 };

const COMMON = {
  lobatto: 1,
  domain: BOX,
  duration: DURATION,
  layers: [LAYER, HALF_SPACE],
  receivers: [{ name: 'R10', at: STATION }],
  record: ['velocity'],
};

function pointSource(sigma: number): object {
  return {
    at: { x: 0, y: 0, depth: 2000 },
    mechanism: { strike: 0, dip: 90, rake: 0, moment: 1e18 },
    pulse: { shape: 'gaussian', sigma, centre: 6 * sigma },
  };
}

const LOH_1 = { ...COMMON, name: 'LOH.1', frequency: 5, sources: [pointSource(0.06)] };

const LOH_3 = {
  ...COMMON,
  name: 'LOH.3',
  frequency: 6,
  layers: [
    { ...LAYER, qp: 120, qs: 40 },
    { ...HALF_SPACE, qp: 155.9, qs: 69.3 },
  ],
  attenuation: { reference: 2.5 },
  sources: [pointSource(0.05)],
};

/** A metre of slip on 80 by 40 cells of 100 m, spreading at 3 km/s. */
function faultCells(): object[] {
  return Array.from({ length: 80 * 40 }, (_, cell) => {
    const [x, depth] = [50 + 100 * (cell % 80), 2050 + 100 * Math.floor(cell / 80)];
    return {
      at: { x, y: 0, depth },
      tensor: { xy: HALF_SPACE.rho * HALF_SPACE.vs ** 2 * 100 ** 2 },
      pulse: { shape: 'gaussian', sigma: 0.06, centre: 0.24 + Math.hypot(x - 1000, depth - 4000) / 3000 },
    };
  });
}

const COMPONENTS: Case['components'] = {
  names: ['radial', 'transverse', 'down'],
  turn: (traces) => {
    const [east, north, up] = traces.toSorted((a, b) => a.component - b.component);
    const distance = Math.hypot(STATION.x, STATION.y);
    const along = (x: number, y: number): Float64Array =>
      east.values.map((value, n) => (x * value + y * north.values[n]) / distance);
    return [
      { ...east, values: along(STATION.x, STATION.y) },
      { ...north, values: along(STATION.y, -STATION.x) },
      { ...up, values: up.values.map((value) => -value) },
    ];
  },
};

function readTable(path: string): Recording[] {
  const { start, interval, columns } = readSampleTable(readFileSync(path, 'utf8'), 4, 'a time and three velocities');
  const samples = Math.round((DURATION - start) / interval) + 1;
  return columns.map((values, component) => ({
    station: 'XX.R10',
    quantity: 'velocity',
    component,
    start,
    interval,
    values: values.subarray(0, samples),
  }));
}

function lohCase(name: string, input: Case['input'], table: string, tolerance: number): Case {
  return { name, input, small: false, tolerance, reference: () => readTable(table), components: COMPONENTS };
}

/** The tables' own error is unknown, so two more runs show how far the first is from converged. */
function withConvergence(name: string, model: typeof LOH_1, table: string): Case[] {
  const finer = { ...model, frequency: REFINEMENT * model.frequency };
  return [
    lohCase(name, model, table, 0.03),
    { ...lohCase(`${name}-finer`, finer, table, 0.01), varies: name },
    { ...lohCase(`${name}-larger`, { ...model, domain: LARGER_BOX }, table, 0.01), varies: name },
  ];
}

export function loh1Cases(folder: string): Case[] {
  return withConvergence('loh1', LOH_1, join(folder, 'velocity_gaussian_cleaned.txt'));
}

export function loh3Cases(folder: string): Case[] {
  return withConvergence('loh3', LOH_3, join(folder, 'velocity_gaussian.txt'));
}

/** The table comes from finite differences that are up to 23 % off on LOH.1, so it shows only sign, scale and timing. */
export function loh2Case(folder: string): Case {
  const model = { ...LOH_1, name: 'LOH.2', domain: { ...BOX, depth: 9000 }, sources: faultCells() };
  return lohCase('loh2', model, join(folder, 'velocity_fd_h50.txt'), 0.25);
}
