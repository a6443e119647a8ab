import { applyFiles } from '../../../core/formats/import/apply-files.ts';
import type { FileChoice } from '../../../core/formats/import/file-use.ts';
import { unpacked } from '../../../core/formats/import/model-edits.ts';
import { previewFile } from '../../../core/formats/import/preview.ts';
import type { Preview } from '../../../core/formats/import/preview-parts.ts';
import { filesNamedIn, type ModelDocument, writeModel } from '../../../core/formats/model-file.ts';
import { type Fields, itemsOf } from '../../../core/formats/raw-model.ts';
import { freeFileName } from '../../../core/formats/safe-text.ts';
import { InputError, type Problem } from '../../../core/model/input-error.ts';
import type { ModelFiles } from '../../../core/model/schema.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import { type Analysis, analyse } from '../editor/analysis.ts';
import { applyChanges } from '../editor/document/changes.ts';
import { changesBetween } from '../editor/document/data-changes.ts';
import { dataOf, modelTextOf } from '../editor/document/model-text.ts';

export interface Target {
  readonly into: 'new' | 'add' | 'replace';
  readonly fit: boolean;
}

/** What the files would make, before anything is changed. There is no document if they cannot be put together. */
export interface Draft extends Analysis {
  readonly document?: ModelDocument;
  readonly notes: readonly string[];
}

/** More sources than this stay in their file. */
const MOST_UNPACKED = 200;

function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  throw error;
}

export function tryPreview(files: ModelFiles, choice: FileChoice): Preview | { readonly problems: readonly Problem[] } {
  try {
    return previewFile(files.get(choice.file) ?? new Uint8Array(), choice);
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

/** The files, under names that the model does not use for other bytes. */
export function namedApart(offered: ModelFiles, model: ModelFiles | undefined): ModelFiles {
  const files = new Map<string, Uint8Array>();
  for (const [name, bytes] of offered) {
    const differs = (other: Uint8Array | undefined): boolean =>
      !!other && (other.length !== bytes.length || other.some((byte, n) => byte !== bytes[n]));
    files.set(freeFileName(name, { has: (other) => files.has(other) || differs(model?.get(other)) }), bytes);
  }
  return files;
}

/** Point sources are written out, so that they can be seen and edited like any other. */
function withSourcesShown(data: Fields, files: ModelFiles): Fields {
  try {
    const shown = unpacked(data, files, 'sources');
    return itemsOf(shown.sources).length <= MOST_UNPACKED ? shown : data;
  } catch (error) {
    problemsOf(error);
    return data;
  }
}

export function draftOf(
  choices: readonly FileChoice[],
  offered: ModelFiles,
  open: ModelDocument | undefined,
  { into, fit }: Target,
  device: DeviceProfile | undefined,
): Draft {
  if (choices.length === 0) return { notes: [], problems: [] };
  const text = into === 'new' ? undefined : open && modelTextOf(open);
  const before = text && dataOf(text);
  const files = new Map([...(before ? (open?.files ?? []) : []), ...offered]);
  try {
    const { data, notes } = applyFiles(choices, files, { into: before, replace: into === 'replace', fit });
    const written = (after: Fields): ModelDocument => {
      const edited = before && open ? applyChanges(open, changesBetween(before, after)).text : writeModel(after);
      const named = new Set(filesNamedIn(edited));
      return { text: edited, files: new Map([...files].filter(([name]) => named.has(name))) };
    };
    // The analysis is of the files by name, whose readers' warnings would be lost in unpacking.
    const document = written(choices.some(({ use }) => use === 'sources') ? withSourcesShown(data, files) : data);
    return { ...analyse(written(data), device), document, notes };
  } catch (error) {
    return { notes: [], problems: problemsOf(error) };
  }
}

/** Files go into the open model if it can take them as it is. An event with its stations begins a study of its own. */
export function likelyTarget(
  choices: readonly FileChoice[],
  offered: ModelFiles,
  open: ModelDocument | undefined,
): Target {
  const has = (wanted: string): boolean => choices.some(({ use }) => use === wanted);
  const adding: Target = { into: 'add', fit: false };
  const fresh: Target = { into: 'new', fit: false };
  if (!open || !modelTextOf(open) || (has('sources') && has('receivers'))) return fresh;
  const { problems } = draftOf(choices, offered, open, adding, undefined);
  return problems.length <= analyse(open, undefined).problems.length ? adding : fresh;
}
