import type { Vec3 } from '../../model/vector.ts';
import { GLL_POINTS, latticeOf, nearestPoint, squaredDistance, type DeckElements } from './deck-elements.ts';
import type { Range } from './mesh-par-file.ts';

/** Along each axis, from the first value up to but not including the second. */
type Box = readonly Range[];

/** The elements of one of SPECFEM3D's processes. */
export interface Slice {
  readonly has: (element: number) => boolean;
  readonly count: number;
}

/** A node of the k-d tree, with the elements that may have points in it. */
interface Cut {
  readonly box: Box;
  readonly elements: Uint32Array;
  readonly axis: number;
  readonly at: number;
  readonly halves: (Cut | undefined)[];
}

/** Above this many elements in a slice, SPECFEM3D's tree holds their centres alone. */
const MANY_ELEMENTS = 1_000_000;

/**
 * Finds the element at which SPECFEM3D starts to look for a point: the one with the nearest inner GLL point. Between
 * equal distances its k-d tree decides, so that tree's cuts are worked out here, along the paths that are asked for.
 */
export class SearchTree {
  readonly #elements: DeckElements;
  readonly #slice: Slice;
  readonly #inner: readonly number[];
  readonly #pointsOf: (element: number) => Float32Array;
  /** The bounds of each element's points, six numbers each. */
  #spans = new Float32Array();
  #root: Cut | undefined;

  constructor(elements: DeckElements, slice: Slice) {
    this.#elements = elements;
    this.#slice = slice;
    this.#inner = slice.count > MANY_ELEMENTS ? [0] : GLL_POINTS.slice(1, -1);
    this.#pointsOf = elements.sampler(latticeOf(this.#inner));
  }

  /** Settling a tie takes a pass over the mesh, which is spared unless it `matters`. */
  nearestElement(target: Vec3, matters: boolean): number {
    const { items, least } = this.#elements.tree.nearest(target, (element) => {
      if (!this.#slice.has(element)) return Infinity;
      const points = this.#pointsOf(element);
      return squaredDistance(points, nearestPoint(points, target), target);
    });
    if (items.length === 1 || !matters) return items[0];

    let tied = items.flatMap((element) => {
      const points = this.#pointsOf(element);
      return Array.from({ length: points.length / 3 }, (_, index) => index)
        .filter((index) => squaredDistance(points, index, target) === least)
        .map((index) => ({ element, point: points.slice(3 * index, 3 * index + 3) }));
    });
    // Elements too thin for single precision may have the very same point, which no cut parts.
    const areParted = (): boolean =>
      tied.every(({ element }) => element === tied[0].element) ||
      tied.every(({ point }) => point.join() === tied[0].point.join());
    for (let cut = (this.#root ??= this.#plant()); ;) {
      const { axis, at, box } = cut;
      // The search visits the target's side of a cut first, and of equal distances the last one stands.
      const isHigh = ({ point }: (typeof tied)[number]): boolean => point[axis] >= at;
      const high = target[axis] < at ? tied.some(isHigh) : tied.every(isHigh);
      tied = tied.filter((candidate) => isHigh(candidate) === high);
      if (areParted()) return tied[0].element;
      const half = box.with(axis, high ? [at, box[axis][1]] : [box[axis][0], at]);
      cut = cut.halves[Number(high)] ??= this.#cutOf(half, cut.elements);
    }
  }

  #plant(): Cut {
    const { count, curved } = this.#elements;
    const elements = new Uint32Array(count).map((_, element) => element).filter(this.#slice.has);
    // A trilinear map is at its extremes in the corners of any box.
    const outermost = curved
      ? this.#pointsOf
      : this.#elements.sampler(latticeOf([this.#inner[0], this.#inner[this.#inner.length - 1]]));
    this.#spans = new Float32Array(6 * count);
    for (const element of elements) {
      const points = outermost(element);
      for (let axis = 0; axis < 3; axis++) {
        let [low, high] = [Infinity, -Infinity];
        for (let at = axis; at < points.length; at += 3) {
          low = Math.min(low, points[at]);
          high = Math.max(high, points[at]);
        }
        this.#spans[6 * element + axis] = low;
        this.#spans[6 * element + 3 + axis] = high;
      }
    }
    return this.#cutOf(
      [0, 1, 2].map(() => [-Infinity, Infinity]),
      elements,
    );
  }

  /** A node of the tree is cut across the middle of the longest side of its points' bounds. */
  #cutOf(box: Box, candidates: Uint32Array): Cut {
    const spans = this.#spans;
    const [[west, east], [south, north], [base, top]] = box;
    const [lows, highs] = [Infinity, -Infinity].map((start) => new Float64Array(3).fill(start));
    const holds = (points: Float32Array, at: number): boolean => {
      const [x, y, z] = [points[at], points[at + 1], points[at + 2]];
      return x >= west && x < east && y >= south && y < north && z >= base && z < top;
    };
    const widen = (points: Float32Array, at: number): void => {
      for (let axis = 0; axis < 3; axis++) {
        lows[axis] = Math.min(lows[axis], points[at + axis]);
        highs[axis] = Math.max(highs[axis], points[at + axis]);
      }
    };
    const elements = candidates.filter((element) => {
      const at = 6 * element;
      if (spans[at] >= east || spans[at + 1] >= north || spans[at + 2] >= top) return false;
      if (spans[at + 3] < west || spans[at + 4] < south || spans[at + 5] < base) return false;
      const points = holds(spans, at) && holds(spans, at + 3) ? spans.subarray(at, at + 6) : this.#pointsOf(element);
      for (let point = 0; point < points.length; point += 3) if (holds(points, point)) widen(points, point);
      return true;
    });
    const sides = highs.map((high, axis) => high - lows[axis]);
    const axis = sides.indexOf(Math.max(...sides));
    return { box, elements, axis, at: (lows[axis] + highs[axis]) / 2, halves: [] };
  }
}
