const CHUNK_BITS = 14;
const CHUNK = 2 ** CHUNK_BITS;

/** A growing list of whole numbers. A plain array takes twice the memory, and ends at the corners of 14 million elements. */
export class WordList {
  length: number = 0;
  readonly #chunks: Uint32Array[] = [];
  #last: Uint32Array = new Uint32Array();

  push(word: number): void {
    const at = this.length++ & (CHUNK - 1);
    if (at === 0) this.#chunks.push((this.#last = new Uint32Array(CHUNK)));
    this.#last[at] = word;
  }

  at(index: number): number {
    return this.#chunks[index >>> CHUNK_BITS][index & (CHUNK - 1)];
  }

  toArray<Words extends Uint8Array | Uint32Array>(Type: new (length: number) => Words): Words {
    const words = new Type(this.length);
    this.#chunks.forEach((chunk, at) => words.set(chunk.subarray(0, this.length - CHUNK * at), CHUNK * at));
    return words;
  }
}
