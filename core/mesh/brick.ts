import type { Model } from '../model/schema.ts';

/** A corner of an element on the lattice of a grid: the indices of its x, its y and its level. */
export type Node = readonly [number, number, number];

/**
 * Elements that join 2 × 2 elements above to one below. Each corner is its x and y in the narrow elements' widths and
 * its level; corners are in a Mesh's order. A brick meets its mirror image on every side.
 */
export type Brick = readonly (readonly Node[])[];

export const BRICK_SHEETS = 4;

function parse(elements: readonly string[]): Brick {
  return elements.map((corners) =>
    corners.split(' ').map((node): Node => [Number(node[0]), Number(node[1]), Number(node[2])]),
  );
}

/** A quarter of SPECFEM3D's doubling brick, whose centre is at x = y = 0. */
const SPECFEM_BRICK = parse([
  '000 200 020 220 001 201 021 221',
  '001 201 021 221 002 102 022 122',
  '002 102 022 122 003 103 013 113',
  '003 103 013 113 004 104 014 114',
  '102 201 122 221 103 202 113 212',
  '103 202 113 212 104 204 114 214',
  '113 212 122 221 114 214 124 224',
  '013 113 022 122 014 114 024 124',
]);

/** Doubles along y in its lower half and along x in its upper. No element leans both ways, so the step is longer. */
const TWO_STAGE_BRICK = parse([
  '000 200 020 220 001 201 011 211',
  '001 201 011 211 002 202 012 212',
  '011 211 020 220 012 212 022 222',
  '002 202 012 212 003 103 013 113',
  '003 103 013 113 004 104 014 114',
  '103 202 113 212 104 204 114 214',
  '012 212 022 222 013 113 023 123',
  '013 113 023 123 014 114 024 124',
  '113 212 123 222 114 214 124 224',
]);

/** Doublings that a model places itself are SPECFEM3D's. */
export function brickOf({ mesh }: Model): Brick {
  return mesh?.doublings ? SPECFEM_BRICK : TWO_STAGE_BRICK;
}

/** The brick as it is, mirrored in x, in y and in both. Its corners change places, so that it stays right-handed. */
export function mirrorImages(brick: Brick): Brick[] {
  return [0, 1, 2, 3].map((mirror) =>
    brick.map((corners) =>
      corners.map((_, corner): Node => {
        const [x, y, level] = corners[corner ^ mirror];
        return [mirror & 1 ? 2 - x : x, mirror & 2 ? 2 - y : y, level];
      }),
    ),
  );
}
