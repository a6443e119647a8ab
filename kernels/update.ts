import * as at from '../core/solver/simd/layout';
import { add, dot, get, sub, word } from './vectors';

/**
 * Ahead of a wave the field falls through the subnormal numbers, which slow a processor many times over, and WebAssembly
 * cannot turn them off. So whatever is under 2⁻⁶⁰ of the source's largest push is taken for zero. These are its bits.
 */
const NEGLIGIBLE = (127 - 60) << 23;

/** w′ = G (w* + w) − w, where w* is what the step would give with no dashpot. */
// @inline
function absorb(dashpot: usize): void {
  const point = word(dashpot + at.DASHPOT_POINT);
  const before = v128.load(dashpot, at.DASHPOT_CHANGE);
  const plain = v128.load(point, at.POINT_CHANGE);
  const sum = add(plain, before);
  const damped = dot(
    get(dashpot, 0),
    f32x4.shuffle(sum, sum, 0, 0, 0, 0),
    get(dashpot, 1),
    f32x4.shuffle(sum, sum, 1, 1, 1, 1),
    get(dashpot, 2),
    f32x4.shuffle(sum, sum, 2, 2, 2, 2),
  );
  const change = f32x4.shuffle(sub(damped, before), plain, 0, 1, 2, 7);
  v128.store(point, change, at.POINT_CHANGE);
  v128.store(dashpot, significant(change), at.DASHPOT_CHANGE);
}

// @inline
function significant(value: v128): v128 {
  return v128.andnot(value, i32x4.lt_s(f32x4.abs(value), i32x4(NEGLIGIBLE, NEGLIGIBLE, NEGLIGIBLE, 0)));
}

/** Completes the step of a task's points, and notes their largest u and w. Compared as integers, NaN is the largest of all. */
export function stepPoints(task: usize): void {
  for (
    let dashpot = word(task + at.TASK_FIRST_DASHPOT);
    dashpot < word(task + at.TASK_END_DASHPOT);
    dashpot += at.DASHPOT
  )
    absorb(dashpot);
  const motionOnly = i32x4(-1, -1, -1, 0);
  let largestField = f32x4.splat(0);
  let largestChange = largestField;
  for (
    let point = word(task + at.TASK_FIRST_POINT), end = word(task + at.TASK_END_POINT);
    point < end;
    point += at.POINT
  ) {
    const change = significant(v128.load(point, at.POINT_CHANGE));
    const field = add(v128.load(point), v128.and(change, motionOnly));
    v128.store(point, field);
    v128.store(point, change, at.POINT_CHANGE);
    largestField = i32x4.max_s(largestField, f32x4.abs(field));
    largestChange = i32x4.max_s(largestChange, f32x4.abs(change));
  }
  v128.store(task, largestField, at.TASK_LARGEST);
  v128.store(task, v128.and(largestChange, motionOnly), at.TASK_LARGEST + at.VECTOR);
}
