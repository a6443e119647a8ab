import type { Vec3 } from '../../model/vector.ts';

interface Branch {
  readonly items: Uint32Array;
  /** Lowest x, y, z, then highest. */
  readonly box: Float64Array;
  halves?: readonly [Branch, Branch];
}

const LEAF_ITEMS = 8;

function squaredGap(boxes: Float64Array, at: number, point: Vec3): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    sum += Math.max(boxes[at + axis] - point[axis], point[axis] - boxes[at + 3 + axis], 0) ** 2;
  }
  return sum;
}

function widen(box: Float64Array, boxes: Float64Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (boxes[at + axis] < box[axis]) box[axis] = boxes[at + axis];
    if (boxes[at + 3 + axis] > box[3 + axis]) box[3 + axis] = boxes[at + 3 + axis];
  }
}

/** Finds the boxes near a point. It is split only where it is searched, so a few points in a large mesh cost little. */
export class BoxTree {
  readonly #boxes: Float64Array;
  readonly #root: Branch;

  /** Six numbers a box: lowest x, y, z, then highest. */
  constructor(boxes: Float64Array) {
    this.#boxes = boxes;
    this.#root = this.#branchOf(new Uint32Array(boxes.length / 6).map((_, item) => item));
  }

  /** Those that come within a squared distance of the point, in rising order. */
  within(point: Vec3, limit: number): number[] {
    const found: number[] = [];
    this.#search(this.#root, point, { limit }, (item) => found.push(item));
    return found.sort((a, b) => a - b);
  }

  /** The items of least `measure`, in rising order. It is a squared distance, and no less than that to the box. */
  nearest(point: Vec3, measure: (item: number) => number): { items: number[]; least: number } {
    const bound = { limit: Infinity };
    let items: number[] = [];
    this.#search(this.#root, point, bound, (item) => {
      const value = measure(item);
      if (value < bound.limit) [items, bound.limit] = [[], value];
      if (value === bound.limit) items.push(item);
    });
    return { items: items.sort((a, b) => a - b), least: bound.limit };
  }

  #search(branch: Branch, point: Vec3, bound: { limit: number }, visit: (item: number) => void): void {
    if (squaredGap(branch.box, 0, point) > bound.limit) return;
    if (branch.items.length <= LEAF_ITEMS) {
      for (const item of branch.items) if (squaredGap(this.#boxes, 6 * item, point) <= bound.limit) visit(item);
      return;
    }
    const [low, high] = (branch.halves ??= this.#split(branch));
    const order = squaredGap(low.box, 0, point) <= squaredGap(high.box, 0, point) ? [low, high] : [high, low];
    for (const half of order) this.#search(half, point, bound, visit);
  }

  #split({ items, box }: Branch): [Branch, Branch] {
    const sides = [0, 1, 2].map((axis) => box[3 + axis] - box[axis]);
    const axis = sides.indexOf(Math.max(...sides));
    let count = 0;
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (this.#boxes[6 * item + axis] + this.#boxes[6 * item + 3 + axis] >= box[axis] + box[3 + axis]) continue;
      items[at] = items[count];
      items[count++] = item;
    }
    if (count === 0 || count === items.length) count = items.length >> 1;
    return [this.#branchOf(items.subarray(0, count)), this.#branchOf(items.subarray(count))];
  }

  #branchOf(items: Uint32Array): Branch {
    const box = new Float64Array(6).fill(Infinity, 0, 3).fill(-Infinity, 3);
    for (let at = 0; at < items.length; at++) widen(box, this.#boxes, 6 * items[at]);
    return { items, box };
  }
}
