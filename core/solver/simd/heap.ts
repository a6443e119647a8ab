import { BackendError } from '../backend-types.ts';
import { HEADER } from './layout.ts';

const PAGE = 2 ** 16;
const MOST_PAGES = 2 ** 16;
/** The last page stays free, so that no loop's end wraps round to 0. */
const MOST_BYTES = PAGE * (MOST_PAGES - 1);
const CACHE_LINE = 64;

/** The kernels' memory, handed out from the bottom up and never given back. An array's `byteOffset` is its address. */
export class Heap {
  readonly memory: WebAssembly.Memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  readonly header: Uint32Array = new Uint32Array(this.memory.buffer, 0, HEADER / 4);
  used: number = HEADER;

  floats(count: number): Float32Array {
    const address = this.#take(4 * count);
    return new Float32Array(this.memory.buffer, address, count);
  }

  words(count: number): Uint32Array {
    const address = this.#take(4 * count);
    return new Uint32Array(this.memory.buffer, address, count);
  }

  /** Gives the address of a copy. */
  keep(values: ArrayLike<number>): number {
    const floats = this.floats(values.length);
    floats.set(values);
    return floats.byteOffset;
  }

  #take(bytes: number): number {
    const address = this.used;
    this.used += CACHE_LINE * Math.ceil(bytes / CACHE_LINE);
    if (this.used > MOST_BYTES) {
      throw new BackendError(
        'The model needs more than the 4 GB that the CPU has in single precision. Lower its frequency, or use a GPU or double precision.',
      );
    }
    const [has, needs] = [this.memory.buffer.byteLength / PAGE, Math.ceil(this.used / PAGE)];
    // Pages cost nothing until they are touched, and each growth is a call to the system.
    if (needs > has) this.memory.grow(Math.min(Math.max(needs, 2 * has), MOST_PAGES) - has);
    return address;
  }
}

/** Writes words of a record, each at its offset in bytes. */
export function writeRecord(words: Uint32Array, first: number, fields: Readonly<Record<number, number>>): void {
  for (const [offset, value] of Object.entries(fields)) words[(first + Number(offset)) / 4] = value;
}
