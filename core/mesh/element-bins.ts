import { elementCount, type Mesh } from './mesh.ts';

/** How far past its faces, in reference coordinates, an element may still be said to hold a point. */
export const REACH = 1.01;

const MARGIN = (REACH ** 3 - 1) / 2;

function bound({ vertices, corners }: Mesh, element: number, boxes: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let corner = 8 * element; corner < 8 * element + 8; corner++) {
      const value = vertices[3 * corners[corner] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    boxes[6 * element + axis] = low - MARGIN * (high - low);
    boxes[6 * element + 3 + axis] = high + MARGIN * (high - low);
  }
}

/** Bounding boxes, six numbers an element: lowest x, y, z, then highest. They are widened to cover `REACH`. */
function boundingBoxes(mesh: Mesh): Float64Array {
  const boxes = new Float64Array(6 * elementCount(mesh));
  for (let element = 0; element < elementCount(mesh); element++) bound(mesh, element, boxes);
  return boxes;
}

/** Of the boxes whose centres are in the domain: their number, and along each axis their extent and total size. */
function surveyDomain(
  { origin, domain = [] }: Mesh,
  boxes: Float64Array,
): { count: number } & Record<'lows' | 'highs' | 'sizes', number[]> {
  const [lows, highs, sizes] = [Infinity, -Infinity, 0].map((first) => [first, first, first]);
  let count = 0;
  for (let at = 0; at < boxes.length; at += 6) {
    let isInside = true;
    for (let axis = 0; axis < domain.length; axis++) {
      const centre = origin[axis] + (boxes[at + axis] + boxes[at + 3 + axis]) / 2;
      isInside &&= centre >= domain[axis][0] && centre <= domain[axis][1];
    }
    if (!isInside) continue;
    count++;
    for (let axis = 0; axis < 3; axis++) {
      lows[axis] = Math.min(lows[axis], boxes[at + axis]);
      highs[axis] = Math.max(highs[axis], boxes[at + 3 + axis]);
      sizes[axis] += boxes[at + 3 + axis] - boxes[at + axis];
    }
  }
  return { count, lows, highs, sizes };
}

/** An even grid of bins over a mesh, each listing the elements whose boxes touch it. Coordinates are local. */
export class ElementBins {
  readonly boxes: Float64Array;
  /** Bins along x, y and z. */
  readonly counts: number[] = [];
  readonly #low: number[] = [];
  readonly #width: number[] = [];
  readonly #starts: Uint32Array;
  readonly #elements: Uint32Array;

  constructor(mesh: Mesh) {
    const boxes = (this.boxes = boundingBoxes(mesh));
    // The bins cover the domain. A sponge is many times its size, and falls into those at the edge.
    const { count, lows, highs, sizes } = surveyDomain(mesh, boxes);
    const spans = lows.map((low, axis) => {
      const length = highs[axis] - low;
      return { low, length, elements: (length * count) / sizes[axis] };
    });
    // Bins have the shape of the mean element, and there is one for every four or so.
    const scale = Math.cbrt(count / 4 / (spans[0].elements * spans[1].elements * spans[2].elements));
    for (const { low, length, elements } of spans) {
      const bins = Math.ceil(elements * scale);
      this.counts.push(bins);
      this.#low.push(low);
      this.#width.push(length / bins);
    }
    // A counting sort. Filling each bin from its end leaves `starts` at its beginning.
    const starts = (this.#starts = new Uint32Array(this.counts[0] * this.counts[1] * this.counts[2] + 1));
    this.#forEachTouch((bin) => starts[bin]++);
    for (let bin = 1; bin < starts.length; bin++) starts[bin] += starts[bin - 1];
    const elements = (this.#elements = new Uint32Array(starts[starts.length - 1]));
    this.#forEachTouch((bin, element) => (elements[--starts[bin]] = element));
  }

  /** The bin along an axis, or the nearest one. */
  binOf(axis: number, value: number): number {
    return Math.max(Math.min(Math.floor((value - this.#low[axis]) / this.#width[axis]), this.counts[axis] - 1), 0);
  }

  /** The z at which a level of bins begins. */
  baseOf(k: number): number {
    return this.#low[2] + k * this.#width[2];
  }

  /** Calls `visit`, in rising order, with the elements at level k whose boxes lie over (x, y) and meet a range of z. */
  visit(x: number, y: number, k: number, lowZ: number, highZ: number, visit: (element: number) => void): void {
    const bin = this.binOf(0, x) + this.counts[0] * (this.binOf(1, y) + this.counts[1] * k);
    const { boxes } = this;
    for (let entry = this.#starts[bin]; entry < this.#starts[bin + 1]; entry++) {
      const element = this.#elements[entry];
      const at = 6 * element;
      const over = x >= boxes[at] && x <= boxes[at + 3] && y >= boxes[at + 1] && y <= boxes[at + 4];
      if (over && highZ >= boxes[at + 2] && lowZ <= boxes[at + 5]) visit(element);
    }
  }

  #forEachTouch(touch: (bin: number, element: number) => void): void {
    const { boxes, counts } = this;
    for (let at = boxes.length - 6; at >= 0; at -= 6) {
      const west = this.binOf(0, boxes[at]);
      const east = this.binOf(0, boxes[at + 3]);
      const south = this.binOf(1, boxes[at + 1]);
      const north = this.binOf(1, boxes[at + 4]);
      for (let k = this.binOf(2, boxes[at + 2]), top = this.binOf(2, boxes[at + 5]); k <= top; k++) {
        for (let j = south; j <= north; j++) {
          for (let i = west; i <= east; i++) touch(i + counts[0] * (j + counts[1] * k), at / 6);
        }
      }
    }
  }
}
