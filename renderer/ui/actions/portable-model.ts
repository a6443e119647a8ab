import { isScalar, parseDocument, visit } from 'yaml';
import { filesNamedIn, type ModelDocument } from '../../../core/formats/model-file.ts';
import { plainFileName, type NamedBytes } from './file-names.ts';

/**
 * A model file and then the files that it names, all for one folder. A path that leads anywhere else, such as
 * `../terrain.asc`, becomes a plain name, in the text too.
 */
export function portableModel(name: string, { text, files }: ModelDocument): NamedBytes[] {
  const modelName = plainFileName(`${name}.yaml`);
  const taken = new Set([modelName.toLowerCase()]);
  const newNames = new Map<unknown, string>();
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
  return [{ name: modelName, bytes: new TextEncoder().encode(renameFiles(text, newNames)) }, ...named];
}

function renameFiles(text: string, newNames: ReadonlyMap<unknown, string>): string {
  if (newNames.size === 0) return text;
  const document = parseDocument(text);
  visit(document, {
    Pair(_, pair) {
      if (!isScalar(pair.key) || pair.key.value !== 'file' || !isScalar(pair.value)) return;
      pair.value.value = newNames.get(pair.value.value) ?? pair.value.value;
    },
  });
  return document.toString({ lineWidth: 0 });
}
