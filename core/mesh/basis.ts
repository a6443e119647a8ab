/** Lagrange polynomials on the Gauss-Lobatto-Legendre points of [−1, 1]. */
export interface Basis {
  readonly degree: number;
  /** Points along an edge: degree + 1. */
  readonly size: number;
  readonly points: Float64Array;
  readonly weights: Float64Array;
  /** `derivative[i * size + j]` is the slope of polynomial j at point i. */
  readonly derivative: Float64Array;
}

/** The Legendre polynomials of this degree and the one below, at x. */
function legendre(degree: number, x: number): [number, number] {
  let [current, previous] = [x, 1];
  for (let n = 2; n <= degree; n++)
    [current, previous] = [((2 * n - 1) * x * current - (n - 1) * previous) / n, current];
  return [current, previous];
}

function lobattoPoint(degree: number, index: number): number {
  if (2 * index === degree) return 0;
  if (2 * index > degree) return -lobattoPoint(degree, degree - index);
  // Newton's method on (1 − x²)P′(x), from the Chebyshev point.
  let x = -Math.cos((Math.PI * index) / degree);
  for (let iteration = 0; iteration < 20; iteration++) {
    const [current, previous] = legendre(degree, x);
    x -= (x * current - previous) / ((degree + 1) * current);
  }
  return x;
}

export function createBasis(degree: number): Basis {
  const size = degree + 1;
  const points = Float64Array.from({ length: size }, (_, index) => lobattoPoint(degree, index));
  const atPoints = points.map((x) => legendre(degree, x)[0]);
  const weights = atPoints.map((value) => 2 / (degree * size * value * value));
  const derivative = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      if (i !== j) derivative[i * size + j] = atPoints[i] / (atPoints[j] * (points[i] - points[j]));
    }
  }
  derivative[0] = (-degree * size) / 4;
  derivative[size * size - 1] = (degree * size) / 4;
  return { degree, size, points, weights, derivative };
}

/** The value of each polynomial at x. */
export function basisValues({ points }: Basis, x: number): Float64Array {
  const values = new Float64Array(points.length);
  for (let j = 0; j < points.length; j++) {
    let value = 1;
    for (let m = 0; m < points.length; m++) if (m !== j) value = (value * (x - points[m])) / (points[j] - points[m]);
    values[j] = value;
  }
  return values;
}

/** The slope of each polynomial at x. A slope is itself a polynomial, so interpolating it is exact. */
export function basisSlopes(basis: Basis, x: number): Float64Array {
  const { size, derivative } = basis;
  const values = basisValues(basis, x);
  const slopes = new Float64Array(size);
  for (let j = 0; j < size; j++) for (let i = 0; i < size; i++) slopes[j] += values[i] * derivative[i * size + j];
  return slopes;
}

export const DEFAULT_DEGREE = 4;
