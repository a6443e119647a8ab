import type { Mesh } from '../mesh/mesh.ts';

/** A mesh as other programs list one: nodes, and 8 or 27 of them an element, in our order. */
export interface ListedNodes {
  /** x, y and z, from the mesh's origin. */
  readonly points: Float64Array;
  readonly nodes: Int32Array;
  readonly perElement: 8 | 27;
}

/** Only the nodes that the elements use. Those that curved elements share are told by lying within 0.1 mm. */
export function listedNodes({ vertices, corners, curves }: Mesh, elements: Uint32Array): ListedNodes {
  const perElement = curves ? 27 : 8;
  const [numbers, points] = [new Map<number | string, number>(), [] as number[]];
  const nodes = new Int32Array(perElement * elements.length).map((_, slot) => {
    const node = perElement * elements[Math.floor(slot / perElement)] + (slot % perElement);
    const first = 3 * (curves ? node : corners[node]);
    const point = (curves ?? vertices).subarray(first, first + 3);
    const key = curves ? point.map((value) => Math.round(1e4 * value + 0.137)).join() : first;
    if (!numbers.has(key)) numbers.set(key, points.push(...point) / 3 - 1);
    return numbers.get(key) ?? 0;
  });
  return { points: Float64Array.from(points), nodes, perElement };
}
