/** The corners of each face of an element, going round it. */
export const FACE_CORNERS: readonly (readonly number[])[] = [0, 1, 2, 3, 4, 5].map((face) => {
  const [across, first, second] = [0, 1, 2].map((turn) => 1 << (((face >> 1) + turn) % 3));
  return [0, first, first | second, second].map((corner) => corner | (face & 1 ? across : 0));
});

/** Finds faces, numbered 6 · element + face, by their four vertices. */
export class FaceIndex {
  /** How many other elements have each face. */
  readonly sharers: Uint8Array;
  readonly #corners: Uint32Array;
  /** Faces are chained from their least vertex. */
  readonly #newest: Int32Array;
  readonly #older: Int32Array;

  constructor(corners: Uint32Array, vertexCount: number) {
    this.#corners = corners;
    this.#newest = new Int32Array(vertexCount).fill(-1);
    this.#older = new Int32Array((6 * corners.length) / 8);
    this.sharers = new Uint8Array(this.#older.length);
    for (let face = 0; face < this.#older.length; face++) {
      const vertices = this.verticesOf(face);
      const first = this.find(vertices);
      if (first >= 0) {
        this.sharers[face] = ++this.sharers[first];
      } else {
        const least = Math.min(vertices[0], vertices[1], vertices[2], vertices[3]);
        this.#older[face] = this.#newest[least];
        this.#newest[least] = face;
      }
    }
  }

  verticesOf(face: number): number[] {
    const [base, round, corners] = [8 * Math.floor(face / 6), FACE_CORNERS[face % 6], this.#corners];
    return [corners[base + round[0]], corners[base + round[1]], corners[base + round[2]], corners[base + round[3]]];
  }

  /** The first face that has these vertices in any order, or −1. */
  find(vertices: readonly number[]): number {
    let face = this.#newest[Math.min(vertices[0], vertices[1], vertices[2], vertices[3])] ?? -1;
    while (face >= 0 && !this.#has(face, vertices)) face = this.#older[face];
    return face;
  }

  #has(face: number, vertices: readonly number[]): boolean {
    const base = 8 * Math.floor(face / 6);
    for (const corner of FACE_CORNERS[face % 6]) if (!vertices.includes(this.#corners[base + corner])) return false;
    return true;
  }
}
