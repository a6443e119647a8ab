import type { HaloSlot } from '../halo.ts';
import type { PatchNumbering } from './patch-numbering.ts';

const MORE = 0x80000000;
const HALO_POINT_WORDS = 8;
const ENTRY_WORDS = 4;
const LAST = ENTRY_WORDS - 1;

/** Where each rim point's partial forces lie, as rim-force.wgsl and halo.wgsl read it. */
export interface RimTables {
  /** Four words a rim point; those not needed are 0, a slot that holds no force. */
  readonly entries: Uint32Array;
  readonly lists: Uint32Array;
  readonly haloPoints: Uint32Array;
  readonly slotCount: number;
  /** How many partial forces the rim adds up. */
  readonly terms: number;
}

/** After the patches' slots comes one for the total of each point on a cut. */
export function buildRimTables(numbering: PatchNumbering, halo: readonly HaloSlot[]): RimTables {
  const { topology, nodeMap, firstPoint, firstRimPoint, patchCounts } = numbering;
  const sizeOf = (entity: number): number => nodeMap.entitySizes[topology.dimensions[entity]];
  const entries = new Uint32Array(ENTRY_WORDS * (numbering.endOfRim - firstRimPoint));
  const lists = new Uint32Array(numbering.slotCount);
  const seen = new Uint8Array(topology.entityCount);
  let [listEnd, terms] = [0, 0];

  numbering.patches.forEach(({ entities, ownEntities, firstSlot }) => {
    for (let at = ownEntities, slot = firstSlot; at < entities.length; at++) {
      const entity = entities[at];
      if (firstPoint[entity] < firstRimPoint) {
        slot += sizeOf(entity);
        continue;
      }
      const patches = patchCounts[entity];
      const turn = seen[entity]++;
      terms += sizeOf(entity);
      const first = ENTRY_WORDS * (firstPoint[entity] - firstRimPoint);
      for (let entry = first, end = first + ENTRY_WORDS * sizeOf(entity); entry < end; entry += ENTRY_WORDS, slot++) {
        if (turn < LAST || patches === ENTRY_WORDS) {
          entries[entry + turn] = slot;
          continue;
        }
        if (turn === LAST) {
          entries[entry + LAST] = MORE | listEnd;
          listEnd += patches - LAST;
        }
        lists[(entries[entry + LAST] & ~MORE) + turn - LAST] = turn < patches - 1 ? MORE | slot : slot;
      }
    }
  });

  let slot = numbering.slotCount;
  const haloPoints = new Uint32Array(HALO_POINT_WORDS * halo.length);
  halo.forEach((copy, index) => {
    const entry = ENTRY_WORDS * (copy.point - firstRimPoint);
    haloPoints.set(
      [...entries.subarray(entry, entry + ENTRY_WORDS), slot, copy.slot, copy.firstSlot, copy.copies],
      HALO_POINT_WORDS * index,
    );
    entries.set([slot++, 0, 0, 0], entry);
  });
  return { entries, lists: lists.subarray(0, listEnd), haloPoints, slotCount: slot, terms };
}
