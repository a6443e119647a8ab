import { slowestAt } from '../model/material.ts';
import { ElementShape, LATTICE_LENGTH } from './element-shape.ts';
import { elementCount, type Mesh } from './mesh.ts';
import type { Edge } from './sponge.ts';
import { facePlace } from './topology.ts';

/** A mesh, with the face of the bounding box in which each element's face lies: counted from 1, or 0. */
export interface BoxedMesh {
  readonly mesh: Mesh;
  readonly planes: Uint8Array;
}

function facesIn({ planes }: BoxedMesh, plane: number): number[] {
  const faces: number[] = [];
  for (let face = planes.indexOf(plane + 1); face >= 0; face = planes.indexOf(plane + 1, face + 1)) faces.push(face);
  return faces;
}

/** The slowest wave at a face of the bounding box, and the median depth of the elements that lie against it. */
export function edgeAt(boxed: BoxedMesh, plane: number): Edge {
  const { materials, materialOf } = boxed.mesh;
  const shape = new ElementShape(boxed.mesh);
  let speed = Infinity;
  const depths = Float64Array.from(facesIn(boxed, plane), (face) => {
    const element = Math.floor(face / 6);
    const [inner, outer] = [13, facePlace(face % 6)].map((node) => shape.load(element).position(node));
    speed = Math.min(speed, slowestAt(materials[materialOf[element]], outer));
    return 2 * Math.abs(outer[plane >> 1] - inner[plane >> 1]);
  });
  return { speed, width: depths.sort()[depths.length >> 1] };
}

function longer<T extends Float64Array | Uint32Array | Uint8Array>(array: T, added: number): T {
  const grown = new (array.constructor as new (length: number) => T)(array.length + added);
  grown.set(array);
  return grown;
}

/**
 * Adds layers of elements beyond a face of the bounding box, with absorbing faces behind them. Each repeats the axes,
 * the material and the other faces' conditions of the element from which it is drawn out.
 */
export function extrude(boxed: BoxedMesh, plane: number, widths: readonly number[]): BoxedMesh {
  const { mesh } = boxed;
  const faces = facesIn(boxed, plane);
  const added = faces.length * widths.length;
  const offsets = [0];
  for (const width of widths) offsets.push(offsets[offsets.length - 1] + (plane & 1 ? width : -width));
  const grown = {
    corners: longer(mesh.corners, 8 * added),
    curves: mesh.curves && longer(mesh.curves, LATTICE_LENGTH * added),
    numbers: mesh.numbers && longer(mesh.numbers, added),
    materialOf: longer(mesh.materialOf, added),
    absorbingFaces: longer(mesh.absorbingFaces, added),
    releasedFaces: mesh.releasedFaces && longer(mesh.releasedFaces, added),
  };
  const planes = longer(boxed.planes, 6 * added);

  const newVertices: number[] = [];
  const firstBeyond = new Map<number, number>();
  const vertexAt = (vertex: number, level: number): number => {
    if (!firstBeyond.has(vertex)) {
      firstBeyond.set(vertex, (mesh.vertices.length + newVertices.length) / 3);
      for (const offset of offsets.slice(1)) {
        for (let axis = 0; axis < 3; axis++)
          newVertices.push(mesh.vertices[3 * vertex + axis] + (axis === plane >> 1 ? offset : 0));
      }
    }
    return level === 0 ? vertex : Number(firstBeyond.get(vertex)) + level - 1;
  };

  let element = elementCount(mesh);
  for (const outer of faces) {
    const [parent, face] = [Math.floor(outer / 6), outer % 6];
    const [bit, side] = [1 << (face >> 1), face & 1];
    const lateral = ~(0b11 << (face - side));
    for (let layer = 0; layer < widths.length; layer++, element++) {
      for (let corner = 0; corner < 8; corner++) {
        const base = side ? corner | bit : corner & ~bit;
        grown.corners[8 * element + corner] = vertexAt(
          mesh.corners[8 * parent + base],
          layer + Number(corner === base),
        );
      }
      if (grown.curves) drawOut(grown.curves, parent, element, face, plane >> 1, offsets.slice(layer, layer + 2));
      if (grown.numbers) grown.numbers[element] = grown.numbers[parent];
      if (grown.releasedFaces) grown.releasedFaces[element] = grown.releasedFaces[parent] & lateral;
      grown.materialOf[element] = mesh.materialOf[parent];
      grown.absorbingFaces[element] =
        (mesh.absorbingFaces[parent] & lateral) | (layer === widths.length - 1 ? 1 << face : 0);
      planes.copyWithin(6 * element, 6 * parent, 6 * parent + 6);
      planes[6 * element + face] = planes[6 * element + (face ^ 1)] = 0;
    }
    grown.absorbingFaces[parent] &= ~(1 << face);
  }
  const vertices = longer(mesh.vertices, newVertices.length);
  vertices.set(newVertices, mesh.vertices.length);
  return { mesh: { ...mesh, ...grown, vertices }, planes };
}

/** Writes the lattice of an element that spans two offsets, along a model axis, from a face of its parent. */
function drawOut(
  curves: Float64Array,
  parent: number,
  element: number,
  face: number,
  axis: number,
  [near, far]: number[],
): void {
  const [step, outermost] = [3 ** (face >> 1), 2 * (face & 1)];
  for (let node = 0; node < 27; node++) {
    const inwards = outermost - (Math.floor(node / step) % 3);
    const [from, to] = [LATTICE_LENGTH * parent + 3 * (node + inwards * step), LATTICE_LENGTH * element + 3 * node];
    curves.copyWithin(to, from, from + 3);
    curves[to + axis] += far + (Math.abs(inwards) / 2) * (near - far);
  }
}
