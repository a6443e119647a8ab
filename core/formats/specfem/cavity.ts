import type { Problem } from '../../model/input-error.ts';
import { typedNumber } from '../typed-number.ts';
import { MESH_FOLDER } from './interfaces.ts';
import { decode, linesOf, problemAt, type Line, type ReadFile } from './text.ts';

/** Decks without cavities name a file that is absent, or that counts none. */
export function findCavities(read: ReadFile, namedAt: Line | undefined): Problem[] {
  const bytes = namedAt && read(MESH_FOLDER + namedAt.text);
  if (!bytes) return [];
  const lines = [...linesOf(decode(MESH_FOLDER + namedAt.text, bytes))];
  const count = lines.map(({ text }) => typedNumber(text.split(/\s/)[0])).find(Number.isFinite);
  return count ? [problemAt(namedAt, 'Cavities are not supported.', 'Set CAVITY_FILE = no_cavity.dat.')] : [];
}
