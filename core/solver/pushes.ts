import { type BoundaryMatrices, rowOf } from './stacey.ts';
import { SYMMETRIC_LENGTH } from './symmetric.ts';

/**
 * The points of a partition that forces from outside its elements act on. A step is linear, so their share is added
 * once the rest is done: row r adds its response, times the sum of its slots' forces, to u and w.
 */
export interface Pushes {
  readonly points: Uint32Array;
  /** The slots of row r are `starts[r]` up to `starts[r + 1]`. */
  readonly starts: Uint32Array;
  readonly slots: Uint32Array;
  /** dt² G / m, a symmetric matrix a row. */
  readonly responses: Float64Array;
}

/** `pairs` is a point and then a slot, for every force that acts. */
export function buildPushes(
  pairs: readonly number[],
  dt: number,
  { mass, damping }: { mass: Float64Array; damping: BoundaryMatrices },
): Pushes {
  // Every copy of a point on a cut must add up its forces in the same order.
  const order = new Uint32Array(pairs.length / 2)
    .map((_, pair) => 2 * pair)
    .sort((a, b) => pairs[a] - pairs[b] || pairs[a + 1] - pairs[b + 1]);
  const firsts = order.map((_, at) => at).filter((at) => at === 0 || pairs[order[at]] !== pairs[order[at - 1]]);
  const points = firsts.map((at) => pairs[order[at]]);
  const responses = new Float64Array(SYMMETRIC_LENGTH * points.length);
  points.forEach((point, row) => {
    const boundary = rowOf(damping, point);
    for (let entry = 0; entry < SYMMETRIC_LENGTH; entry++) {
      const plain = Number(entry < 3);
      const share = boundary === undefined ? plain : damping.matrices[SYMMETRIC_LENGTH * boundary + entry];
      responses[SYMMETRIC_LENGTH * row + entry] = (share * dt * dt) / mass[point];
    }
  });
  const starts = new Uint32Array(points.length + 1).fill(order.length);
  starts.set(firsts);
  return { points, starts, slots: order.map((at) => pairs[at + 1]), responses };
}
