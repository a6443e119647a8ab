import { isFluidElement, type Mesh } from './mesh.ts';
import { elementsWhere } from './selection.ts';
import { buildTopology, CORNER_PLACES, placeCoordinates, PLACES, type Topology } from './topology.ts';

/** Entity flags. */
export const ABSORBING = 1;
export const SHARED = 2;
/** Another rank has it too. */
export const REMOTE = 4;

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

/** An entity that other ranks have too, by the vertices that name it in a topology. */
export interface RemoteEntity {
  readonly fluid: boolean;
  readonly least: number;
  readonly opposite: number;
  /** Whether a face of any rank makes it absorb. */
  readonly absorbs: boolean;
}

/** Cuts the solid into `count` partitions, and the fluid likewise. Any `remote` entities lead the shared ones, in their order. */
export function partitionMesh(mesh: Mesh, count: number, remote: readonly RemoteEntity[] = []): PartitionedMesh {
  const partitions = [false, true].flatMap((fluid) => {
    const phase = elementsWhere(mesh, (element) => isFluidElement(mesh, element) === fluid);
    const sets = phase.length > 0 ? bisect(mesh, phase, Math.min(count, phase.length)) : [];
    return sets.map((elements) => partitionOf(mesh, elements, fluid));
  });
  const shared = count > 1 || remote.length > 0 ? findShared(mesh, partitions, remote) : [];
  shared.forEach((copies, at) => {
    const given = at < remote.length ? REMOTE | (remote[at].absorbs ? ABSORBING : 0) : 0;
    const flags = copies.reduce((union, copy) => union | partitions[copy.partition].flags[copy.entity], SHARED | given);
    for (const { partition, entity } of copies) partitions[partition].flags[entity] = flags;
  });
  return { partitions, shared };
}

export function partitionOf(mesh: Mesh, elements: Uint32Array, fluid: boolean): Partition {
  const topology = buildTopology(mesh, elements);
  return { elements, fluid, topology, flags: absorbingFlags(mesh, elements, topology) };
}

/** Whether the element at this position has a point in common with another rank. */
export function isAtSeam({ topology, flags }: Partition, index: number): boolean {
  return CORNER_PLACES.some((place) => flags[topology.entities[PLACES * index + place]] & REMOTE);
}

/** The positions of the elements that have, and of the rest. */
export function splitAtSeam(partition: Partition): Record<'atSeam' | 'interior', Uint32Array> {
  const [atSeam, interior]: number[][] = [[], []];
  partition.elements.forEach((_, index) => (isAtSeam(partition, index) ? atSeam : interior).push(index));
  return { atSeam: new Uint32Array(atSeam), interior: new Uint32Array(interior) };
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

function findShared(mesh: Mesh, partitions: readonly Partition[], remote: readonly RemoteEntity[]): SharedEntity[] {
  const vertexCount = mesh.vertices.length / 3;
  const holders = new Uint16Array(vertexCount);
  for (const { topology } of partitions) {
    topology.dimensions.forEach((dimension, entity) => {
      if (dimension === 0) holders[topology.leastVertex[entity]]++;
    });
  }
  const nameOf = (least: number, opposite: number, fluid: boolean): number =>
    2 * (least * vertexCount + opposite) + Number(fluid);
  const copiesByName = new Map<number, SharedEntity>();
  for (const { least, opposite, fluid } of remote) {
    holders[least] = holders[opposite] = 2;
    copiesByName.set(nameOf(least, opposite, fluid), []);
  }
  partitions.forEach(({ topology, fluid }, partition) => {
    topology.dimensions.forEach((dimension, entity) => {
      const least = topology.leastVertex[entity];
      const opposite = topology.oppositeVertex[entity];
      if (dimension === 3 || holders[least] < 2 || holders[opposite] < 2) return;
      const name = nameOf(least, opposite, fluid);
      copiesByName.set(name, [...(copiesByName.get(name) ?? []), { partition, entity }]);
    });
  });
  return [...copiesByName.values()].filter((copies, at) => at < remote.length || copies.length > 1);
}
