import type { NodeMap, Numbering } from '../../mesh/numbering.ts';
import { ABSORBING, type Partition } from '../../mesh/partition.ts';
import { PLACES } from '../../mesh/topology.ts';
import { roundUp, wholeBlocks } from './field-layout.ts';

/** A patch's inner points start on a 32-byte sector of memory. */
const SECTOR_POINTS = 8;

export interface Patch {
  /** Positions in the partition. */
  readonly elements: readonly number[];
  /** The entities that it touches: the inner ones and then those on the rim, each in order of point number. */
  readonly entities: Uint32Array;
  readonly innerEntities: number;
  readonly firstPoint: number;
  readonly innerPoints: number;
  readonly points: number;
}

/**
 * Points in the order that the GPU wants them: each patch's inner points together, then the rim. A point is on the rim
 * if a second patch or partition touches it, or if it absorbs; absorbing points come last.
 */
export interface PatchNumbering extends Numbering {
  readonly patches: readonly Patch[];
  readonly firstRimPoint: number;
  readonly firstAbsorbingPoint: number;
  readonly endOfRim: number;
  /** How many patches touch each entity. */
  readonly patchCounts: Uint8Array;
}

export function numberByPatch(partition: Partition, nodeMap: NodeMap, members: readonly number[][]): PatchNumbering {
  const { topology, flags } = partition;
  const sizeOf = (entity: number): number => nodeMap.entitySizes[topology.dimensions[entity]];

  const lastPatch = new Int32Array(topology.entityCount).fill(-1);
  const patchCounts = new Uint8Array(topology.entityCount);
  const elementCounts = new Uint8Array(topology.entityCount);
  const touched = members.map((elements, patch) => {
    const entities: number[] = [];
    for (const element of elements) {
      for (let at = PLACES * element; at < PLACES * (element + 1); at++) {
        const entity = topology.entities[at];
        elementCounts[entity]++;
        if (lastPatch[entity] === patch) continue;
        lastPatch[entity] = patch;
        patchCounts[entity]++;
        entities.push(entity);
      }
    }
    return Uint32Array.from(entities);
  });
  const isInner = (entity: number): boolean => patchCounts[entity] === 1 && flags[entity] === 0;

  const firstPoint = new Uint32Array(topology.entityCount);
  const isNumbered = new Uint8Array(topology.entityCount);
  let next = 0;
  function numberAll(entities: Uint32Array): void {
    for (const entity of entities) {
      firstPoint[entity] = next;
      isNumbered[entity] = 1;
      next += sizeOf(entity);
    }
  }

  const inners = touched.map((entities) => {
    // Points with equally many nodes go together, so that neighbouring threads loop equally long.
    const inner = selectSorted(entities, isInner, (entity) => elementCounts[entity]);
    const first = (next = roundUp(next, SECTOR_POINTS));
    numberAll(inner);
    return { inner, first, count: next - first };
  });

  function numberRim(absorbing: number): void {
    const isDue = (entity: number): boolean => !isNumbered[entity] && (flags[entity] & ABSORBING) === absorbing;
    // Points that the same patches share go together, so that each of those patches reads them in one run.
    const sharers = (entity: number): number => 256 * lastPatch[entity] + patchCounts[entity];
    for (const entities of touched) numberAll(selectSorted(entities, isDue, sharers));
  }
  const firstRimPoint = (next = wholeBlocks(next));
  numberRim(0);
  const firstAbsorbingPoint = next;
  numberRim(ABSORBING);

  const patches = touched.map((entities, patch): Patch => {
    const { inner, first, count } = inners[patch];
    const rim = selectSorted(
      entities,
      (entity) => !isInner(entity),
      (entity) => firstPoint[entity],
    );
    entities.set(inner);
    entities.set(rim, inner.length);
    const points = rim.reduce((sum, entity) => sum + sizeOf(entity), count);
    return {
      elements: members[patch],
      entities,
      innerEntities: inner.length,
      firstPoint: first,
      innerPoints: count,
      points,
    };
  });
  const pointCount = wholeBlocks(next);
  return {
    topology,
    nodeMap,
    firstPoint,
    pointCount,
    patches,
    firstRimPoint,
    firstAbsorbingPoint,
    endOfRim: next,
    patchCounts,
  };
}

const LONGEST_LIST = 4096;
const sortKeys = new Float64Array(LONGEST_LIST);

/** Filters, then sorts stably by a whole-number key. Sorting bare numbers is several times faster than a comparator. */
function selectSorted(
  entities: Uint32Array,
  keep: (entity: number) => boolean,
  keyOf: (entity: number) => number,
): Uint32Array {
  let count = 0;
  for (let at = 0; at < entities.length; at++) {
    if (keep(entities[at])) sortKeys[count++] = LONGEST_LIST * keyOf(entities[at]) + at;
  }
  sortKeys.subarray(0, count).sort();
  const selected = new Uint32Array(count);
  for (let at = 0; at < count; at++)
    selected[at] = entities[sortKeys[at] - LONGEST_LIST * Math.floor(sortKeys[at] / LONGEST_LIST)];
  return selected;
}
