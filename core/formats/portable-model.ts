import { filesNamedIn, type ModelDocument } from './model-file.ts';
import { plainFileName } from './safe-text.ts';

/**
 * New paths for a model's files, which lead nowhere but into the folders that `folderFor` gives. It is asked with the
 * number, from 0, of the folder that a file lay in. None takes one of the `reserved` paths.
 */
export function portablePaths(
  { text, files }: ModelDocument,
  folderFor: (index: number) => string,
  reserved: readonly string[] = [],
): Map<string, string> {
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  const [folders, paths] = [[] as string[], new Map<string, string>()];
  for (const path of filesNamedIn(text).filter((named) => files.has(named))) {
    const steps = path.split(/[/\\]/);
    const [base, from] = [plainFileName(steps.pop() ?? ''), steps.join('/')];
    if (!folders.includes(from)) folders.push(from);
    const folder = folderFor(folders.indexOf(from));
    let unique = folder + base;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${folder}${copy}-${base}`;
    taken.add(unique.toLowerCase());
    paths.set(path, unique);
  }
  return paths;
}
