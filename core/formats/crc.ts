/** The polynomials, with their bits reversed. */
export const [CRC_32, CRC_32C] = [0xedb88320, 0x82f63b78];

/** Gives the function that finds the checksum of some pieces, taken as one. */
export function crcOf(polynomial: number): (...pieces: readonly ArrayLike<number>[]) => number {
  const table = Int32Array.from({ length: 256 }, (_, remainder) => {
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? polynomial : 0);
    return remainder;
  });
  return (...pieces) => {
    let state = -1;
    for (const piece of pieces) {
      for (let at = 0; at < piece.length; at++) state = table[(state ^ piece[at]) & 255] ^ (state >>> 8);
    }
    return ~state >>> 0;
  };
}
