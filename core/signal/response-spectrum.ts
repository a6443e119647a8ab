/** An oscillator is sampled at least this often in its period, so that a peak is missed by 0.12 % at most. */
const SAMPLES_PER_PERIOD = 64;

const ROTATION_ANGLES = 180;

/** The periods in each decade: about 6 % apart, and with the round ones that engineers quote among them. */
const MANTISSAS = [
  1, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2, 2.1, 2.2, 2.35, 2.5, 2.65, 2.8, 3, 3.2, 3.4, 3.6, 3.8,
  4, 4.25, 4.5, 4.75, 5, 5.3, 5.6, 6, 6.3, 6.6, 7, 7.5, 8, 8.5, 9, 9.5,
];

export interface Oscillator {
  /** The undamped period, in seconds. */
  readonly period: number;
  /** The fraction of critical damping, from 0 up to but not including 1. */
  readonly damping: number;
}

/**
 * The displacement, relative to the ground, of an oscillator that starts at rest: u'' + 2ζω u' + ω² u = -a(t).
 * It is exact for an acceleration that is linear between samples. Half a period of free swing follows the record,
 * since the peak of a long period may come after the shaking. The values are for finding peaks: their spacing varies.
 */
export function oscillatorResponse(
  acceleration: ArrayLike<number>,
  interval: number,
  oscillator: Oscillator,
): Float64Array {
  const { period, damping } = oscillator;
  if (!(period > 0 && damping >= 0 && damping < 1)) {
    throw new RangeError(`An oscillator needs a positive period and a damping from 0 to 1, not ${period}, ${damping}.`);
  }
  const substeps = Math.ceil((SAMPLES_PER_PERIOD * interval) / period);
  const freeSteps = Math.ceil(SAMPLES_PER_PERIOD / 2 / Math.sqrt(1 - damping * damping));
  const response = new Float64Array(Math.max(acceleration.length - 1, 0) * substeps + freeSteps);
  const step = interval / substeps;
  const omega = (2 * Math.PI) / period;
  const compliance = 1 / (omega * omega);
  const [uu, uv, vu, vv] = freeSwing(oscillator, step);
  let [u, v, filled] = [0, 0, 0];
  for (let n = 1; n < acceleration.length; n++) {
    // Under a ramp the oscillator can follow at a steady speed; its departure from that motion swings freely.
    const speed = (-compliance * (acceleration[n] - acceleration[n - 1])) / interval;
    let follow = -compliance * acceleration[n - 1] - (2 * damping * speed) / omega;
    for (let substep = 0; substep < substeps; substep++) {
      const du = u - follow;
      const dv = v - speed;
      follow += speed * step;
      u = follow + uu * du + uv * dv;
      v = speed + vu * du + vv * dv;
      response[filled++] = u;
    }
  }
  for (let free = 1; free <= freeSteps; free++) {
    const [fromU, fromV] = freeSwing(oscillator, (free * period) / SAMPLES_PER_PERIOD);
    response[filled++] = fromU * u + fromV * v;
  }
  return response;
}

/** The matrix, by rows, that carries a free oscillator's displacement and velocity forward by `time`. */
function freeSwing({ period, damping }: Oscillator, time: number): [number, number, number, number] {
  const omega = (2 * Math.PI) / period;
  const damped = omega * Math.sqrt(1 - damping * damping);
  const decay = Math.exp(-damping * omega * time);
  const cosine = decay * Math.cos(damped * time);
  const sine = (decay * Math.sin(damped * time)) / damped;
  return [cosine + damping * omega * sine, sine, -omega * omega * sine, cosine - damping * omega * sine];
}

/** The largest absolute value. Of an oscillator's response it is SD; PSV is ω SD and PSA is ω² SD. */
export function peakOf(values: ArrayLike<number>): number {
  let peak = 0;
  for (let n = 0; n < values.length; n++) {
    const size = Math.abs(values[n]);
    if (size > peak) peak = size;
  }
  return peak;
}

/** The median, over horizontal directions a degree apart, of the peak of two perpendicular responses. */
export function rotD50(first: Float64Array, second: Float64Array): number {
  let largest = 0;
  for (let n = 0; n < first.length; n++) largest = Math.max(largest, first[n] ** 2 + second[n] ** 2);
  if (largest === 0) return 0;
  // The farthest point alone lifts half the directions above cos 45.5° of its radius, so nearer points cannot count.
  const threshold = 0.7 ** 2 * largest;
  const far: number[] = [];
  for (let n = 0; n < first.length; n++) if (first[n] ** 2 + second[n] ** 2 >= threshold) far.push(n);

  const peaks = Float64Array.from({ length: ROTATION_ANGLES }, (_, index) => {
    const cosine = Math.cos((Math.PI * index) / ROTATION_ANGLES);
    const sine = Math.sin((Math.PI * index) / ROTATION_ANGLES);
    let peak = 0;
    for (const n of far) peak = Math.max(peak, Math.abs(cosine * first[n] + sine * second[n]));
    return peak;
  }).sort();
  return (peaks[ROTATION_ANGLES / 2 - 1] + peaks[ROTATION_ANGLES / 2]) / 2;
}

/** Of a motion's three components, the horizontal ones first: each one's peak, and then RotD50. */
export function peaksOf(components: readonly Float64Array[]): number[] {
  return [...components.map(peakOf), rotD50(components[0], components[1])];
}

/** From well short of the valid band, where the response has levelled off at the peak acceleration, to the record's length. */
export function responsePeriods(band: number, interval: number, duration: number): Float64Array {
  const shortest = Math.max(0.2 / band, 2 * interval);
  const longest = Math.max(duration, 20 * shortest);
  const periods: number[] = [];
  for (let power = Math.floor(Math.log10(shortest)); 10 ** power <= longest; power++) {
    periods.push(...MANTISSAS.map((mantissa) => Number(`${mantissa}e${power}`)));
  }
  return Float64Array.from(periods.filter((period) => period >= shortest * 0.999 && period <= longest * 1.001));
}
