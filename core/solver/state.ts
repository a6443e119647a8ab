import { bisectRight, cumsum } from 'd3-array';

/** Memory that stepping changes, as the bytes that its owner keeps. A run goes on exactly from a copy of them all. */
export interface StateRegion {
  readonly bytes: number;
  read(offset: number, bytes: number): Promise<Uint8Array>;
  write(offset: number, piece: Uint8Array): void | Promise<void>;
}

/** Any number of the host's arrays, end to end. */
export function regionOf(arrays: readonly ArrayBufferView[]): StateRegion {
  const ends = cumsum(arrays, ({ byteLength }) => byteLength);
  function visit(offset: number, bytes: number, use: (own: Uint8Array, at: number) => void): void {
    for (let index = bisectRight(ends, offset), at = 0; at < bytes; index++) {
      const { buffer, byteOffset, byteLength } = arrays[index];
      const left = ends[index] - offset - at;
      const own = new Uint8Array(buffer, byteOffset + byteLength - left, Math.min(left, bytes - at));
      use(own, at);
      at += own.length;
    }
  }
  return {
    bytes: ends.at(-1) ?? 0,
    read(offset, bytes): Promise<Uint8Array> {
      const piece = new Uint8Array(bytes);
      visit(offset, bytes, (own, at) => piece.set(own, at));
      return Promise.resolve(piece);
    },
    write: (offset, piece) => visit(offset, piece.length, (own, at) => own.set(piece.subarray(at, at + own.length))),
  };
}
