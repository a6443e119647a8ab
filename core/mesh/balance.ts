import { InputError } from '../model/input-error.ts';
import { countOf } from '../model/wording.ts';
import { elementCount, type Mesh } from './mesh.ts';
import { allElements } from './selection.ts';
import { bundleShore } from './shore.ts';

/** Places along an axis are rounded to so many levels, so that a median is a count and needs no sorting. */
const LEVELS = 2 ** 16;

/** The levels of each element's lowest and highest corner along one axis. */
interface Extents {
  readonly lows: Uint16Array;
  readonly highs: Uint16Array;
}

function extentsAlong(mesh: Mesh, axis: number): Extents {
  const { vertices, corners } = mesh;
  let [least, most] = [Infinity, -Infinity];
  for (let at = axis; at < vertices.length; at += 3) {
    least = Math.min(least, vertices[at]);
    most = Math.max(most, vertices[at]);
  }
  const scale = (LEVELS - 1) / (most - least);
  const [lows, highs] = [new Uint16Array(elementCount(mesh)).fill(LEVELS - 1), new Uint16Array(elementCount(mesh))];
  for (let at = 0; at < corners.length; at++) {
    const [element, level] = [at >>> 3, Math.round(scale * (vertices[3 * corners[at] + axis] - least))];
    if (level < lows[element]) lows[element] = level;
    if (level > highs[element]) highs[element] = level;
  }
  return { lows, highs };
}

/** The plane across an axis that has `share` of the weight below it, and how many elements it passes through. */
function planeAcross(
  { lows, highs }: Extents,
  elements: Uint32Array,
  weights: Float32Array,
  share: number,
): { crossed: number; isAbove(element: number): boolean } {
  const middleOf = (element: number): number => (lows[element] + highs[element]) >> 1;
  const atLevel = new Float64Array(LEVELS);
  for (const element of elements) atLevel[middleOf(element)] += weights[element];
  let wanted = share * atLevel.reduce((total, weight) => total + weight);
  let level = 0;
  while (wanted > atLevel[level]) wanted -= atLevel[level++];
  let crossed = 0;
  for (const element of elements) crossed += Number(lows[element] <= level && level <= highs[element]);
  return {
    crossed,
    // Those at the very level go to the lower side, in their order, until it has its share.
    isAbove(element): boolean {
      if (middleOf(element) !== level) return middleOf(element) > level;
      wanted -= weights[element];
      return wanted < -weights[element] / 2;
    },
  };
}

/**
 * Shares a mesh's elements among `count` owners, by recursive bisection into equal weights across whichever axis cuts the
 * fewest. The bundles of a shore stay whole. Gives each element's owner.
 */
export function balanceMesh(mesh: Mesh, count: number, elementWeights: Float32Array): Uint16Array {
  const bundles = bundleShore(mesh);
  const weights = elementWeights.slice();
  for (const [element, first] of bundles) {
    if (element === first) continue;
    weights[first] += weights[element];
    weights[element] = 0;
  }
  const axes = [0, 1, 2].map((axis) => extentsAlong(mesh, axis));
  const owners = new Uint16Array(weights.length);

  function share(elements: Uint32Array, first: number, among: number): void {
    if (elements.length < among) {
      throw new InputError({
        message: `A mesh of ${countOf(weights.length, 'element')} is too small to share among ${count} ranks.`,
        remedy: 'Start fewer.',
      });
    }
    if (among === 1) return elements.forEach((element) => (owners[element] = first));
    const lower = among >> 1;
    const plane = axes
      .map((extents) => planeAcross(extents, elements, weights, lower / among))
      .reduce((best, other) => (other.crossed < best.crossed ? other : best));
    const sides = new Uint8Array(elements.length).map((_, at) => Number(plane.isAbove(elements[at])));
    share(select(elements, sides, 0), first, lower);
    share(select(elements, sides, 1), first + lower, among - lower);
  }
  const stands = new Uint8Array(weights.length).map((_, element) => Number(weights[element] > 0));
  share(select(allElements(mesh), stands, 1), 0, count);
  for (const [element, first] of bundles) owners[element] = owners[first];
  return owners;
}

/** A typed array's own `filter` goes by way of a list, which tens of millions would overflow. */
function select(elements: Uint32Array, sides: Uint8Array, side: number): Uint32Array {
  const chosen = new Uint32Array(elements.length);
  let count = 0;
  for (let at = 0; at < elements.length; at++) if (sides[at] === side) chosen[count++] = elements[at];
  return chosen.subarray(0, count);
}
