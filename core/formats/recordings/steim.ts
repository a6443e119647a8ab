const FRAME_BYTES = 64;

type Packing = readonly [count: number, bits: number];

/** How a word of Steim 2 is packed, by the two bits for it in the frame's first word and then by its own first two. */
const STEIM_2: Readonly<Record<number, readonly (Packing | undefined)[]>> = {
  2: [undefined, [1, 30], [2, 15], [3, 10]],
  3: [[5, 6], [6, 5], [7, 4], undefined],
};

/** Undoes Steim's compression of differences. Undefined if the frames do not end on the last sample that they state. */
export function decodeSteim(
  view: DataView,
  level: 1 | 2,
  count: number,
  littleEndian: boolean,
): Int32Array | undefined {
  if (view.byteLength < FRAME_BYTES) return undefined;
  const values = new Int32Array(count);
  let done = 0;
  // The first difference leads from the record before, and the first sample is given whole in its place.
  const add = (difference: number): void => {
    if (done < count) values[done] = done === 0 ? view.getInt32(4, littleEndian) : values[done - 1] + difference;
    done++;
  };
  for (let frame = 0; frame + FRAME_BYTES <= view.byteLength && done < count; frame += FRAME_BYTES) {
    const kinds = view.getUint32(frame, littleEndian);
    for (let slot = frame === 0 ? 3 : 1; slot < 16 && done < count; slot++) {
      const [at, kind] = [frame + 4 * slot, (kinds >>> (30 - 2 * slot)) & 3];
      const word = view.getInt32(at, littleEndian);
      if (kind === 0) continue;
      if (kind === 1) for (let n = 0; n < 4; n++) add(view.getInt8(at + n));
      else if (level === 1 && kind === 2) for (let n = 0; n < 4; n += 2) add(view.getInt16(at + n, littleEndian));
      else if (level === 1) add(word);
      else {
        const packing = STEIM_2[kind][word >>> 30];
        if (!packing) return undefined;
        for (let n = packing[0]; n > 0; n--) add((word << (32 - n * packing[1])) >> (32 - packing[1]));
      }
    }
  }
  return done >= count && values[count - 1] === view.getInt32(8, littleEndian) ? values : undefined;
}
