/** The most that is written, read or passed between processes in one piece. */
export const PIECE_BYTES = 4 * 2 ** 20;

/** At least one piece, even of nothing. They are copies, since posting a view would send the whole buffer behind it. */
export function* piecesOf(bytes: Uint8Array): Generator<Uint8Array<ArrayBuffer>> {
  let offset = 0;
  do {
    yield new Uint8Array(bytes.subarray(offset, offset + PIECE_BYTES));
    offset += PIECE_BYTES;
  } while (offset < bytes.length);
}
