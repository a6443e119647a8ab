import type { Vec3 } from './vector.ts';

/** A physical volume or surface of Gmsh's, or a material or list of faces of SPECFEM3D's. */
export interface MeshGroup {
  readonly id?: number;
  readonly name?: string;
  /** A volume's elements, or a surface's outer faces as 6 · element + face. */
  readonly members: Uint32Array;
}

/** The part that an outer face plays. A wall, such as a cavity's, takes no boundary condition. */
export const ROLES = ['wall', 'sides', 'bottom', 'top'] as const;
export type Role = (typeof ROLES)[number];

/** A file's mesh, checked and measured. The first five fields are as in `Mesh`. */
export interface ImportedMesh {
  readonly origin: Vec3;
  readonly vertices: Float64Array;
  readonly corners: Uint32Array;
  readonly curves?: Float64Array;
  readonly numbers: Uint32Array;
  /** The least and greatest x, y and z, in model coordinates. */
  readonly bounds: readonly (readonly [number, number])[];
  readonly volumes: readonly MeshGroup[];
  readonly surfaces: readonly MeshGroup[];
  /** The faces that belong to one element only, as 6 · element + face. */
  readonly outerFaces: Uint32Array;
  /** For each of those, the index in `ROLES` that the file gives it or its place suggests. */
  readonly roles: Uint8Array;
  /** For each of those, the face of the bounding box in which it lies, counted from 1, or 0. */
  readonly planes: Uint8Array;
}

/** A group as a model names it. */
export function groupLabel({ id, name }: MeshGroup): string | number {
  return name ?? id ?? '';
}

/** Names are text, so a name such as "7" is tried before the number 7. */
export function findGroup(groups: readonly MeshGroup[], label: string | number): MeshGroup | undefined {
  return groups.find(({ name }) => name === String(label)) ?? groups.find(({ id }) => String(id) === String(label));
}
