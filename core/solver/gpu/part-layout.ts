import { group } from 'd3-array';
import type { NodeMap } from '../../mesh/numbering.ts';
import type { Partition } from '../../mesh/partition.ts';
import { formPatches } from '../../mesh/patches.ts';
import type { WaveProblem } from '../executor.ts';
import { mediaOf } from '../media.ts';
import { damperBytes, kindFor, memoryBytes, needsOf, pairsOf, type PatchKind } from './patch-kind.ts';
import { numberByPatch, type Patch, type PatchNumbering } from './patch-numbering.ts';
import type { PatchVariant } from './variant.ts';

/** Patches that one dispatch steps, so that none pays for what only others need. */
export interface PatchGroup {
  readonly kind: PatchKind;
  readonly patches: readonly Patch[];
  /** The most points in one patch. */
  readonly mostPoints: number;
  readonly firstSlot: number;
}

export interface PartLayout {
  readonly numbering: PatchNumbering;
  readonly groups: readonly PatchGroup[];
}

/** Patches by kind. The kinds too rare to be worth a kernel and a dispatch share one that serves them all. */
function sortPatches(
  { mesh, basis }: WaveProblem,
  { elements, topology }: Partition,
  variant: PatchVariant,
): { kind: PatchKind; members: number[][] }[] {
  const media = mediaOf(mesh, basis);
  const byNeeds = group(formPatches(topology, variant.elements), (members) =>
    members.reduce((needs, index) => needs | needsOf(mesh, elements[index], media[elements[index]]), 0),
  );
  const isRare = ([, members]: [number, number[][]]): boolean => members.length < variant.leastGroup;
  const pooled = [...byNeeds].filter(isRare).reduce((union, [needs]) => union | needs, 0);
  const merged = group(byNeeds, (entry) => (isRare(entry) ? pooled : entry[0]));
  return Array.from(merged, ([needs, entries]) => ({
    kind: kindFor(mesh, needs),
    members: entries.flatMap(([, members]) => members),
  }));
}

export function layOutPart(
  problem: WaveProblem,
  partition: Partition,
  nodeMap: NodeMap,
  variant: PatchVariant,
): PartLayout {
  const sorted = sortPatches(problem, partition, variant);
  const numbering = numberByPatch(
    partition,
    nodeMap,
    sorted.flatMap(({ members }) => members),
  );
  const groups: PatchGroup[] = [];
  let [firstPatch, slotCount] = [0, 0];
  for (const { kind, members } of sorted) {
    const coefficientBytes = kind.nodal ? 8 * pairsOf(kind) * nodeMap.nodeCount : 0;
    const elementBytes = Math.max(
      memoryBytes(kind, nodeMap.nodeCount),
      coefficientBytes,
      damperBytes(kind, nodeMap.nodeCount),
      16 * kind.geometry.words + 192,
    );
    const fitting = Math.floor(variant.largestBuffer / (variant.elements * elementBytes));
    const size = Math.ceil(members.length / Math.ceil(members.length / fitting));
    for (let left = members.length; left > 0; left -= size) {
      const patches = numbering.patches.slice(firstPatch, (firstPatch += Math.min(size, left)));
      const mostPoints = patches.reduce((most, { points }) => Math.max(most, points), 0);
      groups.push({ kind, patches, firstSlot: slotCount, mostPoints });
      for (const { points, innerPoints } of patches) slotCount += points - innerPoints;
    }
  }
  return { numbering, groups };
}
