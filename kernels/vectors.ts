import * as at from '../core/solver/simd/layout';

// @inline
export function word(address: usize): usize {
  return load<u32>(address);
}

// @inline
export function get(base: usize, index: usize): v128 {
  return v128.load(base + index * at.VECTOR);
}

// @inline
export function put(base: usize, index: usize, value: v128): void {
  v128.store(base + index * at.VECTOR, value);
}

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** sum + a b, with one rounding where the processor can. */
// @inline
export function plus(sum: v128, a: v128, b: v128): v128 {
  return f32x4.relaxed_madd(a, b, sum);
}

/** sum − a b */
// @inline
export function minus(sum: v128, a: v128, b: v128): v128 {
  return f32x4.relaxed_nmadd(a, b, sum);
}

// @inline
export function dot(a0: v128, b0: v128, a1: v128, b1: v128, a2: v128, b2: v128): v128 {
  return plus(plus(mul(a0, b0), a1, b1), a2, b2);
}

/** The bytes of a scratch's nodes. */
// @inline
export function nodeBytes(): usize {
  const size = word(at.SIZE);
  return size * size * size * at.NODE;
}
