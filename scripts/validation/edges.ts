// What the default sponge reflects, and that it stays stable. These cases need no outside file.
import { max } from 'd3-array';
import type { Case, ModelFile } from './case.ts';

/** The shortest wavelength is 1 km, and stations come that near to the sides. */
const STATIONS = [
  [3000, 0, 0],
  [7000, 0, 0],
  [6500, 2500, 0],
  [0, 3000, 0],
  [4000, 1000, 3500],
];
/** From this much farther out, no echo comes back in time. */
const FAR = 24_000;

const SOFT = { vp: 1732, vs: 1000, rho: 2000 };
const HARD = { vp: 3000, vs: 1732, rho: 2400 };
const WATER = { vp: 1500, vs: 0, rho: 1000 };
const QUAKE = { at: { x: 0, y: 0, depth: 2000 }, mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 } };

interface Setting {
  readonly layers: readonly object[];
  readonly source: object;
  readonly duration: number;
  /** Of the stations that are not buried. */
  readonly depth?: number;
}

const SETTINGS: Readonly<Record<string, Setting>> = {
  rayleigh: {
    layers: [SOFT],
    source: { at: { x: 0, y: 0 }, force: { z: 1e9 }, pulse: { shape: 'ricker' } },
    duration: 22,
  },
  earthquake: { layers: [SOFT], source: QUAKE, duration: 22 },
  layers: { layers: [{ ...SOFT, vp: 2000, thickness: 1000 }, HARD], source: QUAKE, duration: 17 },
  water: {
    layers: [{ ...WATER, thickness: 1000 }, HARD],
    source: { at: { x: 0, y: 0, depth: 500 }, pressure: 1e6 },
    duration: 17,
    depth: 1010,
  },
};

/** The elements and the step are the same whatever the margin, so only the edges differ. */
function boxed({ layers, source, duration, depth = 0 }: Setting, margin: number): ModelFile {
  const floor = 5000 + margin;
  const sheets = layers.length > 1 ? [2, (floor - 1000) / 800] : [floor / 500];
  return {
    lobatto: 1,
    domain: { x: [-4000 - margin, 8000 + margin], y: [-4000 - margin, 4000 + margin], depth: floor },
    frequency: 1,
    duration,
    layers: layers.map((layer, index) => ({ ...layer, elements: sheets[index] })),
    sources: [source],
    receivers: STATIONS.map(([x, y, buried], index) => ({ name: `R${index}`, at: { x, y, depth: buried || depth } })),
    mesh: { columns: [24 + margin / 250, 16 + margin / 250] },
    time: { step: 0.016 },
    ...(margin > 0 && { boundaries: { sides: 'stacey', bottom: 'stacey' } }),
  };
}

function peakOf(components: readonly Float64Array[]): number {
  return max(components[0], (_, n) => Math.hypot(...components.map((values) => values[n]))) ?? NaN;
}

/** The largest difference from a much larger domain, over the largest motion. */
export function echoCases(): Case[] {
  return Object.entries(SETTINGS).map(([name, setting]) => ({
    name: `echo-${name}`,
    input: boxed(setting, 0),
    small: false,
    tolerance: 0.01,
    reference: (_, runOther) => runOther(boxed(setting, FAR)),
    score: (ours, theirs) =>
      peakOf(ours.map((values, c) => values.map((value, n) => value - theirs[c][n]))) / peakOf(theirs),
  }));
}

const ENDURANCE_STEP = 0.004;

/** An island in 100,000 steps: the largest motion in the second half of the run, over the largest of all. */
export const ENDURANCE_CASE: Case = {
  name: 'endurance',
  input: {
    lobatto: 1,
    domain: { x: [-3000, 3000], y: [-3000, 3000], depth: 4000 },
    terrain: { base: -800, hills: [{ x: 2000, y: 0, height: 1400, width: 1200 }] },
    sea: {},
    frequency: 1,
    duration: 100_000 * ENDURANCE_STEP,
    layers: [
      { ...SOFT, vp: 2200, qs: 8, qp: 16, thickness: 800 },
      { ...HARD, qs: 15, qp: 30 },
    ],
    sources: [QUAKE],
    receivers: [{ name: 'R', line: { from: { x: -2900, y: -2900 }, to: { x: 2900, y: 500 }, count: 4 } }],
    time: { step: ENDURANCE_STEP, sampleEvery: 10 },
  },
  small: false,
  tolerance: 0.001,
  score: (ours) => peakOf(ours.map((values) => values.subarray(values.length / 2))) / peakOf(ours),
};
