import { createSpline, type Spline } from '../model/spline.ts';

/** Sample n is at time `start + n * interval`. */
export interface TimeAxis {
  readonly start: number;
  readonly interval: number;
  readonly sampleCount: number;
}

/**
 * The L2 norm of the difference over that of the reference, all components together, as a fraction. Against a
 * reference of zeros it is 0 for zeros and infinite for anything else.
 */
export function misfit(components: readonly ArrayLike<number>[], reference: readonly ArrayLike<number>[]): number {
  if (components.length !== reference.length || components.some(({ length }, c) => length !== reference[c].length)) {
    throw new RangeError('A misfit needs the same components and samples on both sides.');
  }
  let [difference, size] = [0, 0];
  components.forEach((values, c) => {
    for (let n = 0; n < values.length; n++) {
      difference += (values[n] - reference[c][n]) ** 2;
      size += reference[c][n] ** 2;
    }
  });
  return difference === 0 ? 0 : Math.sqrt(difference / size);
}

/** How far apart two times on an axis may be and still be the same, given that files print them in single precision. */
function slackOf({ start, interval, sampleCount }: TimeAxis): number {
  return Math.min(2e-7 * Math.max(Math.abs(start), Math.abs(start + sampleCount * interval)), 0.1 * interval);
}

/** The samples of `axis` that lie within the span of `other`, and the index of the first. There may be none. */
export function overlap(axis: TimeAxis, other: TimeAxis): TimeAxis & { readonly firstSample: number } {
  const slack = slackOf(axis);
  const end = other.start + (other.sampleCount - 1) * other.interval;
  const firstSample = Math.max(Math.ceil((other.start - slack - axis.start) / axis.interval), 0);
  const lastSample = Math.min(Math.floor((end + slack - axis.start) / axis.interval), axis.sampleCount - 1);
  const sampleCount = Math.max(lastSample - firstSample + 1, 0);
  return { start: axis.start + firstSample * axis.interval, interval: axis.interval, sampleCount, firstSample };
}

/** A trace on another time axis, by a cubic through its samples. Beyond its ends it keeps its end values. */
export function resample(values: ArrayLike<number>, from: Omit<TimeAxis, 'sampleCount'>, to: TimeAxis): Float64Array {
  const result = new Float64Array(to.sampleCount);
  if (values.length < 2) return result.fill(values[0] ?? 0);
  const slack = slackOf(to) / from.interval;
  // Axes often coincide, and then no spline is needed.
  let spline: Spline | undefined;
  for (let n = 0; n < result.length; n++) {
    const place = Math.min(Math.max((to.start + n * to.interval - from.start) / from.interval, 0), values.length - 1);
    const nearest = Math.round(place);
    result[n] =
      Math.abs(place - nearest) <= slack ? values[nearest] : (spline ??= createSpline(Array.from(values))).value(place);
  }
  return result;
}
