import { FLIP_FIRST, FLIP_SECOND, PLACES, SWAP_AXES, type Topology } from './topology.ts';

/** How the nodes of an element, numbered `i + size * (j + size * k)`, fall on its entities. */
export interface NodeMap {
  readonly nodeCount: number;
  /** The number of points on an entity of each dimension. */
  readonly entitySizes: readonly number[];
  readonly places: Uint8Array;
  /** `offsets[orientation * nodeCount + node]` counts from the entity's first point. */
  readonly offsets: Uint8Array;
  /** The other way round: at `orientation * nodeCount`, each place's nodes in the order of its entity's points. */
  readonly nodesByPlace: Uint16Array;
  readonly placeStarts: Uint16Array;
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
  const placeStarts = new Uint16Array(PLACES + 1).map((_, place) => places.filter((own) => own < place).length);
  const nodesByPlace = new Uint16Array(offsets.length);
  offsets.forEach((offset, at) => {
    const node = at % nodeCount;
    nodesByPlace[at - node + placeStarts[places[node]] + offset] = node;
  });
  return { nodeCount, entitySizes: [1, inner, inner ** 2, inner ** 3], places, offsets, nodesByPlace, placeStarts };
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

/** The point at each node of the partition's `element`. */
export function elementPoints(
  { topology: { entities, orientations }, nodeMap, firstPoint }: Numbering,
  element: number,
  points: Uint32Array = new Uint32Array(nodeMap.nodeCount),
): Uint32Array {
  const { nodeCount, nodesByPlace, placeStarts } = nodeMap;
  for (let place = 0; place < PLACES; place++) {
    const table = orientations[PLACES * element + place] * nodeCount;
    let point = firstPoint[entities[PLACES * element + place]] | 0;
    for (let at = table + placeStarts[place], end = table + placeStarts[place + 1]; at < end; at++)
      points[nodesByPlace[at]] = point++;
  }
  return points;
}

/** Adds the product of two values at each of an element's nodes to its point's total. */
export function addProducts(
  { topology: { entities, orientations }, nodeMap, firstPoint }: Numbering,
  element: number,
  one: Float64Array,
  other: Float64Array,
  totals: Float64Array,
): void {
  const { nodeCount, nodesByPlace, placeStarts } = nodeMap;
  for (let place = 0; place < PLACES; place++) {
    const table = orientations[PLACES * element + place] * nodeCount;
    let point = firstPoint[entities[PLACES * element + place]] | 0;
    for (let at = table + placeStarts[place], end = table + placeStarts[place + 1]; at < end; at++)
      totals[point++] += one[nodesByPlace[at]] * other[nodesByPlace[at]];
  }
}

export function entityPoints({ topology, nodeMap, firstPoint }: Numbering, entity: number): number[] {
  return Array.from({ length: nodeMap.entitySizes[topology.dimensions[entity]] }, (_, at) => firstPoint[entity] + at);
}
