import { median } from 'd3-array';
import type { NodeMap } from '../../mesh/numbering.ts';
import { PLACES, type Topology } from '../../mesh/topology.ts';
import type { PatchVariant } from './variant.ts';

/**
 * A kernel gives every patch as many rounds over its points as its largest needs, and as many checks as its smallest.
 * Odd ones, which are short or have more rounds than most, come of an odd count of elements or a cut, and would slow the rest.
 */
export function findOddPatches(
  { entities, dimensions }: Topology,
  { entitySizes }: NodeMap,
  patches: readonly (readonly number[])[],
  { elements, threads }: PatchVariant,
): boolean[] {
  const lastCounter = new Int32Array(dimensions.length).fill(-1);
  const rounds = patches.map((members, patch) => {
    let points = 0;
    for (const element of members) {
      for (let at = PLACES * element; at < PLACES * (element + 1); at++) {
        const entity = entities[at];
        if (lastCounter[entity] !== patch) points += entitySizes[dimensions[entity]];
        lastCounter[entity] = patch;
      }
    }
    return Math.ceil(points / threads);
  });
  const usual = median(rounds) ?? 0;
  return patches.map((members, patch) => members.length < elements || rounds[patch] > usual);
}
