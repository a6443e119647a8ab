import { MESH_FOLDER } from './interfaces.ts';
import type { Range } from './mesh-par-file.ts';
import { columnsOf, decode, integerOf, linesOf, numberOf, refuseCutOff, type Line, type ReadFile } from './text.ts';

export interface Cavity {
  readonly row: Line;
  readonly box: Record<'x' | 'y' | 'z', Range>;
}

/** Decks without cavities name a file that is absent, or that counts none. Its headings need no comment mark. */
export function readCavities(read: ReadFile, namedAt: Line | undefined): Cavity[] {
  const file = MESH_FOLDER + namedAt?.text;
  const bytes = namedAt && read(file);
  const lines = bytes ? [...linesOf(decode(file, bytes))].filter(({ text }) => /^[-+.\d]/.test(text)) : [];
  return Array.from({ length: lines.length && Math.min(integerOf(lines[0], 0), lines.length) }, (_, index) => {
    const row = lines[index + 1] ?? refuseCutOff(file, lines.at(-1), `cavity ${index + 1}`);
    const [x0, x1, y0, y1, z0, z1] = Object.values(columnsOf(row, ['x0', 'x1', 'y0', 'y1', 'z0', 'z1'])).map(numberOf);
    return { row, box: { x: [x0, x1], y: [y0, y1], z: [z0, z1] } };
  });
}
