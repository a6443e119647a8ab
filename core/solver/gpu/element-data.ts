import { elementMap, MAP_LENGTH } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { lameConstants } from '../../model/material.ts';
import type { Geometry } from './geometries.ts';
import type { Units } from './units.ts';

const MEDIUM_WORDS = 1;
const map = new Float64Array(MAP_LENGTH);

/** An element's geometry as its shader reads it, in device units. */
export function encodeGeometry(mesh: Mesh, element: number, geometry: Geometry, units: Units): number[] {
  elementMap(mesh, element, map);
  for (let at = 0; at < MAP_LENGTH; at++) map[at] /= units.length;
  return geometry.encode(map);
}

/** `element_data` of element.wgsl for patches of mesh elements. A short patch is padded with copies of its last. */
export function buildElementData(
  mesh: Mesh,
  patches: readonly (readonly number[])[],
  capacity: number,
  geometry: Geometry,
  units: Units,
): Float32Array {
  const stride = 4 * (geometry.words + MEDIUM_WORDS);
  const data = new Float32Array(patches.length * capacity * stride);
  patches.forEach((elements, patch) => {
    for (let seat = 0; seat < capacity; seat++) {
      const element = elements[Math.min(seat, elements.length - 1)];
      const at = (patch * capacity + seat) * stride;
      const { lambda, mu } = lameConstants(mesh.materials[mesh.materialOf[element]]);
      data.set(encodeGeometry(mesh, element, geometry, units), at);
      data.set([lambda / units.modulus, mu / units.modulus], at + 4 * geometry.words);
    }
  });
  return data;
}
