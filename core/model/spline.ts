/** A curve through evenly spaced values. `place` counts intervals from the first, and is held within the curve. */
export interface Spline {
  value(place: number): number;
  /** The exact area from the first value to `place`. */
  integral(place: number): number;
}

/** Second derivatives of the natural spline: the tridiagonal system (1, 4, 1), solved by elimination. */
function curvatures(values: readonly number[]): Float64Array {
  const curvature = new Float64Array(values.length);
  const factor = new Float64Array(values.length);
  for (let i = 1; i < values.length - 1; i++) {
    factor[i] = 1 / (4 - factor[i - 1]);
    curvature[i] = (6 * (values[i - 1] - 2 * values[i] + values[i + 1]) - curvature[i - 1]) * factor[i];
  }
  for (let i = values.length - 2; i > 0; i--) curvature[i] -= factor[i] * curvature[i + 1];
  return curvature;
}

/** The natural cubic spline. Two continuous derivatives keep the samples' spacing out of a run's accelerations. */
export function createSpline(values: readonly number[]): Spline {
  const curvature = curvatures(values);
  const last = values.length - 1;
  const split = (place: number): [number, number] => {
    const held = Math.min(Math.max(place, 0), last);
    const cell = Math.min(Math.floor(held), last - 1);
    return [cell, held - cell];
  };
  const areaWithin = (i: number, t: number): number =>
    (values[i] * t * (2 - t) + values[i + 1] * t * t) / 2 -
    (t * t * (curvature[i] * (2 - t) ** 2 + curvature[i + 1] * (2 - t * t))) / 24;
  const areaBefore = new Float64Array(last);
  for (let i = 1; i < last; i++) areaBefore[i] = areaBefore[i - 1] + areaWithin(i - 1, 1);
  return {
    value(place: number): number {
      const [i, t] = split(place);
      const bow = (t * (1 - t) * (curvature[i] * (2 - t) + curvature[i + 1] * (1 + t))) / 6;
      return values[i] * (1 - t) + values[i + 1] * t - bow;
    },
    integral(place: number): number {
      const [i, t] = split(place);
      return areaBefore[i] + areaWithin(i, t);
    },
  };
}
