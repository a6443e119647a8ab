import { type Attenuation, isFluid, type MaterialField } from '../model/material.ts';
import type { Vec3 } from '../model/vector.ts';

/**
 * A conforming mesh of hexahedra: corners and topology only. Nothing here assumes a grid.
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
  /** For curved elements: x, y, z of 27 nodes each, measured as `vertices` are, node `a + 3b + 9c` lying at (a − 1, b − 1, c − 1). */
  readonly curves?: Float64Array;
  /** The elements' numbers in the file that they came from, if any. */
  readonly numbers?: Uint32Array;
  /** For periodic sides: the vertex that each one is joined to, or itself. A period spans three elements or more. */
  readonly twins?: Uint32Array;
  readonly materials: readonly MaterialField[];
  /** Each element's index into `materials`. */
  readonly materialOf: Uint32Array;
  /** For each element, bit f is set if face f absorbs. Every other outer face of a solid is free. */
  readonly absorbingFaces: Uint8Array;
  /** Likewise for a fluid's faces that are held at zero pressure. Its other outer faces are rigid. */
  readonly releasedFaces?: Uint8Array;
  /** The dampers along x, y and z of the element that is centred at these model coordinates; none within the domain. */
  readonly sponge?: (x: number, y: number, z: number) => readonly (Damper | undefined)[] | undefined;
  /** What `sponge` was made of, with `domain`. */
  readonly shells?: readonly (readonly Shell[])[];
  /** The ranges of x, y and z that the model asked for: the mesh without its sponge. */
  readonly domain?: readonly (readonly [number, number])[];
  /** The index of the sea's material. Depths are measured from the ground under it. */
  readonly sea?: number;
  /** Present if the solids lose energy. */
  readonly attenuation?: Attenuation;
}

/** A spring and a dashpot in series. A sudden strain along its axis meets `gain` times more stress, which fades in `time`. */
export interface Damper {
  readonly gain: number;
  /** What the gain rises by in a metre along the axis. */
  readonly slope: number;
  readonly time: number;
}

/** One element's thickness of the sponge. */
export interface Shell {
  readonly width: number;
  /** Its dampers' gain at its inner and outer side. A step between shells would reflect short waves. */
  readonly gains: readonly [number, number];
  readonly time: number;
}

/** A point of the mesh, as an element and reference coordinates within it. */
export interface MeshLocation {
  readonly element: number;
  readonly reference: Vec3;
}

export function isFluidElement(mesh: Mesh, element: number): boolean {
  return isFluid(mesh.materials[mesh.materialOf[element]]);
}

/** The corners by which elements are joined: across periodic sides too. */
export function joinedCorners({ corners, twins }: Mesh): Uint32Array {
  return twins ? corners.map((vertex) => twins[vertex]) : corners;
}

export function elementCount(mesh: Mesh): number {
  return mesh.materialOf.length;
}
