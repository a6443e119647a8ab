import { decode, linesOf, numberOf, refuse, requireFile, unquote, type Line, type ReadFile } from './text.ts';

/** One Fortran record of single-precision numbers: its length in bytes, the numbers, and the length again. */
function readRecord(file: string, bytes: Uint8Array): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const length = bytes.length >= 8 ? view.getUint32(0, true) : Infinity;
  if (length + 8 > bytes.length) {
    refuse({ file }, 'This is not a whole Fortran record.', 'Restore the file, or give one value a line as text.');
  }
  return Array.from({ length: Math.floor(length / 4) }, (_, index) => view.getFloat32(4 + 4 * index, true));
}

/** The value of an external time function at each step. */
export function readTimeFunction(read: ReadFile, namedAt: Line, steps: number): number[] {
  const file = unquote(namedAt.text).replace(/^\.\//, '');
  const bytes = requireFile(read, file, namedAt);
  const values = file.endsWith('.bin')
    ? readRecord(file, bytes)
    : Array.from(linesOf(decode(file, bytes), /[#!]/), numberOf);
  if (values.length < steps) {
    const message = `It holds ${values.length} values, but NSTEP is ${steps}.`;
    refuse({ file }, message, 'Give one value for every step; if the file is cut off, restore it.');
  }
  return values.slice(0, steps);
}
