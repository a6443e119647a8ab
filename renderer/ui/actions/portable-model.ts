import { type ModelDocument, renameFiles } from '../../../core/formats/model-file.ts';
import { portablePaths } from '../../../core/formats/portable-model.ts';
import { plainFileName } from '../../../core/formats/safe-text.ts';
import type { NamedBytes } from './file-names.ts';

/**
 * A model file and then the files that it names, all for one folder. A path that leads anywhere else, such as
 * `../terrain.asc`, becomes a plain name, in the text too.
 */
export function portableModel(name: string, document: ModelDocument): NamedBytes[] {
  const modelName = plainFileName(`${name}.yaml`);
  const paths = portablePaths(document, () => '', [modelName]);
  const text = renameFiles(document.text, (path) => paths.get(path) ?? path);
  return [
    { name: modelName, bytes: new TextEncoder().encode(text) },
    ...Array.from(paths, ([from, to]) => ({ name: to, bytes: document.files.get(from) ?? new Uint8Array() })),
  ];
}
