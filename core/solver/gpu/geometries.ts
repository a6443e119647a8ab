import box from '../../../shaders/geometry/box.wgsl?raw';
import trilinear from '../../../shaders/geometry/trilinear.wgsl?raw';
import upright from '../../../shaders/geometry/upright.wgsl?raw';

/** A family of element shapes, with the shader that knows its metric. Maps are as `elementMap` gives them. */
export interface Geometry {
  readonly name: string;
  readonly shader: string;
  /** Words of four floats, as the shader's GEOMETRY_WORDS. */
  readonly words: number;
  /** The entries of a map that must be zero for the family to describe it. */
  readonly zeros: readonly number[];
  readonly encode: (map: Float64Array) => number[];
}

/** The entries of a map but those listed. The centre, in the first three, never matters. */
function entriesBut(kept: (term: number, axis: number) => boolean): number[] {
  return Array.from({ length: 21 }, (_, at) => at + 3).filter((at) => !kept(Math.floor(at / 3), at % 3));
}

const BOX: Geometry = {
  name: 'box',
  shader: box,
  words: 1,
  zeros: entriesBut((term, axis) => term === 1 << axis),
  encode: (map) => [1 / map[3], 1 / map[7], 1 / map[14], map[3] * map[7] * map[14]],
};

const UPRIGHT: Geometry = {
  name: 'upright',
  shader: upright,
  words: 3,
  zeros: entriesBut((term, axis) => axis === 2 || term === 1 << axis),
  encode: (map) => [
    1 / map[3],
    1 / map[7],
    map[3] * map[7],
    0,
    0,
    map[5],
    map[8],
    map[11],
    map[14],
    map[17],
    map[20],
    map[23],
  ],
};

export const TRILINEAR: Geometry = {
  name: 'trilinear',
  shader: trilinear,
  words: 7,
  zeros: [],
  encode: (map) => Array.from({ length: 28 }, (_, at) => (at % 4 === 3 ? 0 : map[3 + at - (at >> 2)])),
};

/** From the cheapest to the most general; each includes those before it. */
export const GEOMETRIES: readonly Geometry[] = [BOX, UPRIGHT, TRILINEAR];

/** Far below what f32 can tell, and above the rounding of float64 corners. */
const NEGLIGIBLE = 1e-10;

/** The index of the cheapest geometry that describes a map. */
export function simplestGeometry(map: Float64Array): number {
  const tolerance = NEGLIGIBLE * Math.min(Math.abs(map[3]), Math.abs(map[7]), Math.abs(map[14]));
  return GEOMETRIES.findIndex(({ zeros }) => zeros.every((at) => Math.abs(map[at]) <= tolerance));
}
