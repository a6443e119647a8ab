import type { Material } from '../model/material.ts';
import type { Vec3 } from '../model/vector.ts';

/**
 * A conforming mesh of trilinear hexahedra: corners and topology only. Nothing here assumes a grid.
 *
 * Corner `i + 2j + 4k` of an element lies at reference coordinates (2i − 1, 2j − 1, 2k − 1), and the reference axes
 * are right-handed. Face `2 * axis + side` is the one where that axis's coordinate is −1 (side 0) or +1 (side 1).
 */
export interface Mesh {
  /** The model coordinates from which `vertices` are measured, so that UTM offsets cost no digits. */
  readonly origin: Vec3;
  /** x, y, z of each vertex. */
  readonly vertices: Float64Array;
  /** Eight vertex numbers an element. */
  readonly corners: Uint32Array;
  readonly materials: readonly Material[];
  /** Each element's index into `materials`. */
  readonly materialOf: Uint32Array;
  /** For each element, bit f is set if face f absorbs. Every other outer face is free. */
  readonly absorbingFaces: Uint8Array;
}

/** A point of the mesh, as an element and reference coordinates within it. */
export interface MeshLocation {
  readonly element: number;
  readonly reference: Vec3;
}

export function elementCount(mesh: Mesh): number {
  return mesh.materialOf.length;
}
