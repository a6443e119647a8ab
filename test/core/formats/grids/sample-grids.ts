import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeFiles } from '../../../../core/formats/grids/decoded-files.ts';
import { filesOf } from '../../../support/files.ts';
import { askPython } from '../../../support/obspy.ts';
import { scratchFolder } from '../../../support/scratch.ts';

let made: Record<string, Uint8Array> | undefined;

/** The files of write_grids.py, decoded. */
export async function sampleGrids() {
  if (made) return made;
  const folder = scratchFolder();
  const names: string[] = askPython(join(import.meta.dirname, 'write_grids.py'), folder);
  made = Object.fromEntries(names.map((name) => [name, new Uint8Array(readFileSync(join(folder, name)))]));
  await decodeFiles(filesOf(made));
  return made;
}
