import type { NodeMap, Numbering } from '../../mesh/numbering.ts';
import { ABSORBING, type Partition } from '../../mesh/partition.ts';
import { PLACES, type Topology } from '../../mesh/topology.ts';
import { roundUp } from './field-layout.ts';

/** A patch's own points, and its slots, start on a 32-byte sector of memory. */
const SECTOR_POINTS = 8;

/** Some elements, by their positions in the partition, and the dispatch that steps them. */
export interface PatchMembers {
  readonly elements: readonly number[];
  readonly dispatch: number;
}

/** A patch's entities and points come in three lots: inner, handed to it, and left to others. The first two are its own. */
export interface Patch {
  readonly elements: readonly number[];
  /** In order of point number within each lot. */
  readonly entities: Uint32Array;
  readonly innerEntities: number;
  readonly ownEntities: number;
  readonly firstPoint: number;
  readonly innerPoints: number;
  readonly ownPoints: number;
  readonly points: number;
  /** Where it leaves its forces on the points that are not its own. */
  readonly firstSlot: number;
}

/**
 * Points in the order that the GPU wants them: each patch's own points together, then the rim. A point between just two
 * patches of different dispatches is handed to the later. It is on the rim if patches share it in any other way, if a
 * second partition has it, or if it absorbs; absorbing points come last.
 */
export interface PatchNumbering extends Numbering {
  readonly patches: readonly Patch[];
  readonly firstRimPoint: number;
  readonly firstAbsorbingPoint: number;
  readonly endOfRim: number;
  readonly slotCount: number;
  /** How many patches touch each entity. */
  readonly patchCounts: Uint8Array;
  /** For an entity that is handed over, the first of the earlier patch's slots. */
  readonly handedSlots: Uint32Array;
}

/** Each meeting of a patch with an entity, patch by patch, and chained by entity from the last to the first. */
interface Touches {
  readonly starts: Uint32Array;
  readonly entities: Uint32Array;
  readonly patches: Uint32Array;
  readonly earlier: Int32Array;
  readonly last: Int32Array;
  readonly patchCounts: Uint8Array;
  readonly elementCounts: Uint8Array;
}

function findTouches({ entities: atPlaces, entityCount }: Topology, members: readonly PatchMembers[]): Touches {
  const starts = new Uint32Array(members.length + 1);
  const entities = new Uint32Array(atPlaces.length);
  const patches = new Uint32Array(atPlaces.length);
  const earlier = new Int32Array(atPlaces.length);
  const last = new Int32Array(entityCount).fill(-1);
  const patchCounts = new Uint8Array(entityCount);
  const elementCounts = new Uint8Array(entityCount);
  members.forEach(({ elements }, patch) => {
    const first = starts[patch];
    let touch = first;
    for (const element of elements) {
      for (let at = PLACES * element; at < PLACES * (element + 1); at++) {
        const entity = atPlaces[at];
        elementCounts[entity]++;
        if (last[entity] >= first) continue;
        entities[touch] = entity;
        patches[touch] = patch;
        earlier[touch] = last[entity];
        last[entity] = touch++;
        patchCounts[entity]++;
      }
    }
    starts[patch + 1] = touch;
  });
  return { starts, entities, patches, earlier, last, patchCounts, elementCounts };
}

const LONGEST_LIST = 512;

/** Fills each patch's list lot by lot. Entities join the last lot as they are numbered, so nothing needs sorting twice. */
class Numberer {
  readonly firstPoint: Uint32Array;
  next: number = 0;
  private readonly touches: Touches;
  private readonly flags: Uint8Array;
  private readonly sizes: Uint8Array;
  private readonly isPlaced: Uint8Array;
  private readonly ordered: Uint32Array;
  private readonly ends: Uint32Array;
  private readonly keys: Float64Array = new Float64Array(LONGEST_LIST);

  constructor({ topology, flags }: Partition, { entitySizes }: NodeMap, touches: Touches) {
    this.touches = touches;
    this.flags = flags;
    this.sizes = topology.dimensions.slice();
    for (let entity = 0; entity < this.sizes.length; entity++) this.sizes[entity] = entitySizes[this.sizes[entity]];
    this.firstPoint = new Uint32Array(topology.entityCount);
    this.isPlaced = new Uint8Array(topology.entityCount);
    this.ordered = new Uint32Array(touches.starts[touches.starts.length - 1]);
    this.ends = touches.starts.slice();
  }

  countOf(patch: number): number {
    return this.ends[patch] - this.touches.starts[patch];
  }

  listOf(patch: number): Uint32Array {
    return this.ordered.subarray(this.touches.starts[patch], this.ends[patch]);
  }

  /** The points of a patch's first so many entities. */
  pointsOf(patch: number, count: number): number {
    const { ordered, sizes } = this;
    let points = 0;
    for (let at = this.touches.starts[patch], end = at + count; at < end; at++) points += sizes[ordered[at]];
    return points;
  }

  /** Points with equally many nodes go together, so that neighbouring threads loop equally long. */
  takeInner(patch: number): void {
    const { starts, entities, patchCounts, elementCounts } = this.touches;
    for (let nodes = 1; nodes <= 3; nodes++) {
      for (let touch = starts[patch]; touch < starts[patch + 1]; touch++) {
        const entity = entities[touch];
        if (patchCounts[entity] === 1 && Math.min(elementCounts[entity], 3) === nodes && this.flags[entity] === 0)
          this.place(entity, patch);
      }
    }
  }

  handOver(patch: number, members: readonly PatchMembers[]): void {
    const { starts, entities, patches, last, patchCounts } = this.touches;
    for (let touch = starts[patch]; touch < starts[patch + 1]; touch++) {
      const entity = entities[touch];
      if (patchCounts[entity] !== 2 || this.flags[entity] !== 0) continue;
      const later = patches[last[entity]];
      if (members[later].dispatch > members[patch].dispatch) this.place(entity, later);
    }
  }

  /** Returns the first point. */
  numberOwn(patch: number, count: number): number {
    const first = (this.next = roundUp(this.next, SECTOR_POINTS));
    const { starts, earlier, last } = this.touches;
    for (let at = starts[patch]; at < starts[patch] + count; at++)
      this.number(this.ordered[at], earlier[last[this.ordered[at]]]);
    return first;
  }

  /** Points that the same patches share go together, so that each of those patches reads them in one run. */
  numberRim(patch: number, absorbing: number): void {
    const { starts, entities, patches, last, patchCounts } = this.touches;
    const { keys } = this;
    let count = 0;
    for (let touch = starts[patch]; touch < starts[patch + 1]; touch++) {
      const entity = entities[touch];
      if (this.isPlaced[entity] || (this.flags[entity] & ABSORBING) !== absorbing) continue;
      keys[count++] = LONGEST_LIST * (256 * patches[last[entity]] + patchCounts[entity]) + touch - starts[patch];
    }
    if (count > 1) keys.subarray(0, count).sort();
    for (let at = 0; at < count; at++) {
      const entity = entities[starts[patch] + (keys[at] & (LONGEST_LIST - 1))];
      this.isPlaced[entity] = 1;
      this.number(entity, last[entity]);
    }
  }

  /** Notes a patch's slots for what it hands over, and returns the end of all its slots. */
  assignSlots(patch: number, ownCount: number, firstSlot: number, handedSlots: Uint32Array): number {
    let slot = firstSlot;
    for (let at = this.touches.starts[patch] + ownCount; at < this.ends[patch]; at++) {
      handedSlots[this.ordered[at]] = slot;
      slot += this.sizes[this.ordered[at]];
    }
    return slot;
  }

  private place(entity: number, patch: number): void {
    this.ordered[this.ends[patch]++] = entity;
    this.isPlaced[entity] = 1;
  }

  /** Also lists the entity with the patch of this touch and of all earlier ones. */
  private number(entity: number, touch: number): void {
    this.firstPoint[entity] = this.next;
    this.next += this.sizes[entity];
    for (let at = touch; at >= 0; at = this.touches.earlier[at])
      this.ordered[this.ends[this.touches.patches[at]]++] = entity;
  }
}

/** `members` are in the order of their dispatches. */
export function numberByPatch(
  partition: Partition,
  nodeMap: NodeMap,
  members: readonly PatchMembers[],
): PatchNumbering {
  const { topology } = partition;
  const touches = findTouches(topology, members);
  const numberer = new Numberer(partition, nodeMap, touches);
  const counts = (): number[] => members.map((_, patch) => numberer.countOf(patch));

  members.forEach((_, patch) => numberer.takeInner(patch));
  const innerCounts = counts();
  members.forEach((_, patch) => numberer.handOver(patch, members));
  const ownCounts = counts();
  const firstPoints = ownCounts.map((count, patch) => numberer.numberOwn(patch, count));

  const firstRimPoint = (numberer.next = roundUp(numberer.next, SECTOR_POINTS));
  members.forEach((_, patch) => numberer.numberRim(patch, 0));
  const firstAbsorbingPoint = numberer.next;
  members.forEach((_, patch) => numberer.numberRim(patch, ABSORBING));

  const handedSlots = new Uint32Array(topology.entityCount);
  // Slot 0 stays empty.
  let slotCount = 1;
  const patches = members.map(({ elements }, patch): Patch => {
    const firstSlot = roundUp(slotCount, SECTOR_POINTS);
    slotCount = numberer.assignSlots(patch, ownCounts[patch], firstSlot, handedSlots);
    const ownPoints = numberer.pointsOf(patch, ownCounts[patch]);
    return {
      elements,
      entities: numberer.listOf(patch),
      innerEntities: innerCounts[patch],
      ownEntities: ownCounts[patch],
      firstPoint: firstPoints[patch],
      innerPoints: numberer.pointsOf(patch, innerCounts[patch]),
      ownPoints,
      points: ownPoints + slotCount - firstSlot,
      firstSlot,
    };
  });
  return {
    topology,
    nodeMap,
    firstPoint: numberer.firstPoint,
    pointCount: numberer.next,
    patches,
    firstRimPoint,
    firstAbsorbingPoint,
    endOfRim: numberer.next,
    slotCount,
    patchCounts: touches.patchCounts,
    handedSlots,
  };
}
