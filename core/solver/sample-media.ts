import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import type { Attenuation, Material, MaterialField } from '../model/material.ts';
import { areEqual } from '../model/vector.ts';
import { nodePositions } from './element-nodes.ts';
import { inertiaOf, isLossy, LAW_WIDTHS, lawOf, writeCoefficients } from './laws.ts';
import type { Medium } from './media.ts';

function mediumOf(materials: readonly Material[], attenuation: Attenuation | undefined): Medium {
  const law = materials.some(({ stiffness }) => stiffness) ? 'anisotropic' : lawOf(materials[0]);
  const losses = materials.some(isLossy) ? attenuation : undefined;
  const count = materials.length;
  // A 3-D model has tens of millions of nodes, and is never known to more digits than f32 holds.
  const Values = count > 1 ? Float32Array : Float64Array;
  const all = new Values(count * (1 + LAW_WIDTHS[law] + 2 * (losses?.times.length ?? 0)));
  const firstDefect = count * (1 + LAW_WIDTHS[law]);
  const medium: Medium = {
    law,
    inertia: all.subarray(0, count),
    moduli: all.subarray(count, firstDefect),
    defects: all.subarray(firstDefect),
  };
  for (let node = 0; node < count; node++) {
    medium.inertia[node] = inertiaOf(materials[node]);
    writeCoefficients(materials[node], law, losses, medium, node);
  }
  return medium;
}

function areAlike(a: Material, b: Material): boolean {
  const isotropic = a.vp === b.vp && a.vs === b.vs && a.rho === b.rho && a.qMu === b.qMu && a.qKappa === b.qKappa;
  return isotropic && (a.stiffness === b.stiffness || !!a.stiffness?.every((entry, at) => entry === b.stiffness?.[at]));
}

/** Gives back an earlier medium with the same bits, so that the elements of a level in a 1-D model share one. */
function intern(known: Map<number, Medium>, medium: Medium): Medium {
  const words = new Int32Array(medium.inertia.buffer);
  let hash = words.length;
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at] ^ (hash >>> 15), 0x01000193);
  const earlier = known.get(hash >> 2);
  if (earlier?.law === medium.law && areEqual(words, new Int32Array(earlier.inertia.buffer))) return earlier;
  known.set(hash >> 2, medium);
  return medium;
}

/**
 * Puts the material at each node in `sampled`, and says whether any is new. It goes column by column, since a field
 * remembers the surfaces over the last place and the materials at the last few depths.
 */
function resample(
  at: NonNullable<MaterialField['at']>,
  positions: Float64Array,
  plane: number,
  sampled: Material[],
): boolean {
  let hasChanged = false;
  for (let column = 0; column < plane; column++) {
    for (let node = column; node < sampled.length; node += plane) {
      const material = at(positions[3 * node], positions[3 * node + 1], positions[3 * node + 2]);
      hasChanged ||= material !== sampled[node];
      sampled[node] = material;
    }
  }
  return hasChanged;
}

/** Each element's medium, from its material at its nodes. */
export function sampleMedia(mesh: Mesh, basis: Basis): Medium[] {
  const uniform: Medium[] = [];
  const known = new Map<number, Medium>();
  const map = new Float64Array(MAP_LENGTH);
  const sampled = new Array<Material>(basis.size ** 3);
  const positions = new Float64Array(3 * sampled.length);
  let latest: Medium;
  return Array.from(mesh.materialOf, (index, element) => {
    const { at } = mesh.materials[index];
    if (!at) return (uniform[index] ??= mediumOf([mesh.materials[index]], mesh.attenuation));
    nodePositions(mesh, basis, elementMap(mesh, element, map), positions);
    if (!resample(at, positions, basis.size ** 2, sampled)) return latest;
    const isUniform = sampled.every((material) => areAlike(material, sampled[0]));
    return (latest = intern(known, mediumOf(isUniform ? [sampled[0]] : sampled, mesh.attenuation)));
  });
}
