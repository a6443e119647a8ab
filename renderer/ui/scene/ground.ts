import type { Axis, Box } from './box.ts';

/** vp, vs, density and the index of the layer or region. */
export type Medium = readonly [number, number, number, number];

/** A hexahedron with corners and faces numbered as in `Mesh`. */
export interface Element {
  /** x, y, z of eight corners, in fractions of the box. */
  readonly corners: ArrayLike<number>;
  readonly medium: Medium;
  /** Bit f is set if face f lies on the outside of the mesh or between two media. */
  readonly borders: number;
}

/** The ground surface on a map grid that spans the box, west to east and then south to north. */
export interface Relief {
  readonly size: readonly [number, number];
  /** In fractions of the box. */
  readonly heights: Float32Array;
  readonly lowest: number;
}

/** All that the view knows of a mesh. Another kind of mesh is drawn by implementing this. */
export interface Ground {
  readonly box: Box;
  readonly relief: Relief;
  /** How many cells along x and y resolve the media at the surface. */
  readonly columns: readonly [number, number];
  /** Every medium in use. */
  readonly media: readonly Medium[];
  /** False when the elements are a stand-in that shows the layers alone. */
  readonly isSolverMesh: boolean;
  /** Includes every element that meets the plane at this fraction of the axis. */
  elementsAcross(axis: Axis, at: number): Iterable<Element>;
  /** The medium just below the surface, at fractions of x and y. */
  mediumAtSurface(x: number, y: number): Medium;
  /** The edges of the elements on the surface, as x, y, z of each end. */
  surfaceEdges(): number[];
}
