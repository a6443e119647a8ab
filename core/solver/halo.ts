import { entityPoints, type Numbering } from '../mesh/numbering.ts';
import type { SharedEntity } from '../mesh/partition.ts';

/** A point of a partition's numbering. */
export interface PartPoint {
  readonly partition: number;
  readonly point: number;
}

/**
 * One copy of a point on a cut. The copies of a point have consecutive slots in the halo: each writes its own share to
 * its slot and then adds up all of them in the same order, so that they stay equal to the last bit.
 */
export interface HaloSlot extends PartPoint {
  readonly slot: number;
  readonly firstSlot: number;
  readonly copies: number;
}

export function buildHalo(shared: readonly SharedEntity[], numberings: readonly Numbering[]): HaloSlot[] {
  const halo: HaloSlot[] = [];
  for (const copies of shared) {
    const points = copies.map(({ partition, entity }) => entityPoints(numberings[partition], entity));
    for (let offset = 0; offset < points[0].length; offset++) {
      const firstSlot = halo.length;
      copies.forEach(({ partition }, copy) => {
        halo.push({ partition, point: points[copy][offset], slot: halo.length, firstSlot, copies: copies.length });
      });
    }
  }
  return halo;
}

/** Finds all the copies of a point, which off a cut is that point alone. */
export function copyFinder(halo: readonly HaloSlot[]): (place: PartPoint) => readonly PartPoint[] {
  const slots: Map<number, HaloSlot>[] = [];
  for (const slot of halo) (slots[slot.partition] ??= new Map()).set(slot.point, slot);
  return (place) => {
    const cut = slots[place.partition]?.get(place.point);
    return cut ? halo.slice(cut.firstSlot, cut.firstSlot + cut.copies) : [place];
  };
}

/** Gives every copy the sum over its point's copies. `rowOf` finds a copy's `width` values, if it has any. */
export function sumOverCopies(
  halo: readonly HaloSlot[],
  values: readonly Float64Array[],
  width: number,
  rowOf: (copy: HaloSlot) => number | undefined = (copy) => copy.point,
): void {
  for (let first = 0; first < halo.length; first += halo[first].copies) {
    const copies = halo.slice(first, first + halo[first].copies);
    const rows = copies.map(rowOf).filter((row) => row !== undefined);
    for (let column = 0; rows.length > 0 && column < width; column++) {
      const sum = copies.reduce((total, copy, at) => total + values[copy.partition][width * rows[at] + column], 0);
      copies.forEach((copy, at) => (values[copy.partition][width * rows[at] + column] = sum));
    }
  }
}
