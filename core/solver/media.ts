import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { pieceOf } from '../mesh/piece.ts';
import type { Attenuation, Material } from '../model/material.ts';
import { nodePosition } from './element-nodes.ts';
import { type Coefficients, inertiaOf, isLossy, type Law, LAW_WIDTHS, lawOf, writeCoefficients } from './laws.ts';
import { dampersOf, type ElementDamper } from './sponge.ts';

/** What an element is made of. The arrays hold every node if it varies, and otherwise one that stands for all. */
export interface Medium extends Coefficients {
  readonly law: Law;
  readonly inertia: Float64Array | Float32Array;
  /** Only in the sponge. */
  readonly dampers?: readonly ElementDamper[];
}

export function varies({ inertia }: Medium): boolean {
  return inertia.length > 1;
}

/** The largest squared P speed at any node, along the axes and unrelaxed, and the squared S speed that goes with it. */
export function squaredSpeeds({ law, inertia, moduli }: Medium): { p: number; s: number } {
  const speeds = { p: 0, s: 0 };
  for (let node = 0, at = 0; node < inertia.length; node++, at += LAW_WIDTHS[law]) {
    const shear = law === 'acoustic' ? 0 : moduli[at + LAW_WIDTHS[law] - 1];
    const along =
      law === 'anisotropic' ? Math.max(moduli[at], moduli[at + 6], moduli[at + 11]) : moduli[at] + 2 * shear;
    if (along / inertia[node] > speeds.p) [speeds.p, speeds.s] = [along / inertia[node], shear / inertia[node]];
  }
  return speeds;
}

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
  materials.forEach((material, node) => {
    medium.inertia[node] = inertiaOf(material);
    writeCoefficients(material, law, losses, medium, node);
  });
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
  for (const word of words) hash = Math.imul(hash ^ word ^ (hash >>> 15), 0x01000193);
  const earlier = known.get(hash >> 2);
  const earlierWords = earlier?.law === medium.law ? new Int32Array(earlier.inertia.buffer) : [];
  if (earlier && earlierWords.length === words.length && words.every((word, at) => word === earlierWords[at]))
    return earlier;
  known.set(hash >> 2, medium);
  return medium;
}

function sampleMedia(mesh: Mesh, basis: Basis): Medium[] {
  const uniform: Medium[] = [];
  const known = new Map<number, Medium>();
  const map = new Float64Array(MAP_LENGTH);
  const nodes = Array.from({ length: basis.size ** 3 }, (_, node) => node);
  return Array.from(mesh.materialOf, (index, element) => {
    const { at } = mesh.materials[index];
    if (!at) return (uniform[index] ??= mediumOf([mesh.materials[index]], mesh.attenuation));
    elementMap(mesh, element, map);
    const sampled = nodes.map((node) => at(...nodePosition(mesh, basis, map, node)));
    const isUniform = sampled.every((material) => areAlike(material, sampled[0]));
    return intern(known, mediumOf(isUniform ? [sampled[0]] : sampled, mesh.attenuation));
  });
}

function withDampers(mesh: Mesh, media: Medium[]): Medium[] {
  if (!mesh.sponge) return media;
  const map = new Float64Array(MAP_LENGTH);
  return media.map((medium, element) => {
    const dampers = dampersOf(mesh, elementMap(mesh, element, map));
    return dampers
      ? { law: medium.law, inertia: medium.inertia, moduli: medium.moduli, defects: medium.defects, dampers }
      : medium;
  });
}

const sampled = new WeakMap<Mesh, (readonly Medium[] | undefined)[]>();

/** Each element's medium. The step, the mass and the kernels all need them, so a mesh is sampled only once. */
export function mediaOf(mesh: Mesh, basis: Basis): readonly Medium[] {
  const byDegree = sampled.get(mesh) ?? [];
  sampled.set(mesh, byDegree);
  return (byDegree[basis.degree] ??= withDampers(mesh, sampleMedia(mesh, basis)));
}

/** Some elements as a mesh of their own, for work on a few that must not have a whole large mesh sampled. */
export function sampledPiece(mesh: Mesh, basis: Basis, elements: Uint32Array): Mesh {
  const piece = pieceOf(mesh, elements).mesh;
  const known = sampled.get(mesh)?.[basis.degree];
  if (known)
    sampled.set(piece, Object.assign([], { [basis.degree]: Array.from(elements, (element) => known[element]) }));
  return piece;
}

/** One element's, likewise. */
export function mediumAt(mesh: Mesh, basis: Basis, element: number): Medium {
  return sampled.get(mesh)?.[basis.degree]?.[element] ?? mediaOf(pieceOf(mesh, Uint32Array.of(element)).mesh, basis)[0];
}
