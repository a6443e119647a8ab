import { filesNamedIn, type ModelDocument, renameFiles } from '../../../core/formats/model-file.ts';
import { plainFileName, type NamedBytes } from './file-names.ts';

/**
 * A model file and then the files that it names, all for one folder. A path that leads anywhere else, such as
 * `../terrain.asc`, becomes a plain name, in the text too.
 */
export function portableModel(name: string, { text, files }: ModelDocument): NamedBytes[] {
  const modelName = plainFileName(`${name}.yaml`);
  const taken = new Set([modelName.toLowerCase()]);
  const newNames = new Map<string, string>();
  const named: NamedBytes[] = [];
  for (const path of filesNamedIn(text)) {
    const bytes = files.get(path);
    if (!bytes) continue;
    const base = plainFileName(path.split(/[/\\]/).at(-1) ?? '');
    let unique = base;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${copy}-${base}`;
    taken.add(unique.toLowerCase());
    if (unique !== path) newNames.set(path, unique);
    named.push({ name: unique, bytes });
  }
  return [
    { name: modelName, bytes: new TextEncoder().encode(renameFiles(text, (path) => newNames.get(path) ?? path)) },
    ...named,
  ];
}
