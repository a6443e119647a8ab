/** The largest absolute value. One NaN makes it NaN, so that a spoilt result cannot pass for a small one. */
export function largestMagnitude(values: ArrayLike<number>): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) most = Math.max(most, Math.abs(values[at]));
  return most;
}
