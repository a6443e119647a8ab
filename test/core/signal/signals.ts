export function sampled(count: number, interval: number, shape: (time: number) => number, start = 0): Float64Array {
  return Float64Array.from({ length: count }, (_, n) => shape(start + n * interval));
}

export function largestError(actual: ArrayLike<number>, expected: ArrayLike<number>, from = 0, to = expected.length) {
  if (actual.length !== expected.length) return Infinity;
  let error = 0;
  for (let n = from; n < to; n++) error = Math.max(error, Math.abs(actual[n] - expected[n]));
  return error;
}

/** A smooth step from 0 to 1. */
export function ramp(centre: number, width: number) {
  return (time: number) => (1 + Math.tanh((time - centre) / width)) / 2;
}
