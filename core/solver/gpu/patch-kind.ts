import { elementMap, MAP_LENGTH } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { type Law, LAW_WIDTHS } from '../laws.ts';
import { type Medium, varies } from '../media.ts';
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

const [FLUID, ANISOTROPIC, NODAL, LOSSY, DAMPED_X, FIRST_GEOMETRY] = [1, 2, 4, 8, 16, 128];

const map = new Float64Array(MAP_LENGTH);

export function needsOf(mesh: Mesh, element: number, medium: Medium): Needs {
  elementMap(mesh, element, map);
  return (
    (medium.law === 'acoustic' ? FLUID : medium.law === 'anisotropic' ? ANISOTROPIC : 0) |
    (varies(medium) ? NODAL : 0) |
    (medium.defects.length > 0 ? LOSSY : 0) |
    (medium.dampers?.reduce((bits, { axis }) => bits | (DAMPED_X << axis), 0) ?? 0) |
    (FIRST_GEOMETRY * (2 ** simplestGeometry(map) - 1))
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

/** The bytes of an element's memory variables. */
export function memoryBytes({ solids }: PatchKind, nodeCount: number): number {
  return 24 * solids * nodeCount;
}

/** The bytes of the memory of an element's dampers. */
export function damperBytes({ law, damped }: PatchKind, nodeCount: number): number {
  return 4 * damped.length * componentsOf({ fluid: law === 'acoustic' }) * nodeCount;
}
