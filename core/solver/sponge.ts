import { elementMap, MAP_LENGTH } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { nodePosition } from './element-nodes.ts';
import type { WaveProblem } from './executor.ts';

/** Whether the element with this map is damped. */
export function isInSponge({ sponge, origin }: Mesh, map: Float64Array): boolean {
  return sponge !== undefined && sponge(origin[0] + map[0], origin[1] + map[1], origin[2] + map[2]) > 0;
}

/** G = 1 / (1 + σ dt) at each point of a numbering, if the mesh has a sponge. */
export function spongeRetention(
  { mesh, basis, dt }: WaveProblem,
  elements: Uint32Array,
  numbering: Numbering,
): Float64Array | undefined {
  const { sponge } = mesh;
  if (!sponge) return undefined;
  const retention = new Float64Array(numbering.pointCount).fill(1);
  const map = new Float64Array(MAP_LENGTH);
  elements.forEach((element, index) => {
    if (!isInSponge(mesh, elementMap(mesh, element, map))) return;
    elementPoints(numbering, index).forEach((point, node) => {
      if (retention[point] === 1) retention[point] = 1 / (1 + dt * sponge(...nodePosition(mesh, basis, map, node)));
    });
  });
  return retention;
}
