import type { Vec3 } from '../../../core/model/vector.ts';
import { alongAxes, clamp, type Axis } from './box.ts';
import { mediumIn, type Element, type Filling, type Ground, type Medium } from './ground.ts';

/** The mesh cut by a plane. Positions are x, y, z in fractions of the box. */
export interface Section {
  readonly triangles: number[];
  /** One for each triangle. */
  readonly media: Medium[];
  /** Segments between like elements. */
  readonly edges: number[];
  /** Segments between materials and around the outside. */
  readonly borders: number[];
  readonly elementCount: number;
}

/** The corners of each face, in order around it. */
export const FACES = [
  [0, 2, 6, 4],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 1, 3, 2],
  [4, 5, 7, 6],
];

/** Keeps a plane on the box's own wall just inside the mesh. */
const INSET = 1e-6;

/** Where the material varies, triangles are divided as finely as the solver's nodes lie, or until there are this many. */
const MOST_TRIANGLES = 60_000;
const FINEST_DIVISION = 4;

interface Cut {
  readonly filling: Filling;
  /** The two ends of each side of the polygon. */
  readonly sides: readonly (readonly Vec3[])[];
}

export function cutGround(ground: Ground, axis: Axis, fraction: number, finest: number = FINEST_DIVISION): Section {
  const at = clamp(fraction, INSET, 1 - INSET);
  const cuts = Array.from(ground.elementsAcross(axis, at), (element) => cutElement(element, axis, at)).filter(
    ({ sides }) => sides.length > 0,
  );
  const section: Section = { triangles: [], media: [], ...sortSides(cuts), elementCount: cuts.length };
  const division = clamp(Math.floor(Math.sqrt(MOST_TRIANGLES / (2 * cuts.length))), 1, finest);
  for (const { filling, sides } of cuts) {
    const [[apex]] = sides;
    for (const ends of sides)
      if (!ends.some((end) => isSame(end, apex))) fill(section, [apex, ...ends], filling, division);
  }
  return section;
}

function isSame(a: Vec3, b: Vec3): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

/** Each face that the plane crosses gives a side of the polygon. */
function cutElement({ corners, filling }: Element, axis: Axis, at: number): Cut {
  const points = FACES.flatMap((loop) => crossings(corners, loop, axis, at));
  return {
    filling,
    sides: Array.from({ length: points.length / 2 }, (_, side) => points.slice(2 * side, 2 * side + 2)),
  };
}

/** A side that two elements of one material share is an edge, and any other a border. */
function sortSides(cuts: readonly Cut[]): Pick<Section, 'edges' | 'borders'> {
  const [edges, borders]: number[][] = [[], []];
  const unmatched = new Map<number, { filling: Filling; ends: readonly Vec3[] }>();
  for (const { filling, sides } of cuts) {
    for (const ends of sides) {
      const [a, b] = ends;
      const middle = a[0] + b[0] + Math.PI * (a[1] + b[1]) + Math.E * (a[2] + b[2]);
      const other = unmatched.get(middle);
      if (!other) unmatched.set(middle, { filling, ends });
      else if (unmatched.delete(middle)) (other.filling === filling ? edges : borders).push(...a, ...b);
    }
  }
  for (const { ends } of unmatched.values()) borders.push(...ends[0], ...ends[1]);
  return { edges, borders };
}

/** Adds a triangle, in `division`² pieces if its medium varies. */
function fill({ triangles, media }: Section, [a, b, c]: readonly Vec3[], filling: Filling, division: number): void {
  const count = typeof filling === 'function' ? division : 1;
  const pointAt = (i: number, j: number): Vec3 =>
    alongAxes((axis) => a[axis] + ((b[axis] - a[axis]) * i + (c[axis] - a[axis]) * j) / count);
  for (let i = 0; i < count; i++) {
    for (let j = 0; i + j < count; j++) {
      for (let flipped = 0; flipped <= Number(i + j < count - 1); flipped++) {
        triangles.push(...pointAt(i + flipped, j + flipped), ...pointAt(i + 1, j), ...pointAt(i, j + 1));
        media.push(mediumIn(filling, pointAt(i + (1 + flipped) / 3, j + (1 + flipped) / 3)));
      }
    }
  }
}

/** A corner on the plane counts as below it, so that a plane along a face cuts just one of the two elements there. */
function crossings(corners: ArrayLike<number>, loop: number[], axis: Axis, at: number): Vec3[] {
  const points: Vec3[] = [];
  for (let side = 0; side < 4; side++) {
    const [one, other] = [3 * loop[side], 3 * loop[(side + 1) % 4]];
    if (corners[one + axis] > at === corners[other + axis] > at) continue;
    // Always from below, so that neighbours find the very same point.
    const [from, to] = corners[one + axis] > at ? [other, one] : [one, other];
    const share = (at - corners[from + axis]) / (corners[to + axis] - corners[from + axis]);
    points.push(alongAxes((along) => corners[from + along] + share * (corners[to + along] - corners[from + along])));
  }
  return points;
}
