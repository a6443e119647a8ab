import { CRC_32, crcOf } from '../../formats/crc.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** Eight bits each of red, green, blue and alpha, deflated, with no interlacing. */
const RGBA = [8, 6, 0, 0, 0];

const crc32 = crcOf(CRC_32);

function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}

function chunk(type: string, data: Iterable<number>): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  return [...bigEndian(body.length - type.length), ...body, ...bigEndian(crc32(body))];
}

/** Pixels as a PNG within a URL. Node has no canvas to ask for one. */
export async function pngUrl(pixels: Uint8ClampedArray, width: number, height: number): Promise<string> {
  // Each row begins with the number of its filter, which is 0 for none.
  const [pitch, rows] = [4 * width, new Uint8Array((4 * width + 1) * height)];
  for (let row = 0; row < height; row++)
    rows.set(pixels.subarray(row * pitch, (row + 1) * pitch), row * (pitch + 1) + 1);
  const deflated = new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream('deflate')));
  const bytes = [
    ...SIGNATURE,
    ...chunk('IHDR', [...bigEndian(width), ...bigEndian(height), ...RGBA]),
    ...chunk('IDAT', new Uint8Array(await deflated.arrayBuffer())),
    ...chunk('IEND', []),
  ];
  return `data:image/png;base64,${btoa(bytes.map((byte) => String.fromCharCode(byte)).join(''))}`;
}
