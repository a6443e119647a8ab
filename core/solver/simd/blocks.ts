import type { Mesh } from '../../mesh/mesh.ts';
import type { NodeMap, Numbering } from '../../mesh/numbering.ts';
import { type Partition, splitAtSeam } from '../../mesh/partition.ts';
import { elementCentre } from '../../mesh/selection.ts';
import { CORNER_PLACES, PLACES } from '../../mesh/topology.ts';

/** Neighbouring elements that one thread takes at a time. */
export interface Block {
  /** By their positions in the partition. */
  readonly elements: Uint32Array;
  /** The points that it is the first to meet, which are consecutive, and which it steps. */
  readonly points: readonly [first: number, end: number];
  /** The other blocks that share a point with it. */
  readonly neighbours: readonly number[];
  /** Whether its elements have points in common with other ranks. Such blocks come first. */
  readonly atSeam: boolean;
}

export const LANES = 4;
/** A block's points fit a core's cache. A small mesh has smaller blocks, so that there are enough to share out. */
const [LEAST_ELEMENTS, MOST_ELEMENTS, WANTED_BLOCKS] = [16, 96, 200];

/** Halves along the longest side, into whole groups. */
function* bisect(elements: Uint32Array, centres: Float64Array, most: number): Generator<Uint32Array, void, void> {
  if (elements.length <= most) return yield elements;
  const spans = [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const element of elements)
      [low, high] = [Math.min(low, centres[3 * element + axis]), Math.max(high, centres[3 * element + axis])];
    return high - low;
  });
  const axis = spans.indexOf(Math.max(...spans));
  elements.sort((a, b) => centres[3 * a + axis] - centres[3 * b + axis] || a - b);
  const middle = LANES * Math.round(elements.length / (2 * LANES));
  yield* bisect(elements.subarray(0, middle), centres, most);
  yield* bisect(elements.subarray(middle), centres, most);
}

/** Cuts a partition into blocks, and numbers its points block by block. */
export function blocksOf(
  mesh: Mesh,
  partition: Partition,
  nodeMap: NodeMap,
): { blocks: Block[]; numbering: Numbering } {
  const { elements, topology } = partition;
  const centres = new Float64Array(3 * elements.length);
  elements.forEach((element, index) => centres.set(elementCentre(mesh, element), 3 * index));
  const most = Math.min(Math.max(elements.length / WANTED_BLOCKS, LEAST_ELEMENTS), MOST_ELEMENTS);
  const { atSeam, interior } = splitAtSeam(partition);
  const [outer, inner] = [atSeam, interior].map((all) =>
    all.length > 0 ? Array.from(bisect(all, centres, most), (some) => some.sort()) : [],
  );
  const members = [...outer, ...inner];
  const [firstPoint, isNumbered] = [new Uint32Array(topology.entityCount), new Uint8Array(topology.entityCount)];
  const [atVertex, neighbours] = [new Map<number, number[]>(), members.map(() => new Set<number>())];
  let pointCount = 0;
  const ranges = members.map((some, block): Block['points'] => {
    const first = pointCount;
    for (const element of some) {
      const entities = topology.entities.subarray(PLACES * element, PLACES * (element + 1));
      for (const entity of entities) {
        if (isNumbered[entity]) continue;
        isNumbered[entity] = 1;
        firstPoint[entity] = pointCount;
        pointCount += nodeMap.entitySizes[topology.dimensions[entity]];
      }
      for (const place of CORNER_PLACES) {
        const others = atVertex.get(entities[place]) ?? [];
        if (others.at(-1) === block) continue;
        for (const other of others) {
          neighbours[block].add(other);
          neighbours[other].add(block);
        }
        atVertex.set(entities[place], [...others, block]);
      }
    }
    return [first, pointCount];
  });
  return {
    blocks: members.map((some, block) => ({
      elements: some,
      points: ranges[block],
      neighbours: [...neighbours[block]],
      atSeam: block < outer.length,
    })),
    numbering: { topology, nodeMap, firstPoint, pointCount },
  };
}
