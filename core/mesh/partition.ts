import { elementCount, isFluidElement, type Mesh } from './mesh.ts';
import { buildTopology, placeCoordinates, PLACES, type Topology } from './topology.ts';

/** Entity flags. */
export const ABSORBING = 1;
export const SHARED = 2;

/** A part of the mesh, all fluid or all solid, with its own entities. Those on a cut exist once in each partition that touches them. */
export interface Partition {
  /** Mesh elements, ascending. The topology counts them by their position here. */
  readonly elements: Uint32Array;
  readonly fluid: boolean;
  readonly topology: Topology;
  readonly flags: Uint8Array;
}

/** The copies of one entity on a cut, in order of partition. */
export type SharedEntity = readonly { readonly partition: number; readonly entity: number }[];

export interface PartitionedMesh {
  readonly partitions: readonly Partition[];
  readonly shared: readonly SharedEntity[];
}

/** Cuts the solid into `count` partitions, and the fluid likewise. */
export function partitionMesh(mesh: Mesh, count: number): PartitionedMesh {
  const all = new Uint32Array(elementCount(mesh)).map((_, element) => element);
  const partitions = [false, true].flatMap((fluid) => {
    const phase = all.filter((element) => isFluidElement(mesh, element) === fluid);
    return (phase.length > 0 ? bisect(mesh, phase, Math.min(count, phase.length)) : []).map((elements) => {
      const topology = buildTopology(mesh, elements);
      return { elements, fluid, topology, flags: absorbingFlags(mesh, elements, topology) };
    });
  });
  const shared = count > 1 ? findShared(mesh, partitions) : [];
  for (const copies of shared) {
    const flags = copies.reduce((union, copy) => union | partitions[copy.partition].flags[copy.entity], SHARED);
    for (const { partition, entity } of copies) partitions[partition].flags[entity] = flags;
  }
  return { partitions, shared };
}

/** The partition that holds a mesh element, and the element's position in it. */
export function findElement(partitions: readonly Partition[], element: number): { partition: number; index: number } {
  for (const [partition, { elements }] of partitions.entries()) {
    let [low, high] = [0, elements.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (elements[middle] < element) low = middle + 1;
      else high = middle;
    }
    if (elements[low] === element) return { partition, index: low };
  }
  throw new RangeError(`No partition holds element ${element}.`);
}

/** Recursive coordinate bisection into sets whose sizes differ by one at most. */
function bisect(mesh: Mesh, elements: Uint32Array, count: number): Uint32Array[] {
  if (count === 1) return [elements];
  const { vertices, corners } = mesh;
  const [{ positions, sorted }] = [0, 1, 2]
    .map((axis) => {
      const positions = new Float64Array(elements).map(
        (element) => vertices[3 * corners[8 * element] + axis] + vertices[3 * corners[8 * element + 7] + axis],
      );
      const sorted = positions.toSorted();
      return { positions, sorted, extent: sorted[sorted.length - 1] - sorted[0] };
    })
    .sort((a, b) => b.extent - a.extent);
  const lowCount = count >> 1;
  const lowSize = Math.round((elements.length * lowCount) / count);
  const cut = sorted[lowSize];
  let tiesLeft = lowSize - sorted.indexOf(cut);
  const isLow = new Uint8Array(elements.length).map((_, index) =>
    Number(positions[index] < cut || (positions[index] === cut && tiesLeft-- > 0)),
  );
  const side = (low: number): Uint32Array => elements.filter((_, index) => isLow[index] === low);
  return [...bisect(mesh, side(1), lowCount), ...bisect(mesh, side(0), count - lowCount)];
}

/** For each place, a bit for every face that it lies on. */
const FACES_AT_PLACE = Array.from({ length: PLACES }, (_, place) =>
  placeCoordinates(place).reduce((faces, at, axis) => (at === 1 ? faces : faces | (1 << (2 * axis + at / 2))), 0),
);

function absorbingFlags(mesh: Mesh, elements: Uint32Array, topology: Topology): Uint8Array {
  const flags = new Uint8Array(topology.entityCount);
  elements.forEach((element, index) => {
    const faces = mesh.absorbingFaces[element];
    for (let place = 0; faces && place < PLACES; place++) {
      if (faces & FACES_AT_PLACE[place]) flags[topology.entities[PLACES * index + place]] = ABSORBING;
    }
  });
  return flags;
}

function findShared(mesh: Mesh, partitions: readonly Partition[]): SharedEntity[] {
  const vertexCount = mesh.vertices.length / 3;
  const holders = new Uint16Array(vertexCount);
  for (const { topology } of partitions) {
    topology.dimensions.forEach((dimension, entity) => {
      if (dimension === 0) holders[topology.leastVertex[entity]]++;
    });
  }
  const copiesByName = new Map<number, SharedEntity>();
  partitions.forEach(({ topology, fluid }, partition) => {
    topology.dimensions.forEach((dimension, entity) => {
      const least = topology.leastVertex[entity];
      const opposite = topology.oppositeVertex[entity];
      if (dimension === 3 || holders[least] < 2 || holders[opposite] < 2) return;
      const name = 2 * (least * vertexCount + opposite) + Number(fluid);
      copiesByName.set(name, [...(copiesByName.get(name) ?? []), { partition, entity }]);
    });
  });
  return [...copiesByName.values()].filter((copies) => copies.length > 1);
}
