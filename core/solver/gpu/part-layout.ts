import { group, range } from 'd3-array';
import type { NodeMap } from '../../mesh/numbering.ts';
import { isAtSeam, type Partition } from '../../mesh/partition.ts';
import { colourPatches, formPatches } from '../../mesh/patches.ts';
import { faceNeighbours } from '../../mesh/topology.ts';
import type { WaveProblem } from '../executor.ts';
import { mediaOf } from '../media.ts';
import { findOddPatches } from './odd-patches.ts';
import { elementBytes, kindFor, needsOf, ODD_SHAPE, type PatchKind } from './patch-kind.ts';
import { numberByPatch, type Patch, type PatchNumbering } from './patch-numbering.ts';
import type { PatchVariant } from './variant.ts';

/** Patches that one dispatch steps, so that none pays for what only others need. */
export interface PatchGroup {
  readonly kind: PatchKind;
  readonly patches: readonly Patch[];
  /** Whether they have points in common with other ranks. Such groups come first. */
  readonly atSeam: boolean;
}

export interface PartLayout {
  readonly numbering: PatchNumbering;
  /** In the order in which they must be dispatched. */
  readonly groups: readonly PatchGroup[];
}

/** A group before its points are numbered. Its patches go by their places in the partition's list. */
interface Lot {
  readonly kind: PatchKind;
  readonly members: readonly number[];
}

/** Patches by kind, with odd ones apart. Those too rare to be worth a kernel and a dispatch share one that serves them all. */
function sortByKind(
  { mesh, basis }: WaveProblem,
  { elements }: Partition,
  patches: readonly (readonly number[])[],
  isOdd: readonly boolean[],
  variant: PatchVariant,
): Lot[] {
  const media = mediaOf(mesh, basis);
  const byNeeds = group(patches.keys(), (patch) =>
    patches[patch].reduce(
      (needs, index) => needs | needsOf(mesh, elements[index], media[elements[index]]),
      isOdd[patch] ? ODD_SHAPE : 0,
    ),
  );
  const isRare = ([, members]: [number, number[]]): boolean => members.length < variant.leastGroup;
  const pooled = [...byNeeds].filter(isRare).reduce((union, [needs]) => union | needs, 0);
  const merged = group(byNeeds, (entry) => (isRare(entry) ? pooled : entry[0]));
  return Array.from(merged, ([needs, entries]) => ({
    kind: kindFor(mesh, needs),
    members: entries.flatMap(([, members]) => members),
  }));
}

/**
 * Large lots go in two dispatches, of which the second finishes the faces between them. That takes seven eighths of the
 * points off the rim, which saves reading and writing them a second time.
 */
function splitByColour(lots: readonly Lot[], colours: readonly number[], { leastColoured }: PatchVariant): Lot[] {
  const isLarge = ({ members }: Lot): boolean => members.length >= leastColoured;
  const inColour = (colour: number): Lot[] =>
    lots
      .filter(isLarge)
      .map(({ kind, members }) => ({ kind, members: members.filter((at) => colours[at] === colour) }));
  return [...inColour(0), ...inColour(1), ...lots.filter((lot) => !isLarge(lot))];
}

function splitToFit({ kind, members }: Lot, size: number, variant: PatchVariant): Lot[] {
  const largest = Math.max(...Object.values(elementBytes(kind, size, variant.policy)));
  const pieces = Math.ceil(members.length / Math.floor(variant.largestBuffer / (variant.elements * largest)));
  const startOf = (piece: number): number => Math.ceil((piece * members.length) / pieces);
  return range(pieces).map((piece) => ({ kind, members: members.slice(startOf(piece), startOf(piece + 1)) }));
}

export function layOutPart(
  problem: WaveProblem,
  partition: Partition,
  nodeMap: NodeMap,
  variant: PatchVariant,
): PartLayout {
  const neighbours = faceNeighbours(partition.topology);
  const patches = formPatches(neighbours, variant.elements);
  const isOdd =
    patches.length < variant.leastSifted ? [] : findOddPatches(partition.topology, nodeMap, patches, variant);
  const byKind = sortByKind(problem, partition, patches, isOdd, variant);
  const colours = colourPatches(neighbours, patches);
  const isOuter = patches.map(
    (members) => Boolean(problem.share) && members.some((index) => isAtSeam(partition, index)),
  );
  const lots = [true, false].flatMap((atSeam) => {
    const own = byKind.map(({ kind, members }) => ({ kind, members: members.filter((at) => isOuter[at] === atSeam) }));
    return splitByColour(own, colours, variant).flatMap((lot) => splitToFit(lot, problem.basis.size, variant));
  });
  const numbering = numberByPatch(
    partition,
    nodeMap,
    lots.flatMap(({ members }, dispatch) => members.map((patch) => ({ elements: patches[patch], dispatch }))),
  );
  let end = 0;
  const groups = lots.map(({ kind, members }) => ({
    kind,
    atSeam: isOuter[members[0]],
    patches: numbering.patches.slice(end, (end += members.length)),
  }));
  return { numbering, groups };
}
