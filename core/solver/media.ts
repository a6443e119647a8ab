import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH } from '../mesh/element-map.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { pieceOf } from '../mesh/piece.ts';
import { type Coefficients, type Law, LAW_WIDTHS } from './laws.ts';
import { sampleMedia } from './sample-media.ts';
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
