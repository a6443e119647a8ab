// Between a point's x, y and z, which lie side by side, and a node's, which are each a vector over four elements.
import * as at from '../core/solver/simd/layout';
import { get, minus, nodeBytes, put, word } from './vectors';

export function gather(points: usize, nodes: usize): void {
  for (let node = nodes, end = nodes + nodeBytes(); node < end; node += at.NODE, points += at.VECTOR) {
    const a = v128.load(word(points));
    const b = v128.load(word(points + 4));
    const c = v128.load(word(points + 8));
    const d = v128.load(word(points + 12));
    const lowAb = f32x4.shuffle(a, b, 0, 4, 1, 5);
    const lowCd = f32x4.shuffle(c, d, 0, 4, 1, 5);
    put(node, 0, f32x4.shuffle(lowAb, lowCd, 0, 1, 4, 5));
    put(node, 1, f32x4.shuffle(lowAb, lowCd, 2, 3, 6, 7));
    put(node, 2, f32x4.shuffle(f32x4.shuffle(a, b, 2, 6, 3, 7), f32x4.shuffle(c, d, 2, 6, 3, 7), 0, 1, 4, 5));
  }
}

// @inline
function accelerate(point: usize, force: v128): void {
  const factor = v128.load32_splat(point, at.POINT_CHANGE + 12);
  v128.store(point, minus(v128.load(point, at.POINT_CHANGE), factor, force), at.POINT_CHANGE);
}

/** Takes each element's force straight off w, so that no array of forces has to be cleared, written and read. */
export function scatter(nodes: usize, points: usize): void {
  const zero = f32x4.splat(0);
  for (let node = nodes, end = nodes + nodeBytes(); node < end; node += at.NODE, points += at.VECTOR) {
    const lowXy = f32x4.shuffle(get(node, 0), get(node, 1), 0, 4, 1, 5);
    const highXy = f32x4.shuffle(get(node, 0), get(node, 1), 2, 6, 3, 7);
    const lowZ = f32x4.shuffle(get(node, 2), zero, 0, 4, 1, 5);
    const highZ = f32x4.shuffle(get(node, 2), zero, 2, 6, 3, 7);
    accelerate(word(points), f32x4.shuffle(lowXy, lowZ, 0, 1, 4, 5));
    accelerate(word(points + 4), f32x4.shuffle(lowXy, lowZ, 2, 3, 6, 7));
    accelerate(word(points + 8), f32x4.shuffle(highXy, highZ, 0, 1, 4, 5));
    accelerate(word(points + 12), f32x4.shuffle(highXy, highZ, 2, 3, 6, 7));
  }
}
