import type { Vec3 } from '../../../core/model/vector.ts';
import { alongAxes, clamp, type Axis } from './box.ts';
import type { Element, Ground } from './ground.ts';

/** The mesh cut by a plane. Positions are x, y, z in fractions of the box. */
export interface Section {
  readonly triangles: number[];
  /** Four numbers, a `Medium`, for each vertex of `triangles`. */
  readonly media: number[];
  /** Segments between like elements. */
  readonly edges: number[];
  /** Segments between media and around the outside. */
  readonly borders: number[];
  elementCount: number;
}

/** The corners of each face, in order around it. */
const FACES = [
  [0, 2, 6, 4],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 1, 3, 2],
  [4, 5, 7, 6],
];

/** Keeps a plane on the box's own wall just inside the mesh. */
const INSET = 1e-6;

export function cutGround(ground: Ground, axis: Axis, fraction: number): Section {
  const at = clamp(fraction, INSET, 1 - INSET);
  const section: Section = { triangles: [], media: [], edges: [], borders: [], elementCount: 0 };
  for (const element of ground.elementsAcross(axis, at)) cutElement(element, axis, at, section);
  return section;
}

/** Each face that the plane crosses gives a side of the polygon, which is filled as a fan from its first point. */
function cutElement({ corners, medium, borders }: Element, axis: Axis, at: number, section: Section): void {
  let apex: Vec3 | undefined;
  for (const [face, loop] of FACES.entries()) {
    const points = crossings(corners, loop, axis, at);
    for (let first = 0; first < points.length; first += 2) {
      const ends = [...points[first], ...points[first + 1]];
      ((borders >> face) & 1 ? section.borders : section.edges).push(...ends);
      if (apex) {
        section.triangles.push(...apex, ...ends);
        section.media.push(...medium, ...medium, ...medium);
      }
      apex ??= points[first];
    }
  }
  if (apex) section.elementCount++;
}

/** A corner on the plane counts as below it, so that a plane along a face cuts just one of the two elements there. */
function crossings(corners: ArrayLike<number>, loop: number[], axis: Axis, at: number): Vec3[] {
  const points: Vec3[] = [];
  for (let side = 0; side < 4; side++) {
    const from = 3 * loop[side];
    const to = 3 * loop[(side + 1) % 4];
    if (corners[from + axis] > at === corners[to + axis] > at) continue;
    const share = (at - corners[from + axis]) / (corners[to + axis] - corners[from + axis]);
    points.push(alongAxes((along) => corners[from + along] + share * (corners[to + along] - corners[from + along])));
  }
  return points;
}
