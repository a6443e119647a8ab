/** A corner of an element on the lattice of a grid: the indices of its x, its y and its level. */
export type Node = readonly [number, number, number];

export const BRICK_SHEETS = 3;

/**
 * Seven elements that join 2 × 2 elements above to one below, through three sheets. Each corner is its x and y in the
 * narrow elements' widths and its level; corners are in a Mesh's order. A brick meets its mirror image on every side,
 * and four of them on a sheet of wide elements are SPECFEM3D's doubling brick, centred at x = y = 0.
 */
export const BRICK: readonly (readonly Node[])[] = [
  '000 200 020 220 001 101 021 121',
  '001 101 021 121 002 102 012 112',
  '002 102 012 112 003 103 013 113',
  '101 200 121 220 102 201 112 211',
  '102 201 112 211 103 203 113 213',
  '112 211 121 220 113 213 123 223',
  '012 112 021 121 013 113 023 123',
].map((corners) => corners.split(' ').map((node): Node => [Number(node[0]), Number(node[1]), Number(node[2])]));

/** The brick as it is, mirrored in x, in y and in both. Its corners change places, so that it stays right-handed. */
export const MIRRORED_BRICKS: readonly (typeof BRICK)[] = [0, 1, 2, 3].map((mirror) =>
  BRICK.map((corners) =>
    corners.map((_, corner): Node => {
      const [x, y, level] = corners[corner ^ mirror];
      return [mirror & 1 ? 2 - x : x, mirror & 2 ? 2 - y : y, level];
    }),
  ),
);
