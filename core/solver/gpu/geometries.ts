import box from '../../../shaders/geometry/box.wgsl?raw';
import cofactors from '../../../shaders/geometry/cofactors.wgsl?raw';
import triquadratic from '../../../shaders/geometry/triquadratic.wgsl?raw';
import trilinear from '../../../shaders/geometry/trilinear.wgsl?raw';
import upright from '../../../shaders/geometry/upright.wgsl?raw';
import { BULGE, bulgeEntry, TRILINEAR_LENGTH } from '../../mesh/element-map.ts';

/** A family of element shapes, with the shader that knows its metric. Maps are as `elementMap` gives them. */
export interface Geometry {
  readonly name: string;
  readonly shaders: readonly string[];
  /** Words of four floats, as the shader's GEOMETRY_WORDS. */
  readonly words: number;
  /** At a node: for the metric, and for taking one component's gradient and flux through it. */
  readonly flops: readonly [metric: number, component: number];
  /** The trilinear entries of a map that must be zero for the family to describe it. */
  readonly zeros: readonly number[];
  readonly encode: (map: Float64Array) => number[];
}

/** The entries of a map but those listed. The centre, in the first three, never matters. */
function entriesBut(kept: (term: number, axis: number) => boolean): number[] {
  return Array.from({ length: 21 }, (_, at) => at + 3).filter((at) => !kept(Math.floor(at / 3), at % 3));
}

const BOX: Geometry = {
  name: 'box',
  shaders: [box],
  words: 1,
  flops: [0, 6],
  zeros: entriesBut((term, axis) => term === 1 << axis),
  encode: (map) => [1 / map[3], 1 / map[7], 1 / map[14], map[3] * map[7] * map[14]],
};

const UPRIGHT: Geometry = {
  name: 'upright',
  shaders: [upright],
  words: 3,
  flops: [10, 14],
  zeros: entriesBut((term, axis) => axis === 2 || term === 1 << axis),
  encode: (map) => [
    map[14],
    map[17],
    map[20],
    map[23],
    map[5],
    map[8],
    map[11],
    map[3] * map[7],
    1 / map[3],
    1 / map[7],
    0,
    0,
  ],
};

export const TRILINEAR: Geometry = {
  name: 'trilinear',
  shaders: [cofactors, trilinear],
  words: 6,
  flops: [52, 33],
  zeros: [],
  encode: (map) => [...map.subarray(3, TRILINEAR_LENGTH), 0, 0, 0],
};

export const TRIQUADRATIC: Geometry = {
  name: 'triquadratic',
  shaders: [cofactors, triquadratic],
  words: 27,
  flops: [160, 33],
  zeros: [],
  encode(map) {
    const terms = map.slice(BULGE);
    for (let at = 0; at < TRILINEAR_LENGTH; at++) terms[bulgeEntry(at)] += map[at];
    return Array.from({ length: 108 }, (_, at) => (at % 4 === 3 ? 0 : terms[at - (at >> 2)]));
  },
};

/** From the cheapest to the most general; each includes those before it. */
export const GEOMETRIES: readonly Geometry[] = [BOX, UPRIGHT, TRILINEAR, TRIQUADRATIC];

/** Far below what f32 can tell, and above the rounding of float64 corners. */
const NEGLIGIBLE = 1e-10;

/** The index of the cheapest geometry that describes a map. */
export function simplestGeometry(map: Float64Array): number {
  const edge = (at: number): number => Math.abs(map[at]) + Math.abs(map[at + 1]) + Math.abs(map[at + 2]);
  const tolerance = NEGLIGIBLE * Math.min(edge(3), edge(6), edge(12));
  const isCurved = map[TRILINEAR_LENGTH] && map.subarray(BULGE).some((entry) => Math.abs(entry) > tolerance);
  if (isCurved) return GEOMETRIES.indexOf(TRIQUADRATIC);
  return GEOMETRIES.findIndex(({ zeros }) => zeros.every((at) => Math.abs(map[at]) <= tolerance));
}
