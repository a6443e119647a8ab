// Plain data with arrays of floats in it, as bytes: the length of a JSON text, the text, and each array's own bytes.
const LENGTH_BYTES = 4;

/** What JSON cannot hold stands in it as one of these. */
interface StandIn {
  readonly $floats?: readonly [bytesEach: number, at: number, count: number];
  readonly $number?: string;
}

export function packData(data: object): Uint8Array {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const json = JSON.stringify(data, (_, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) } satisfies StandIn;
    if (!(value instanceof Float32Array || value instanceof Float64Array)) return value;
    const standIn: StandIn = { $floats: [value.BYTES_PER_ELEMENT, arrayBytes, value.length] };
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    arrayBytes += value.byteLength;
    return standIn;
  });
  const text = new TextEncoder().encode(json);
  const bytes = new Uint8Array(LENGTH_BYTES + text.length + arrayBytes);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  let at = LENGTH_BYTES;
  for (const part of [text, ...arrays]) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** `pieceAt` gives the bytes in turn, and then nothing. */
export async function unpackData(
  pieceAt: (position: number) => Uint8Array | undefined | Promise<Uint8Array | undefined>,
): Promise<unknown> {
  const pieces: Uint8Array[] = [];
  for (let piece = await pieceAt(0); piece; piece = await pieceAt(pieces.length)) pieces.push(piece);
  const buffer = await new Blob(pieces as Uint8Array<ArrayBuffer>[]).arrayBuffer();
  const first = LENGTH_BYTES + new DataView(buffer).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(buffer.slice(LENGTH_BYTES, first)), (_, value: StandIn | null) => {
    if (!value?.$floats) return value?.$number ? Number(value.$number) : value;
    const [bytesEach, at, count] = value.$floats;
    const own = buffer.slice(first + at, first + at + bytesEach * count);
    return bytesEach === 8 ? new Float64Array(own) : new Float32Array(own);
  });
}
