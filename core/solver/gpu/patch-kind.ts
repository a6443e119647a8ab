import { elementMap, MAP_LENGTH } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type Law, LAW_WIDTHS } from '../laws.ts';
import { type Medium, varies } from '../media.ts';
import { hasHalfOperands, type PrecisionPolicy } from '../precision.ts';
import { componentsOf } from './field-layout.ts';
import { GEOMETRIES, type Geometry, simplestGeometry } from './geometries.ts';

/** What a patch's kernel must provide for. */
export interface PatchKind {
  readonly geometry: Geometry;
  readonly law: Law;
  /** Whether the coefficients vary within an element. */
  readonly nodal: boolean;
  /** Standard linear solids; 0 where nothing is lost. */
  readonly solids: number;
  /** The axes along which the sponge damps. */
  readonly damped: readonly number[];
}

/** A kind as bits, so that the union of two sets of needs is a kind that serves both. */
export type Needs = number;

/** Of a patch, where the other needs are of its elements. It only keeps a group apart, whose kernel follows from its points. */
export const ODD_SHAPE: Needs = 1;
const [FLUID, ANISOTROPIC, NODAL, LOSSY, DAMPED_X, FIRST_GEOMETRY] = [2, 4, 8, 16, 32, 256];

const map = new Float64Array(MAP_LENGTH);

export function needsOf(mesh: Mesh, element: number, medium: Medium): Needs {
  elementMap(mesh, element, map);
  return (
    (medium.law === 'acoustic' ? FLUID : medium.law === 'anisotropic' ? ANISOTROPIC : 0) |
    (varies(medium) ? NODAL : 0) |
    (medium.defects.length > 0 ? LOSSY : 0) |
    (medium.dampers?.reduce((bits, { axis }) => bits | (DAMPED_X << axis), 0) ?? 0) |
    (FIRST_GEOMETRY * ((1 << simplestGeometry(map)) - 1))
  );
}

export function kindFor({ attenuation }: Mesh, needs: Needs): PatchKind {
  return {
    geometry: GEOMETRIES[Math.floor(Math.log2(needs / FIRST_GEOMETRY + 1))],
    law: needs & FLUID ? 'acoustic' : needs & ANISOTROPIC ? 'anisotropic' : 'elastic',
    nodal: Boolean(needs & NODAL),
    solids: needs & LOSSY ? (attenuation?.times.length ?? 0) : 0,
    damped: [0, 1, 2].filter((axis) => needs & (DAMPED_X << axis)),
  };
}

export function describeKind({ law, geometry, nodal, solids, damped }: PatchKind): string {
  const sponge = damped.length > 0 && `sponge ${damped.map((axis) => 'xyz'[axis]).join('')}`;
  return [law, geometry.name, nodal && 'by node', solids > 0 && 'Q', sponge].filter(Boolean).join(', ');
}

/** The pairs of coefficients at a node: the law's, and then one for each standard linear solid. */
export function pairsOf({ law, solids }: PatchKind): number {
  return Math.ceil(LAW_WIDTHS[law] / 2) + solids;
}

/** Where each part of an element's record in `element_data` begins, and its length, in words of four floats. */
export function dataLayout(
  kind: PatchKind,
  policy: PrecisionPolicy,
): Record<'medium' | 'sponge' | 'scale' | 'words', number> {
  const { geometry, nodal, damped } = kind;
  const mediumWords = nodal ? 1 + Number(policy.packedState) * pairsOf(kind) : Math.ceil(pairsOf(kind) / 2);
  const sponge = geometry.words + mediumWords;
  const scale = sponge + (damped.length && 1 + damped.length);
  return { medium: geometry.words, sponge, scale, words: scale + Number(hasHalfOperands(policy)) };
}

/** The chunks of column-state.wgsl: all of them, the most that one level touches, and those written after the last level. */
export function stateChunks(
  { law, solids, damped }: PatchKind,
  size: number,
  { packedState }: PrecisionPolicy,
): Record<'all' | 'level' | 'last', number> {
  const [perChunk, scale] = packedState ? [8, 1] : [4, 0];
  const level = (solids && 6 * solids + scale) / perChunk;
  const dampers = (damped.length * (componentsOf({ fluid: law === 'acoustic' }) * size + scale)) / perChunk;
  const all = Math.ceil(size * level + dampers);
  return { all, level: Math.ceil(level), last: all - Math.floor(size * level) };
}

/** The most that an element of `size` nodes an edge takes in each of its group's buffers. */
export function elementBytes(
  kind: PatchKind,
  size: number,
  policy: PrecisionPolicy,
): Record<'data' | 'coefficients' | 'state', number> {
  return {
    data: 16 * dataLayout(kind, policy).words,
    coefficients: kind.nodal ? (policy.packedState ? 4 : 8) * pairsOf(kind) * size ** 3 : 0,
    state: 16 * stateChunks(kind, size, policy).all * size ** 2,
  };
}
