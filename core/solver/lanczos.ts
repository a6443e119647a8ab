const MODULUS = 2 ** 31 - 1;

/** A repeatable start vector with a part in every mode. */
export function roughVector(length: number): Float64Array {
  const vector = new Float64Array(length);
  // Park and Miller's generator. `%` on numbers this large is slower.
  for (let at = 0, state = 1; at < length; at++) {
    state *= 48271;
    state -= MODULUS * Math.floor(state / MODULUS);
    vector[at] = state / MODULUS - 0.5;
  }
  return vector;
}

function innerProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** The largest eigenvalue of a symmetric tridiagonal matrix, by bisection on the signs of its pivots. */
export function largestOfTridiagonal(diagonal: readonly number[], beside: readonly number[]): number {
  const exceedsAll = (shift: number): boolean => {
    let pivot = 1;
    return diagonal.every((entry, row) => (pivot = shift - entry - (row ? beside[row - 1] ** 2 / pivot : 0)) > 0);
  };
  let [low, high] = [0, Math.max(...diagonal) + 2 * Math.max(0, ...beside)];
  for (let halving = 0; halving < 50; halving++) {
    const middle = (low + high) / 2;
    if (exceedsAll(middle)) high = middle;
    else low = middle;
  }
  return low;
}

/**
 * The largest eigenvalue of a symmetric positive semi-definite operator, approached from below by Lanczos's method.
 * `apply` adds the operator's product with its first argument to its second.
 */
export function largestEigenvalue(
  apply: (vector: Float64Array, product: Float64Array) => void,
  length: number,
  iterations: number,
): number {
  const diagonal: number[] = [];
  const beside: number[] = [];
  let [current, next] = [roughVector(length), new Float64Array(length) as Float64Array];
  let norm = Math.sqrt(innerProduct(current, current));
  for (let iteration = 0; iteration < iterations && norm > 0; iteration++) {
    for (let at = 0; at < length; at++) {
      current[at] /= norm;
      next[at] *= -norm;
    }
    apply(current, next);
    const along = innerProduct(current, next);
    for (let at = 0; at < length; at++) next[at] -= along * current[at];
    norm = Math.sqrt(innerProduct(next, next));
    diagonal.push(along);
    beside.push(norm);
    [current, next] = [next, current];
  }
  return largestOfTridiagonal(diagonal, beside);
}
