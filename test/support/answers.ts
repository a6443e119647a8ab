import { readModel } from '../../core/formats/model-file.ts';
import { placeOf } from '../../core/exports/response/grid.ts';
import type { HarmonicResult, SolveReport, StaticResult } from '../../core/response/results.ts';

export const ANSWERED_TEXT = `lobatto: 1
name: "Hill <b> & dale"
domain: { x: [-4000, 6000], y: [-3000, 3000], depth: 4000, origin: { latitude: 45, longitude: 7 } }
frequency: 1
duration: 2
layers: [{ vp: 4000, vs: 2300, rho: 2500 }]
sources:
  - { at: { x: 0, y: 0, depth: 500 }, fault: { strike: 20, dip: 50, rake: 90, length: 2000, width: 1500, slip: 1 } }
`;
export const ANSWERED = readModel({ text: ANSWERED_TEXT, files: new Map() });

const grid = { x: [-4000, 6000], y: [-3000, 3000], size: [11, 7] } as const;
const places = Array.from({ length: 77 }, (_, point) => placeOf(grid, point));
const stations = [
  { network: 'XX', name: 'A', position: [1000, 2000, 0] as const },
  { network: '=1+1', name: 'a,"b"', position: [-2000, 1000, 0] as const },
];

export const SOLVE: SolveReport = {
  precision: 'refined',
  preconditioner: 'two-level',
  unknowns: 999,
  iterations: 40,
  corrections: 2,
  tolerance: 1e-8,
  residual: 3e-9,
  history: [
    [0, 1],
    [20, 1e-4],
    [40, 3e-9],
  ],
};

const record = {
  status: 'done',
  backend: 'cpu',
  adapter: 'CPU',
  hardware: false,
  version: '0',
  name: ANSWERED.name,
  elements: 8,
  degree: 4,
  setupSeconds: 1,
  solveSeconds: 2,
  deviceBytes: 0,
  warnings: [],
  sources: [{ name: 'S1', position: [0, 0, -1000] }],
  stations,
  grid,
} as const;

/** Linear, and different in each component, so that a swap or a flip shows. */
export const motionAt = ([x, y]: readonly number[]) => [1e-5 * x, 2e-5 * y, 0.01 + 1e-6 * (x - 3 * y)] as const;

export const STATIC: StaticResult = {
  ...record,
  kind: 'static',
  offsets: stations.map(({ position }) => motionAt(position)),
  map: Float32Array.from(places.flatMap(motionAt)),
  solve: SOLVE,
};

export const STALLED: StaticResult = {
  ...STATIC,
  status: 'stalled',
  solve: { ...SOLVE, residual: 2.5e-5, stalled: 'Rounding is in the way.' },
};

export const HARMONIC: HarmonicResult = {
  ...record,
  kind: 'harmonic',
  method: 'transform',
  bedrock: { vp: 4000, vs: 2300, rho: 2500 },
  lines: [0.25, 1].map((frequency) => ({
    frequency,
    stations: Float64Array.from([3, 4, 0, -2, -1, 0, 1, 0, 0, 0, 0, 1], (value) => value * frequency),
    map: Float32Array.from(places.flatMap(() => [0, frequency, 0, 0, 2, 0])),
    stationAmplification: Float64Array.of(1 + frequency, NaN),
    amplification: Float32Array.from(places, ([x]) => 2 + (frequency * x) / 4000),
  })),
};
