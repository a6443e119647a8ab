import box from '../../../shaders/geometry/box.wgsl?raw';
import cofactors from '../../../shaders/geometry/cofactors.wgsl?raw';
import triquadratic from '../../../shaders/geometry/triquadratic.wgsl?raw';
import trilinear from '../../../shaders/geometry/trilinear.wgsl?raw';
import upright from '../../../shaders/geometry/upright.wgsl?raw';
import { BULGE, bulgeEntry, isUpright, TRILINEAR_LENGTH } from '../../mesh/element-map.ts';

/** A family of element shapes, with the shader that knows its metric. Maps are as `elementMap` gives them. */
export interface Geometry {
  readonly name: string;
  readonly shaders: readonly string[];
  /** Words of four floats, as the shader's GEOMETRY_WORDS. */
  readonly words: number;
  /** At a node: for the metric, and for taking one component's gradient and flux through it. */
  readonly flops: readonly [metric: number, component: number];
  readonly encode: (map: Float64Array) => number[];
}

const BOX: Geometry = {
  name: 'box',
  shaders: [box],
  words: 1,
  flops: [0, 6],
  encode: (map) => [1 / map[3], 1 / map[7], 1 / map[14], map[3] * map[7] * map[14]],
};

const UPRIGHT: Geometry = {
  name: 'upright',
  shaders: [upright],
  words: 3,
  flops: [10, 14],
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
  encode: (map) => [...map.subarray(3, TRILINEAR_LENGTH), 0, 0, 0],
};

export const TRIQUADRATIC: Geometry = {
  name: 'triquadratic',
  shaders: [cofactors, triquadratic],
  words: 27,
  flops: [160, 33],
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

function sizeOfTerm(map: Float64Array, at: number): number {
  return Math.abs(map[at]) + Math.abs(map[at + 1]) + Math.abs(map[at + 2]);
}

/** The index of the cheapest geometry that describes a map. */
export function simplestGeometry(map: Float64Array): number {
  const tolerance = NEGLIGIBLE * Math.min(sizeOfTerm(map, 3), sizeOfTerm(map, 6), sizeOfTerm(map, 12));
  if (map[TRILINEAR_LENGTH] && isBulging(map, tolerance)) return GEOMETRIES.indexOf(TRIQUADRATIC);
  if (!isUpright(map, tolerance)) return GEOMETRIES.indexOf(TRILINEAR);
  let slope = Math.max(Math.abs(map[5]), Math.abs(map[8]), Math.abs(map[11]));
  for (let at = 17; at < TRILINEAR_LENGTH; at += 3) slope = Math.max(slope, Math.abs(map[at]));
  return GEOMETRIES.indexOf(slope <= tolerance ? BOX : UPRIGHT);
}

function isBulging(map: Float64Array, tolerance: number): boolean {
  return map.subarray(BULGE).some((entry) => Math.abs(entry) > tolerance);
}
