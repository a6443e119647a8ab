import type { HaloSlot } from '../halo.ts';
import type { PatchNumbering } from './patch-numbering.ts';

const NO_SLOT = 0xffffffff;
const MORE = 0x80000000;
export const HALO_POINT_WORDS = 6;

/** Where each rim point's partial forces lie, as rim-force.wgsl and halo.wgsl read it. */
export interface RimTables {
  /** Two words a rim point. */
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
  const entries = new Uint32Array(2 * (numbering.endOfRim - firstRimPoint)).fill(NO_SLOT);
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
      const first = 2 * (firstPoint[entity] - firstRimPoint);
      for (let entry = first, end = first + 2 * sizeOf(entity); entry < end; entry += 2, slot++) {
        if (turn === 0 || patches === 2) {
          entries[entry + turn] = slot;
          continue;
        }
        if (turn === 1) {
          entries[entry + 1] = MORE | listEnd;
          listEnd += patches - 1;
        }
        lists[(entries[entry + 1] & ~MORE) + turn - 1] = turn < patches - 1 ? MORE | slot : slot;
      }
    }
  });

  let slot = numbering.slotCount;
  const haloPoints = new Uint32Array(HALO_POINT_WORDS * halo.length);
  halo.forEach((copy, index) => {
    const entry = 2 * (copy.point - firstRimPoint);
    haloPoints.set(
      [entries[entry], entries[entry + 1], slot, copy.slot, copy.firstSlot, copy.copies],
      HALO_POINT_WORDS * index,
    );
    entries.set([slot++, NO_SLOT], entry);
  });
  return { entries, lists: lists.subarray(0, listEnd), haloPoints, slotCount: slot, terms };
}
