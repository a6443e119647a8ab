import { largestMagnitude } from '../../../../core/model/largest-magnitude.ts';

export type Points = [number, number][];

export interface PulseCurves {
  readonly shape: Points;
  /** Amplitudes with a peak of 1. */
  readonly spectrum: Points;
  /** True for a shape that does not come back to zero, whose rate is transformed in its place. */
  readonly ofRate: boolean;
  /** The spectrum's largest value above the band. */
  readonly aboveBand: number;
}

const DRAWN_POINTS = 512;
const FREQUENCIES = 160;
const MOST_SAMPLES = 64 * DRAWN_POINTS;

/** `span` is the time in which the shape changes, and `band` the highest frequency that the mesh carries. */
export function pulseCurves(
  shape: (time: number) => number,
  [start, end]: readonly [number, number],
  band: number,
): PulseCurves {
  const highest = Math.max(2 * band, Math.min(6 / (end - start), 20 * band));
  const stride = Math.min(Math.ceil((8 * highest * (end - start)) / DRAWN_POINTS), MOST_SAMPLES / DRAWN_POINTS);
  const interval = (end - start) / (stride * DRAWN_POINTS);
  const values = Array.from({ length: stride * DRAWN_POINTS + 1 }, (_, index) => shape(start + index * interval));

  const peak = largestMagnitude(values);
  const ofRate = Math.abs(values[values.length - 1]) > 0.02 * peak;
  const signal = ofRate ? values.map((value, index) => value - (values[index - 1] ?? 0)) : values;
  const frequencies = Array.from({ length: FREQUENCIES + 1 }, (_, index) => (index * highest) / FREQUENCIES);
  const amplitudes = frequencies.map((frequency) => fourierAmplitude(signal, frequency * interval));
  const largest = Math.max(...amplitudes) || 1;
  const beyond = amplitudes.filter((_, index) => frequencies[index] >= band);
  return {
    shape: values
      .map((value, index): [number, number] => [start + index * interval, value])
      .filter((_, index) => index % stride === 0),
    spectrum: frequencies.map((frequency, index) => [frequency, amplitudes[index] / largest]),
    ofRate,
    aboveBand: Math.max(fourierAmplitude(signal, band * interval), ...beyond) / largest,
  };
}

/** Goertzel's recurrence, since the frequencies to draw have nothing to do with the length of the pulse. */
function fourierAmplitude(signal: readonly number[], cyclesPerSample: number): number {
  const angle = 2 * Math.PI * cyclesPerSample;
  const factor = 2 * Math.cos(angle);
  let last = 0;
  let before = 0;
  for (const value of signal) {
    const next = value + factor * last - before;
    before = last;
    last = next;
  }
  return Math.hypot(last - before * Math.cos(angle), before * Math.sin(angle));
}
