import { FRAME_CHANNELS, type PackedField } from '../../../core/solver/views.ts';
import type { Channel } from './quantities.ts';

/** One number a point, ready for a texture: the SI value is `values[i] * peak`. */
export interface ScalarField {
  /** From −1 to 1, which suits 16-bit floats whatever the size of the source. */
  readonly values: Float32Array;
  readonly peak: number;
}

export function normalise(values: Float32Array, scale: number = 1): ScalarField {
  let largest = 0;
  for (let point = 0; point < values.length; point++) largest = Math.max(largest, Math.abs(values[point]));
  if (largest > 0) for (let point = 0; point < values.length; point++) values[point] /= largest;
  return { values, peak: largest * scale };
}

/** One channel with its sign, or the length of the vector of several. */
export function unpack({ scales, values }: PackedField, channels: readonly Channel[]): ScalarField {
  const count = values.length / FRAME_CHANNELS.length;
  const indices = channels.map((channel) => FRAME_CHANNELS.indexOf(channel));
  const valuesOf = (index: number): Int16Array => values.subarray(index * count, (index + 1) * count);
  if (indices.length === 1) return normalise(new Float32Array(valuesOf(indices[0])), scales[indices[0]]);

  // Relative to the largest scale, since the squares of SI values can underflow.
  const scale = Math.max(...indices.map((index) => scales[index]));
  const lengths = new Float32Array(count);
  for (const index of indices) {
    const [channel, weight] = [valuesOf(index), scale > 0 ? scales[index] / scale : 0];
    for (let point = 0; point < count; point++) lengths[point] += (channel[point] * weight) ** 2;
  }
  for (let point = 0; point < count; point++) lengths[point] = Math.sqrt(lengths[point]);
  return normalise(lengths, scale);
}

const BINS_PER_OCTAVE = 16;
const OCTAVES = 14;
const MOST_SAMPLES = 100_000;

/**
 * The size, in SI units, that all but `share` of the moving points stay under. The few points around a source can be
 * a hundred times stronger than the waves, so a scale set by the peak would hide them; and points that the waves have
 * not reached are left out, or the level would be zero early in a run.
 */
export function strongLevel({ values, peak }: ScalarField, share: number): number {
  const counts = new Uint32Array(BINS_PER_OCTAVE * OCTAVES);
  const stride = Math.ceil(values.length / MOST_SAMPLES);
  let moving = 0;
  for (let point = 0; point < values.length; point += stride) {
    const bin = Math.floor(-Math.log2(Math.abs(values[point])) * BINS_PER_OCTAVE);
    if (bin >= counts.length) continue;
    counts[bin]++;
    moving++;
  }
  let allowed = moving * share;
  for (const [bin, count] of counts.entries()) {
    if (count > allowed) return peak * 2 ** (-(bin + allowed / count) / BINS_PER_OCTAVE);
    allowed -= count;
  }
  return peak;
}
