import type { TimeAxis } from './misfit.ts';

/** A Kaiser-windowed sinc that is flat to 0.8 of the lower Nyquist frequency and 100 dB down from that frequency on. */
const HALF_WIDTH = 33;
const CUTOFF = 0.9;
const KAISER_BETA = 10.06;
const TABLE_STEPS = 1024;

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-17 * sum; k++) sum += term *= (x / (2 * k)) ** 2;
  return sum;
}

let kernel: Float64Array | undefined;

function tabulateKernel(): Float64Array {
  return new Float64Array(HALF_WIDTH * TABLE_STEPS + 2).map((_, n) => {
    const [angle, share] = [(Math.PI * CUTOFF * n) / TABLE_STEPS, n / TABLE_STEPS / HALF_WIDTH];
    return share > 1 ? 0 : (n === 0 ? 1 : Math.sin(angle) / angle) * besselI0(KAISER_BETA * Math.sqrt(1 - share ** 2));
  });
}

/** The multiples of `interval` that lie within an axis, so that time 0 is a sample. There may be none. */
export function axisWithInterval(axis: TimeAxis, interval: number): TimeAxis {
  const first = Math.ceil(axis.start / interval - 1e-6) + 0;
  const last = Math.floor((axis.start + (axis.sampleCount - 1) * axis.interval) / interval + 1e-6);
  return { start: first * interval, interval, sampleCount: Math.max(last - first + 1, 0) };
}

/** A trace on another axis, without what that axis would alias. Beyond its ends it is taken to keep its end values. */
export function resampleBandLimited(values: ArrayLike<number>, from: TimeAxis, to: TimeAxis): Float64Array {
  const table = (kernel ??= tabulateKernel());
  const stretch = Math.max(to.interval / from.interval, 1);
  return new Float64Array(to.sampleCount).map((_, n) => {
    const centre = (to.start + n * to.interval - from.start) / from.interval;
    let [sum, weights] = [0, 0];
    for (let at = Math.ceil(centre - HALF_WIDTH * stretch); at <= centre + HALF_WIDTH * stretch; at++) {
      const place = (Math.abs(at - centre) / stretch) * TABLE_STEPS;
      const cell = Math.floor(place);
      const weight = table[cell] + (place - cell) * (table[cell + 1] - table[cell]);
      sum += weight * values[Math.min(Math.max(at, 0), values.length - 1)];
      weights += weight;
    }
    return sum / weights;
  });
}
