// Derivatives along the lines of an element. Their matrix changes sign when it is turned end over end, so it acts apart
// on the sums and the differences of mirrored nodes, at half the products. Each size and stride gets its own copy.
import * as at from '../core/solver/simd/layout';
import { add, mul, plus, sub, word } from './vectors';

// @inline
function weighted(half: usize, matrix: usize, row: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  let sum = mul(v128.load(matrix + row), a);
  if (half > 1) sum = plus(sum, v128.load(matrix + row + at.VECTOR), b);
  if (half > 2) sum = plus(sum, v128.load(matrix + row + 2 * at.VECTOR), c);
  if (half > 3) sum = plus(sum, v128.load(matrix + row + 3 * at.VECTOR), d);
  return sum;
}

// @inline
function deposit(adds: bool, to: usize, offset: usize, value: v128): void {
  v128.store(to + offset, adds ? add(v128.load(to + offset), value) : value);
}

// @inline
function mirrored(size: usize, stride: usize, from: usize, node: usize, isOdd: bool): v128 {
  if (node >= size >> 1) return f32x4.splat(0);
  const near = v128.load(from + node * stride);
  const far = v128.load(from + (size - 1 - node) * stride);
  return isOdd ? sub(near, far) : add(near, far);
}

/** The results at a node and at its mirror image, from the sums e, the differences o and the middle value. */
// @inline
function pair(
  size: usize,
  stride: usize,
  node: usize,
  matrix: usize,
  to: usize,
  adds: bool,
  e0: v128,
  e1: v128,
  e2: v128,
  e3: v128,
  o0: v128,
  o1: v128,
  o2: v128,
  o3: v128,
  middle: v128,
): void {
  let even = weighted(size >> 1, matrix, node * at.ROW, e0, e1, e2, e3);
  if (size & 1) even = plus(even, v128.load(matrix + node * at.ROW + at.ROW_MIDDLE), middle);
  const odd = weighted(size >> 1, matrix, node * at.ROW + at.ROW_ODD, o0, o1, o2, o3);
  deposit(adds, to, node * stride, add(odd, even));
  deposit(adds, to, (size - 1 - node) * stride, sub(odd, even));
}

// prettier-ignore
// @inline
function line(size: usize, stride: usize, matrix: usize, from: usize, to: usize, adds: bool): void {
  const e0 = mirrored(size, stride, from, 0, false), o0 = mirrored(size, stride, from, 0, true);
  const e1 = mirrored(size, stride, from, 1, false), o1 = mirrored(size, stride, from, 1, true);
  const e2 = mirrored(size, stride, from, 2, false), o2 = mirrored(size, stride, from, 2, true);
  const e3 = mirrored(size, stride, from, 3, false), o3 = mirrored(size, stride, from, 3, true);
  const middle = v128.load(from + (size >> 1) * stride);
  pair(size, stride, 0, matrix, to, adds, e0, e1, e2, e3, o0, o1, o2, o3, middle);
  if (size >= 4) pair(size, stride, 1, matrix, to, adds, e0, e1, e2, e3, o0, o1, o2, o3, middle);
  if (size >= 6) pair(size, stride, 2, matrix, to, adds, e0, e1, e2, e3, o0, o1, o2, o3, middle);
  if (size >= 8) pair(size, stride, 3, matrix, to, adds, e0, e1, e2, e3, o0, o1, o2, o3, middle);
  if (size & 1) deposit(adds, to, (size >> 1) * stride, weighted(size >> 1, matrix, (size >> 1) * at.ROW + at.ROW_ODD, o0, o1, o2, o3));
}

/** All the lines along one axis. The three strides are in nodes: along it, and along the two others. */
// @inline
function sweep(
  size: usize,
  along: usize,
  across: usize,
  over: usize,
  components: usize,
  matrix: usize,
  from: usize,
  to: usize,
  adds: bool,
): void {
  for (let sheet: usize = 0; sheet < size * over * at.NODE; sheet += over * at.NODE) {
    for (let first = sheet; first < sheet + size * across * at.NODE; first += across * at.NODE) {
      for (let offset = first; offset < first + components * at.VECTOR; offset += at.VECTOR) {
        line(size, along * at.NODE, matrix, from + offset, to + offset, adds);
      }
    }
  }
}

// @inline
function sweeps(size: usize, nodes: usize, components: usize, transposed: bool): void {
  const xi = nodes + at.NODE_GRADIENT;
  const eta = xi + 3 * at.VECTOR;
  const zeta = eta + 3 * at.VECTOR;
  const matrix = word(transposed ? at.TRANSPOSE : at.DERIVATIVE);
  sweep(size, 1, size, size * size, components, matrix, transposed ? xi : nodes, transposed ? nodes : xi, false);
  sweep(size, size, 1, size * size, components, matrix, transposed ? eta : nodes, transposed ? nodes : eta, transposed);
  sweep(
    size,
    size * size,
    1,
    size,
    components,
    matrix,
    transposed ? zeta : nodes,
    transposed ? nodes : zeta,
    transposed,
  );
}

// @inline
function sweepsOfAnySize(nodes: usize, components: usize, transposed: bool): void {
  const size = word(at.SIZE);
  if (size === 5) sweeps(5, nodes, components, transposed);
  else if (size === 3) sweeps(3, nodes, components, transposed);
  else if (size === 4) sweeps(4, nodes, components, transposed);
  else if (size === 6) sweeps(6, nodes, components, transposed);
  else if (size === 7) sweeps(7, nodes, components, transposed);
  else sweeps(8, nodes, components, transposed);
}

/** From u to its gradient along the reference axes. */
export function differentiate(nodes: usize, components: usize): void {
  sweepsOfAnySize(nodes, components, false);
}

/** From the weighted flux through the reference axes to the force, in the place of u. */
export function diverge(nodes: usize, components: usize): void {
  sweepsOfAnySize(nodes, components, true);
}
