import { FLIP_FIRST, FLIP_SECOND, PLACES, SWAP_AXES, type Topology } from './topology.ts';

/** How the nodes of an element, numbered `i + size * (j + size * k)`, fall on its entities. */
export interface NodeMap {
  readonly nodeCount: number;
  /** The number of points on an entity of each dimension. */
  readonly entitySizes: readonly number[];
  readonly places: Uint8Array;
  /** `offsets[orientation * nodeCount + node]` counts from the entity's first point. */
  readonly offsets: Uint8Array;
}

export function createNodeMap(degree: number): NodeMap {
  const size = degree + 1;
  const inner = degree - 1;
  const nodeCount = size ** 3;
  const places = new Uint8Array(nodeCount);
  const offsets = new Uint8Array(8 * nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    const indices = [node % size, Math.floor(node / size) % size, Math.floor(node / size ** 2)];
    places[node] = indices.reduce((sum, at, axis) => sum + 3 ** axis * (at === 0 ? 0 : at === degree ? 2 : 1), 0);
    const free = indices.filter((at) => at > 0 && at < degree).map((at) => at - 1);
    for (let orientation = 0; orientation < 8; orientation++) {
      const along = free.map((at, axis) => (orientation & [FLIP_FIRST, FLIP_SECOND, 0][axis] ? inner - 1 - at : at));
      if (orientation & SWAP_AXES) along.reverse();
      offsets[orientation * nodeCount + node] = along.reduce((sum, at, axis) => sum + at * inner ** axis, 0);
    }
  }
  return { nodeCount, entitySizes: [1, inner, inner ** 2, inner ** 3], places, offsets };
}

/**
 * Numbers for the points of a partition. An entity's points are consecutive, so 27 numbers stand for an element's 125
 * and no coordinates are compared. Each executor orders the entities to suit its memory, and may leave gaps.
 */
export interface Numbering {
  readonly topology: Topology;
  readonly nodeMap: NodeMap;
  readonly firstPoint: Uint32Array;
  readonly pointCount: number;
}

/** Numbers entities as the elements meet them. */
export function plainNumbering(topology: Topology, nodeMap: NodeMap): Numbering {
  const firstPoint = new Uint32Array(topology.entityCount);
  let pointCount = 0;
  for (let entity = 0; entity < topology.entityCount; entity++) {
    firstPoint[entity] = pointCount;
    pointCount += nodeMap.entitySizes[topology.dimensions[entity]];
  }
  return { topology, nodeMap, firstPoint, pointCount };
}

const placePoints = new Int32Array(PLACES);
const placeOffsets = new Int32Array(PLACES);

/** The point at each node of the partition's `element`. */
export function elementPoints(
  { topology, nodeMap, firstPoint }: Numbering,
  element: number,
  points: Uint32Array = new Uint32Array(nodeMap.nodeCount),
): Uint32Array {
  const { entities, orientations } = topology;
  const { nodeCount, places, offsets } = nodeMap;
  for (let place = 0; place < PLACES; place++) {
    placePoints[place] = firstPoint[entities[PLACES * element + place]];
    placeOffsets[place] = orientations[PLACES * element + place] * nodeCount;
  }
  for (let node = 0; node < nodeCount; node++) {
    const place = places[node];
    points[node] = placePoints[place] + offsets[placeOffsets[place] + node];
  }
  return points;
}

export function entityPoints({ topology, nodeMap, firstPoint }: Numbering, entity: number): number[] {
  return Array.from({ length: nodeMap.entitySizes[topology.dimensions[entity]] }, (_, at) => firstPoint[entity] + at);
}
