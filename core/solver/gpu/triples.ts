// The host's side of shaders/storage/field-packed.wgsl.
import type { PrecisionPolicy } from '../precision.ts';

const DIGITS = 0x3fff;
const BIAS = 127;

/**
 * The biased exponent of the smallest triple that keeps all its digits. Scaled, the 64 octaves reach from far under a
 * distant station's signal to far over any stable field; unscaled, they begin where 16-bit floats do.
 */
export function leastExponent({ scaled }: PrecisionPolicy): number {
  return BIAS + (scaled ? -39 : -14);
}

function unitOf(octave: number, least: number): number {
  return 2 ** (octave + least - BIAS - 12);
}

/** The three 16-bit halves of a triple. */
export function packTriple(values: readonly number[], least: number): number[] {
  const largest = 1.0002 * Math.max(...values.map(Math.abs));
  const octave = Math.min(Math.max(Math.floor(Math.log2(largest)) + BIAS - least, 0), 63);
  return values.map(
    (value, c) => (Math.round(value / unitOf(octave, least)) & DIGITS) | (((octave >> (2 * c)) & 3) << 14),
  );
}

export function unpackTriple(halves: readonly number[], least: number): number[] {
  const octave = halves.reduce((bits, half, c) => bits | ((half >> 14) << (2 * c)), 0);
  return halves.map((half) => ((half << 18) >> 18) * unitOf(octave, least));
}
