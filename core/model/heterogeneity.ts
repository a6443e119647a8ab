import type { Heterogeneity } from './schema/material.ts';

// Von Kármán's spectrum is a mixture of Gaussian ones: (1 + k²a²)^−(H + 3/2) ∝ ∫ s^(H + 1/2) e^−s exp(−s k²a²) ds.
// Each octave of that integral is white noise on a lattice of its own, smoothed by quadratic B-splines, whose spectrum
// is close to a Gaussian. So the field is a function of position alone, and needs no grid, no period and no memory.

/** Values are held within this many standard deviations, which keeps speeds positive and bounded. */
export const FARTHEST_DEVIATION = 3;

const MOST_OCTAVES = 16;
/** The lattice's spacing over a√s at which the splines have the Gaussian's power at long wavelengths. */
const SPACING = 1.95;
/** A wavelength has nearly all its power once lattices this many times finer are included. */
const FINEST_SHARE = 8;
const TABLE_SIZE = 4096;

function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** Numbers from −½ to ½, made with whole-number arithmetic so that every platform draws the same. */
function uniformSeries(seed: number): () => number {
  let state = scramble(seed);
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

function normalDraw(uniform: () => number): number {
  let sum = 0;
  for (let term = 0; term < 12; term++) sum += uniform();
  return sum;
}

/** The noise at the lattices' nodes: normal values with a mean of exactly 0 and a variance of exactly 1. */
function noiseTable(uniform: () => number): Float32Array {
  const half = Array.from({ length: TABLE_SIZE / 2 }, () => normalDraw(uniform));
  const deviation = Math.sqrt(half.reduce((sum, value) => sum + value * value, 0) / half.length);
  const values = half.flatMap((value) => [value / deviation, -value / deviation]);
  for (let last = TABLE_SIZE - 1; last > 0; last--) {
    const other = Math.floor((uniform() + 0.5) * (last + 1));
    [values[last], values[other]] = [values[other], values[last]];
  }
  return Float32Array.from(values);
}

/** The rows of a random rotation, so that the lattices share no direction. */
function randomRotation(uniform: () => number): number[][] {
  const [w, x, y, z] = [0, 1, 2, 3].map(() => normalDraw(uniform));
  const scale = 2 / (w * w + x * x + y * y + z * z);
  return [
    [1 - scale * (y * y + z * z), scale * (x * y - z * w), scale * (x * z + y * w)],
    [scale * (x * y + z * w), 1 - scale * (x * x + z * z), scale * (y * z - x * w)],
    [scale * (x * z - y * w), scale * (y * z + x * w), 1 - scale * (x * x + y * y)],
  ];
}

/** The octaves that reach down to a wavelength, longest first: spacings in correlation lengths, and shares of variance. */
function octavesOf(
  { length, verticalLength = length, hurst }: Heterogeneity,
  shortest: number,
): { spacing: number; variance: number }[] {
  const all = Array.from({ length: MOST_OCTAVES }, (_, octave) => {
    const s = 4 ** (1 - octave);
    return { spacing: SPACING * 2 ** (1 - octave), variance: s ** hurst * Math.exp(-s) };
  });
  const finer = all[MOST_OCTAVES - 1].variance / (4 ** hurst - 1);
  const total = all.reduce((sum, { variance }) => sum + variance, finer);
  return all
    .filter(({ spacing }) => spacing * Math.min(length, verticalLength) * FINEST_SHARE >= shortest)
    .map(({ spacing, variance }) => ({ spacing, variance: variance / total }));
}

/** The part of the whole spectrum's variance that a field has once scales far below `shortest` are left out. */
export function keptVariance(heterogeneity: Heterogeneity, shortest: number): number {
  return octavesOf(heterogeneity, shortest).reduce((sum, { variance }) => sum + variance, 0);
}

/** A von Kármán field whose whole spectrum has unit variance. A smaller `shortest` only adds detail to the same field. */
export function randomField(
  heterogeneity: Heterogeneity,
  shortest: number,
): (x: number, y: number, z: number) => number {
  const { length, verticalLength = length, seed } = heterogeneity;
  const uniform = uniformSeries(seed);
  const noise = noiseTable(uniform);
  const octaves = octavesOf(heterogeneity, shortest);
  const amplitudes = Float64Array.from(octaves, ({ variance }) => Math.sqrt(variance));
  // For each axis of each lattice: the cells to a metre along x, y and z, and an offset, which also sets it apart.
  const frames = Float64Array.from(
    octaves.flatMap(({ spacing }) =>
      randomRotation(uniform).flatMap(([x, y, z]) => [
        x / (spacing * length),
        y / (spacing * length),
        z / (spacing * verticalLength),
        uniform() * 2 ** 24,
      ]),
    ),
  );
  const weights = new Float64Array(9);
  const keys = new Int32Array(9);
  return (x, y, z) => {
    let field = 0;
    for (let octave = 0; octave < amplitudes.length; octave++) {
      let variance = 1;
      for (let axis = 0; axis < 9; axis += 3) {
        const at = 12 * octave + (4 * axis) / 3;
        const place = frames[at] * x + frames[at + 1] * y + frames[at + 2] * z + frames[at + 3];
        const cell = Math.floor(place);
        const t = place - cell;
        const first = (weights[axis] = 0.5 * (1 - t) * (1 - t));
        const last = (weights[axis + 2] = 0.5 * t * t);
        const middle = (weights[axis + 1] = 1 - first - last);
        variance *= first * first + middle * middle + last * last;
        for (let node = 0; node < 3; node++) keys[axis + node] = scramble(cell + node) & (TABLE_SIZE - 1);
      }
      let sum = 0;
      for (let k = 6; k < 9; k++) {
        for (let j = 3; j < 6; j++) {
          const key = keys[k] ^ keys[j];
          const row =
            weights[0] * noise[key ^ keys[0]] + weights[1] * noise[key ^ keys[1]] + weights[2] * noise[key ^ keys[2]];
          sum += weights[k] * weights[j] * row;
        }
      }
      field += (amplitudes[octave] * sum) / Math.sqrt(variance);
    }
    return Math.min(Math.max(field, -FARTHEST_DEVIATION), FARTHEST_DEVIATION);
  };
}
