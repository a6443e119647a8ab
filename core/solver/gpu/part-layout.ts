import { elementMap, MAP_LENGTH } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { NodeMap } from '../../mesh/numbering.ts';
import type { Partition } from '../../mesh/partition.ts';
import { formPatches } from '../../mesh/patches.ts';
import { GEOMETRIES, type Geometry, simplestGeometry } from './geometries.ts';
import { numberByPatch, type Patch, type PatchNumbering } from './patch-numbering.ts';

/** Patches that one kernel steps, so that none pays for what only others need. */
export interface PatchGroup {
  readonly geometry: Geometry;
  readonly patches: readonly Patch[];
  /** The most points in one patch. */
  readonly mostPoints: number;
  readonly firstSlot: number;
}

export interface PartLayout {
  readonly numbering: PatchNumbering;
  readonly groups: readonly PatchGroup[];
}

export function layOutPart(mesh: Mesh, partition: Partition, nodeMap: NodeMap, capacity: number): PartLayout {
  const map = new Float64Array(MAP_LENGTH);
  const byGeometry = GEOMETRIES.map((): number[][] => []);
  for (const members of formPatches(partition.topology, capacity)) {
    const needs = members.map((index) => simplestGeometry(elementMap(mesh, partition.elements[index], map)));
    byGeometry[Math.max(...needs)].push(members);
  }
  const numbering = numberByPatch(partition, nodeMap, byGeometry.flat());

  let [firstPatch, slotCount] = [0, 0];
  const groups = GEOMETRIES.map((geometry, kind): PatchGroup => {
    const patches = numbering.patches.slice(firstPatch, (firstPatch += byGeometry[kind].length));
    const firstSlot = slotCount;
    for (const { points, innerPoints } of patches) slotCount += points - innerPoints;
    return {
      geometry,
      patches,
      firstSlot,
      mostPoints: patches.reduce((most, { points }) => Math.max(most, points), 0),
    };
  });
  return { numbering, groups: groups.filter(({ patches }) => patches.length > 0) };
}
