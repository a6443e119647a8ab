import { min, range } from 'd3-array';
import type { Vec3 } from '../../../core/model/vector.ts';
import type { Axis, Box } from './box.ts';

/** What the ground can be coloured by. `part` indexes the ground's names, and the last two are in per cent. */
export type Medium = Readonly<Record<'part' | 'vp' | 'vs' | 'rho' | 'loss' | 'anisotropy', number>>;

/** One medium throughout, or the medium at fractions of the box. */
export type Filling = Medium | ((point: Vec3) => Medium);

/** A hexahedron with corners and faces numbered as in `Mesh`. */
export interface Element {
  /** x, y, z of eight corners, in fractions of the box. */
  readonly corners: ArrayLike<number>;
  readonly filling: Filling;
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
  /** False when the elements are a stand-in that shows the layers alone. */
  readonly isSolverMesh: boolean;
  /** Includes every element that meets the plane at this fraction of the axis. */
  elementsAcross(axis: Axis, at: number): Iterable<Element>;
  /** The medium just below the surface, at fractions of x and y. */
  mediumAtSurface(x: number, y: number): Medium;
  /** The edges of the elements on the surface, as x, y, z of each end. */
  surfaceEdges(): number[];
}

export function mediumIn(filling: Filling, point: Vec3): Medium {
  return typeof filling === 'function' ? filling(point) : filling;
}

/** A surface that is given in fractions of the box, on so many cells. */
export function sampleRelief([nx, ny]: readonly number[], heightAt: (x: number, y: number) => number): Relief {
  const heights = Float32Array.from(range(ny + 1).flatMap((j) => range(nx + 1).map((i) => heightAt(i / nx, j / ny))));
  return { size: [nx + 1, ny + 1], heights, lowest: min(heights) ?? 1 };
}
