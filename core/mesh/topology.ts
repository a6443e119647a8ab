import { joinedCorners, type Mesh } from './mesh.ts';

/**
 * An element has 27 entities: 8 vertices, 12 edges, 6 faces and its interior. Place `a + 3b + 9c` holds the one that is
 * at the low end (0), between the ends (1) or at the high end (2) of each reference axis.
 */
export const PLACES = 27;
export const CORNER_PLACES = [0, 2, 6, 8, 18, 20, 24, 26];

/** Orientation bits: how an element's axes run along an edge or face, against that entity's own. */
export const FLIP_FIRST = 1;
export const FLIP_SECOND = 2;
export const SWAP_AXES = 4;

/** Which entities a set of elements share. Elements are counted by their position in that set. */
export interface Topology {
  readonly elementCount: number;
  readonly entityCount: number;
  /** The entity at each place of each element. */
  readonly entities: Uint32Array;
  readonly orientations: Uint8Array;
  /** 0 for a vertex up to 3 for an interior. */
  readonly dimensions: Uint8Array;
  /** An entity's least mesh vertex and the one opposite, which name it in every partition alike. */
  readonly leastVertex: Uint32Array;
  readonly oppositeVertex: Uint32Array;
}

/** Where a place lies along each reference axis: 0, 1 or 2. */
export function placeCoordinates(place: number): [number, number, number] {
  return [place % 3, Math.floor(place / 3) % 3, Math.floor(place / 9)];
}

/** The place of face `2 * axis + side`. */
export function facePlace(face: number): number {
  return 13 + (face & 1 ? 1 : -1) * 3 ** (face >> 1);
}

/** Each place as its first corner and the corner steps along its free axes (0 where it has none). */
const SPANS = Array.from({ length: PLACES }, (_, place) => {
  const coordinates = placeCoordinates(place);
  const steps = [1, 2, 4].filter((_, axis) => coordinates[axis] === 1);
  const corner = coordinates.reduce((sum, at, axis) => sum + (at === 2 ? 1 << axis : 0), 0);
  return { corner, dimension: steps.length, first: steps[0] ?? 0, second: steps[1] ?? 0 };
});

export function buildTopology(mesh: Mesh, elements: Uint32Array): Topology {
  const corners = joinedCorners(mesh);
  const entities = new Uint32Array(PLACES * elements.length);
  const orientations = new Uint8Array(entities.length);
  const dimensions = new Uint8Array(entities.length);
  const leastVertex = new Uint32Array(entities.length);
  const oppositeVertex = new Uint32Array(entities.length);
  // Edges and faces are chained from their least vertex, which beats a hash table several times over.
  const newest = new Int32Array(mesh.vertices.length / 3).fill(-1);
  const older = new Int32Array(entities.length);
  const atVertex = newest.slice();
  const own = new Int32Array(8);
  let entityCount = 0;

  function create(dimension: number, least: number, opposite: number): number {
    dimensions[entityCount] = dimension;
    leastVertex[entityCount] = least;
    oppositeVertex[entityCount] = opposite;
    return entityCount++;
  }

  function between(dimension: number, least: number, opposite: number): number {
    let entity = newest[least];
    while (entity >= 0 && oppositeVertex[entity] !== opposite) entity = older[entity];
    if (entity >= 0) return entity;
    older[entityCount] = newest[least];
    return (newest[least] = create(dimension, least, opposite));
  }

  function addElement(index: number): void {
    for (let corner = 0; corner < 8; corner++) own[corner] = corners[8 * elements[index] + corner];
    for (let place = 0, at = PLACES * index; place < PLACES; place++, at++) {
      const { corner, dimension, first, second } = SPANS[place];
      if (dimension === 0) {
        const vertex = own[corner];
        entities[at] = atVertex[vertex] < 0 ? (atVertex[vertex] = create(0, vertex, vertex)) : atVertex[vertex];
      } else if (dimension === 3) {
        entities[at] = create(3, 0, 0);
      } else {
        let origin = own[corner + first] < own[corner] ? corner + first : corner;
        let swap = 0;
        if (dimension === 2) {
          if (own[corner + second] < own[origin]) origin = corner + second;
          if (own[corner + first + second] < own[origin]) origin = corner + first + second;
          if (own[origin ^ second] < own[origin ^ first]) swap = SWAP_AXES;
        }
        orientations[at] = (origin & first ? FLIP_FIRST : 0) | (origin & second ? FLIP_SECOND : 0) | swap;
        entities[at] = between(dimension, own[origin], own[origin ^ first ^ second]);
      }
    }
  }
  for (let index = 0; index < elements.length; index++) addElement(index);
  return {
    elementCount: elements.length,
    entityCount,
    entities,
    orientations,
    dimensions: dimensions.subarray(0, entityCount),
    leastVertex: leastVertex.subarray(0, entityCount),
    oppositeVertex: oppositeVertex.subarray(0, entityCount),
  };
}

/** The element across each of every element's six faces, or −1. */
export function faceNeighbours({ elementCount, entityCount, entities }: Topology): Int32Array {
  const places = [0, 1, 2, 3, 4, 5].map(facePlace);
  const neighbours = new Int32Array(6 * elementCount).fill(-1);
  const firstSide = new Int32Array(entityCount).fill(-1);
  for (let element = 0; element < elementCount; element++) {
    for (let face = 0; face < 6; face++) {
      const entity = entities[PLACES * element + places[face]];
      const other = firstSide[entity];
      if (other < 0) {
        firstSide[entity] = 6 * element + face;
      } else {
        neighbours[other] = element;
        neighbours[6 * element + face] = Math.floor(other / 6);
      }
    }
  }
  return neighbours;
}
