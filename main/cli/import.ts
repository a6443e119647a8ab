import { mkdirSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { decodeFiles } from '../../core/formats/grids/decoded-files.ts';
import { applyFiles } from '../../core/formats/import/apply-files.ts';
import type { FileChoice, FileUse } from '../../core/formats/import/file-use.ts';
import { likelyChoices } from '../../core/formats/import/likely-use.ts';
import { editsBetween } from '../../core/formats/import/model-edits.ts';
import { previewFile } from '../../core/formats/import/preview.ts';
import {
  editModel,
  locateProblems,
  type ModelDocument,
  readModel,
  renameFiles,
  writeModel,
} from '../../core/formats/model-file.ts';
import { ModelYaml } from '../../core/formats/model-yaml.ts';
import { fieldsOf } from '../../core/formats/raw-model.ts';
import { InputError, type Problem } from '../../core/model/input-error.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { someOf } from '../../core/model/wording.ts';
import { planRun } from '../../core/solver/plan.ts';
import { entryAt, filesAt, readFile } from '../io/files.ts';
import { deckFolderOf, isModelPath } from '../io/input-paths.ts';
import { loadDocument, loadInput } from '../io/load-input.ts';
import { print, printJson, say, sayFirst, table, warn } from './terminal.ts';
import { writeWhole } from '../io/whole-files.ts';
import { requireWritable } from './writable.ts';

export interface ImportFlags {
  readonly out?: string;
  readonly into?: string;
  readonly replace?: boolean;
  readonly fit?: boolean;
  readonly as?: readonly (FileUse | 'auto')[];
  readonly event?: string;
  readonly variable?: string;
  readonly frequency?: number;
  readonly duration?: number;
  readonly json?: boolean;
}

function checkFlags({ out, into, ...flags }: ImportFlags): void {
  const [idle] = (['replace', 'fit'] as const).filter((flag) => flags[flag] && !into);
  if (idle)
    throw new InputError({
      message: `--${idle} changes the model that --into names.`,
      remedy: 'Give --into, or leave it out.',
    });
  if (out === undefined) return;
  if (!isModelPath(out))
    throw new InputError({ file: out, message: 'This is not the name of a model file.', remedy: 'End it with .yaml.' });
  if (entryAt(out) && resolve(out) !== resolve(into ?? '')) {
    throw new InputError({
      file: out,
      message: 'It exists already.',
      remedy: 'Give --out another name, or the same one as --into.',
    });
  }
  requireWritable(out, 'file', '--out');
}

/** A path as a model file in `folder` names it. */
function pathFrom(folder: string, path: string): string {
  const near = relative(folder, resolve(path));
  return (near.startsWith(`..${sep}..${sep}..${sep}`) ? resolve(path) : near).split(sep).join('/');
}

function moved({ text, files }: ModelDocument, from: string, to: string): ModelDocument {
  const renamed = (path: string): string =>
    isAbsolute(path) || resolve(from) === resolve(to) ? path : pathFrom(to, resolve(from, path));
  return {
    text: renameFiles(text, renamed),
    files: new Map(Array.from(files, ([path, bytes]) => [renamed(path), bytes])),
  };
}

/** The warnings of a model that can be run. It throws for one that cannot. */
function warningsOf(document: ModelDocument, name: string): Problem[] {
  const model = readModel(document, name);
  try {
    return locateProblems(planRun(model).warnings, document.text, name, model);
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(locateProblems(error.problems, document.text, name, model))
      : error;
  }
}

/** A model with faults is written all the same, unless it would take the place of the one that it came from. */
function finish(document: ModelDocument, { out, into, json }: ImportFlags, report: object): void {
  const write = (): void => {
    if (out === undefined) return;
    mkdirSync(dirname(out), { recursive: true });
    writeWhole(out, document.text);
    say(`Wrote ${out}`);
  };
  const inPlace = resolve(out ?? '') === resolve(into ?? '');
  if (!inPlace) write();
  const warnings = warningsOf(document, out ?? 'the model');
  if (inPlace) write();
  warn(warnings);
  if (json) printJson({ ...report, model: document.text, warnings });
  else if (out === undefined) print(document.text);
}

async function importDeck(folder: string, flags: ImportFlags): Promise<void> {
  const { document, warnings } = await loadInput(folder);
  warn(warnings);
  finish(moved(document, deckFolderOf(folder) ?? folder, dirname(flags.out ?? '.')), flags, {});
}

/** Shows what was understood of each file, and then makes a model that names them. */
export async function importFiles(paths: readonly string[], flags: ImportFlags): Promise<void> {
  checkFlags(flags);
  if (paths.length === 1 && deckFolderOf(paths[0])) return importDeck(paths[0], flags);
  const { out, into } = flags;
  const folder = dirname(out ?? into ?? '.');
  const listed = paths.flatMap((path, index) =>
    filesAt(path).map((file) => ({ name: pathFrom(folder, file), file, use: flags.as?.at(index) })),
  );
  if (listed.length === 0)
    throw new InputError({ file: paths[0], message: 'This folder holds no files.', remedy: 'Name the files.' });
  const files = new Map(listed.map(({ name, file }) => [name, readFile(file, LIMITS.namedFileBytes)]));
  await decodeFiles(files);
  const read = likelyChoices(files).map((likely) => {
    const { use = 'auto' } = listed.find(({ name }) => name === likely.file) ?? {};
    const choice: FileChoice = {
      ...likely,
      ...(use !== 'auto' && { use }),
      variable: flags.variable ?? likely.variable,
      event: flags.event,
    };
    const { sketch, ...preview } = previewFile(files.get(choice.file) ?? new Uint8Array(), choice);
    return { choice, preview };
  });
  for (const {
    choice,
    preview: { format, facts, notes, events, variables },
  } of flags.json ? [] : read) {
    const offers = [
      ...(events ? [['Events', `${someOf(events, 20)}: choose with --event`]] : []),
      ...(variables ? [['Grids', `${someOf(variables, 20)}: choose with --variable`]] : []),
    ];
    const rows = [...facts, ...offers, ...notes.map((note) => ['Note', note])];
    print(
      `${choice.file}: ${format}, as ${choice.use}\n${table(
        rows.map(([label, text]) => [`  ${label}`, text]),
        2,
      )}\n`,
    );
  }
  const previews = read.map(({ choice, preview }) => ({
    file: choice.file,
    use: choice.use,
    ...preview,
    facts: Object.fromEntries(preview.facts),
  }));
  if (out === undefined && into === undefined)
    return flags.json ? printJson({ files: previews }) : say('Add --out model.yaml to make a model of them.');

  const base = into === undefined ? undefined : moved(await loadDocument(into), dirname(into), folder);
  const before = base && fieldsOf(new ModelYaml(base.text).data());
  const all = new Map([...(base?.files ?? []), ...files]);
  const { data, notes } = applyFiles(
    read.map(({ choice }) => choice),
    all,
    { ...flags, into: before },
  );
  sayFirst('note', notes);
  finish(
    { text: base && before ? editModel(base.text, editsBetween(before, data)) : writeModel(data), files: all },
    flags,
    { files: previews, notes },
  );
}
