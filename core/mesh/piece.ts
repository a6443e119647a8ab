import { elementCount, joinedCorners, type Mesh } from './mesh.ts';

/** Some elements as a mesh of their own, in which they have the shapes, materials and faces that they had. */
export interface Piece {
  readonly mesh: Mesh;
  /** Each vertex's number in the whole. They ascend, so an edge or a face runs the same way in every piece. */
  readonly vertices: Uint32Array;
}

/** The rows of some items, each of `width` values. */
export function pickRows<Values extends Uint8Array | Uint32Array | Float32Array | Float64Array>(
  values: Values,
  rows: ArrayLike<number>,
  width: number = 1,
): Values {
  const picked = new (values.constructor as new (length: number) => Values)(width * rows.length);
  for (let row = 0, to = 0; row < rows.length; row++) {
    for (let from = width * rows[row], end = from + width; from < end; from++) picked[to++] = values[from];
  }
  return picked;
}

export function pieceOf(mesh: Mesh, elements: Uint32Array): Piece {
  const { twins, curves, numbers, releasedFaces } = mesh;
  const corners = pickRows(mesh.corners, elements, 8);
  // One more than each vertex's new number. Pages that stay zero cost nothing, so a small piece is quick.
  const renumbered = new Uint32Array(mesh.vertices.length / 3);
  const used: number[] = [];
  for (const list of twins ? [corners, pickRows(twins, corners)] : [corners]) {
    for (const vertex of list) renumbered[vertex] ||= used.push(vertex);
  }
  const vertices = new Uint32Array(used).sort();
  vertices.forEach((vertex, at) => (renumbered[vertex] = at + 1));
  return {
    vertices,
    mesh: {
      ...mesh,
      vertices: pickRows(mesh.vertices, vertices, 3),
      corners: corners.map((vertex) => renumbered[vertex] - 1),
      curves: curves && pickRows(curves, elements, 81),
      numbers: numbers && pickRows(numbers, elements),
      twins: twins && vertices.map((vertex) => (renumbered[twins[vertex]] || renumbered[vertex]) - 1),
      materialOf: pickRows(mesh.materialOf, elements),
      absorbingFaces: pickRows(mesh.absorbingFaces, elements),
      releasedFaces: releasedFaces && pickRows(releasedFaces, elements),
    },
  };
}

/** The elements with a corner at any marked vertex, ascending. */
export function elementsAt(mesh: Mesh, isMarked: Uint8Array): Uint32Array {
  const corners = joinedCorners(mesh);
  const found: number[] = [];
  for (let element = 0, count = elementCount(mesh); element < count; element++) {
    let marks = 0;
    for (let at = 8 * element; at < 8 * element + 8; at++) marks |= isMarked[corners[at]];
    if (marks) found.push(element);
  }
  return new Uint32Array(found);
}

/** The elements that share a vertex with any of these, themselves included. */
export function elementsAround(mesh: Mesh, elements: ArrayLike<number>): Uint32Array {
  const isMarked = new Uint8Array(mesh.vertices.length / 3);
  for (const vertex of pickRows(mesh.corners, elements, 8)) isMarked[mesh.twins?.[vertex] ?? vertex] = 1;
  return elementsAt(mesh, isMarked);
}
