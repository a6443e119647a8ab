import { bisectLeft, range } from 'd3-array';
import { elementCount, joinedCorners, type Mesh } from '../../mesh/mesh.ts';
import { pickRows, pieceOf } from '../../mesh/piece.ts';
import type { Border } from './survey.ts';

/** The places in a list that fall to each of `count` owners, ascending. */
export function placesByOwner(count: number, length: number, ownerAt: (place: number) => number): Uint32Array[] {
  const sizes = new Uint32Array(count);
  for (let place = 0; place < length; place++) sizes[ownerAt(place)]++;
  const lists = Array.from(sizes, (size) => new Uint32Array(size));
  for (let place = length - 1; place >= 0; place--) lists[ownerAt(place)][--sizes[ownerAt(place)]] = place;
  return lists;
}

/** Which rank has what of a mesh. Only the leader knows. */
export class Division {
  readonly mesh: Mesh;
  readonly owners: Uint16Array;
  /** Each rank's elements, ascending. */
  readonly members: readonly Uint32Array[];
  /** Each element's number in its rank's mesh. */
  readonly positions: Uint32Array;
  readonly #corners: Uint32Array;
  /** The ranks at each vertex that has several. */
  readonly #holders: Map<number, number[]> = new Map();
  readonly #vertices: Uint32Array[] = [];

  constructor(mesh: Mesh, count: number, owners: Uint16Array) {
    this.mesh = mesh;
    this.owners = owners;
    this.members = placesByOwner(count, owners.length, (element) => owners[element]);
    this.positions = new Uint32Array(elementCount(mesh));
    for (const members of this.members) members.forEach((element, at) => (this.positions[element] = at));
    const corners = (this.#corners = joinedCorners(mesh));
    const firstHolder = new Int32Array(mesh.vertices.length / 3).fill(-1);
    for (let at = 0; at < corners.length; at++) {
      const [vertex, rank] = [corners[at], owners[at >>> 3]];
      if (firstHolder[vertex] < 0) firstHolder[vertex] = rank;
      if (firstHolder[vertex] === rank) continue;
      const holders = this.#holders.get(vertex) ?? [firstHolder[vertex]];
      if (!holders.includes(rank)) this.#holders.set(vertex, [...holders, rank]);
    }
  }

  /** A rank's mesh, and where it meets the others'. */
  cutOut(rank: number): { mesh: Mesh; borders: Border[] } {
    const { mesh, vertices } = pieceOf(this.mesh, this.members[rank]);
    this.#vertices[rank] = vertices;
    const common = this.members.map((): number[] => []);
    vertices.forEach((vertex, own) => this.#holders.get(vertex)?.forEach((other) => common[other].push(own)));
    const others = range(common.length).filter((other) => other !== rank && common[other].length > 0);
    return { mesh, borders: others.map((other) => ({ rank: other, vertices: new Uint32Array(common[other]) })) };
  }

  /** Its owner, and the others that have one of its corners. */
  ranksAt(element: number): Set<number> {
    const corners = Array.from(this.#corners.subarray(8 * element, 8 * element + 8));
    return new Set([this.owners[element], ...corners.flatMap((vertex) => this.#holders.get(vertex) ?? [])]);
  }

  /** Some elements' corners as the vertices of a rank that has been cut out. Their count stands for any that it lacks. */
  cornersFor(rank: number, elements: readonly number[]): Uint32Array {
    const vertices = this.#vertices[rank];
    return pickRows(this.#corners, elements, 8).map((vertex) => {
      const own = bisectLeft(vertices, vertex);
      return vertices[own] === vertex ? own : vertices.length;
    });
  }
}
