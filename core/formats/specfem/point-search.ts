import { dot, subtract, type Vec3 } from '../../model/vector.ts';
import { blend, GLL_POINTS, latticeOf, nearestPoint, newtonStep, perAxis, type DeckElements } from './deck-elements.ts';
import { SearchTree, type Slice } from './search-tree.ts';

/** SPECFEM3D holds reference coordinates within this. */
export const REACH = 1.01;

export interface Found {
  readonly element: number;
  readonly reference: Vec3;
  /** The squared distance from there to the point that was looked for. */
  readonly miss: number;
}

const GLL_NODES = latticeOf(GLL_POINTS);

const isWithin = ({ reference }: Found): boolean => reference.every((value) => Math.abs(value) <= 1);

/**
 * Finds a point as SPECFEM3D does, in the mesh rounded to single precision. That decides which element has a point on
 * a face, and it moves some points over sloping ground, where the search stops in the column next to the right one.
 */
export class PointSearch {
  readonly #elements: DeckElements;
  readonly #isFluid: (element: number) => boolean;
  readonly #gllPoints: (element: number) => Float32Array;
  readonly #trees = new Map<Slice, SearchTree>();

  constructor(elements: DeckElements, isFluid: (element: number) => boolean) {
    this.#elements = elements;
    this.#isFluid = isFluid;
    this.#gllPoints = elements.sampler(GLL_NODES);
  }

  /** `sideMatters` if it makes a difference which of the elements that meet at the point has it. */
  find(target: Vec3, slice: Slice, sideMatters: boolean): Found {
    const tree = this.#trees.get(slice) ?? new SearchTree(this.#elements, slice);
    this.#trees.set(slice, tree);
    const element = tree.nearestElement(target, sideMatters);
    const start = this.#nearestNode(element, target);
    let best = this.#invert(element, start, target);
    const isInside = best.reference.every((value) => Math.abs(value) < 1);
    if (isInside || (best.reference[2] > 1 && this.#isOuter(element, start))) return best;

    for (let round = 0; round < 3; round++) {
      const from = best;
      // No element that lies farther off can do better.
      for (const other of this.#elements.tree.within(target, from.miss)) {
        if (other === from.element || !slice.has(other)) continue;
        const next = this.#invert(other, this.#nearestNode(other, target), target);
        if (this.#isBetter(next, best)) best = next;
      }
      if (best === from || isWithin(best)) break;
    }
    return best;
  }

  /** A point on a sea floor goes to the solid. */
  #isBetter(next: Found, best: Found): boolean {
    const isFirmer = this.#isFluid(best.element) && !this.#isFluid(next.element);
    if (next.miss < 1e-10 && isWithin(next) && (isFirmer || !isWithin(best))) return true;
    return next.miss < best.miss && (best.miss - next.miss >= 1e-15 || isWithin(next) || !isWithin(best));
  }

  #isOuter(element: number, node: Vec3): boolean {
    return node.some((at, axis) => Math.abs(at) === 1 && this.#elements.isOuter(element, 2 * axis + Number(at > 0)));
  }

  #nearestNode(element: number, target: Vec3): Vec3 {
    return GLL_NODES[nearestPoint(this.#gllPoints(element), target)];
  }

  /** At most five steps of Newton's method, a long step being cut to a third, for as long as they come nearer. */
  #invert(element: number, start: Vec3, target: Vec3): Found {
    const nodes = this.#elements.nodesOf(element).map(Math.fround);
    let found: Found = { element, reference: start, miss: Infinity };
    for (let steps = 0; ; steps++) {
      const { reference } = found;
      const error = subtract(target, blend(nodes, reference));
      const miss = dot(error, error);
      if (steps === 5 || !(miss < found.miss)) return { element, reference, miss };
      const step = newtonStep(nodes, reference, error);
      const share = dot(step, step) > 1 ? 0.33333333333 : 1;
      const next = perAxis((axis) => Math.min(Math.max(reference[axis] + share * step[axis], -REACH), REACH));
      found = { element, reference: next, miss };
    }
  }
}
