import { Document, isCollection, isScalar, parseDocument, visit, type Node } from 'yaml';
import { withoutData } from '../model/bulk-data.ts';
import { asWritten } from '../model/file-findings.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import type { Model, ModelFiles } from '../model/schema.ts';
import { parseShape } from '../model/shape-problems.ts';
import { completeModel } from '../model/validate.ts';
import type { ModelEdit } from './import/model-edits.ts';
import { unpackLists } from './list-files.ts';
import { withMeshFile } from './mesh-file.ts';
import { inlineFiles } from './model-files.ts';
import { ModelYaml } from './model-yaml.ts';
import type { Fields } from './raw-model.ts';
import { companionFiles } from './specfem/external-mesh.ts';

/** A model as the user wrote it, comments and faults included, with the bytes of the files that it names. */
export interface ModelDocument {
  readonly text: string;
  readonly files: ModelFiles;
}

/** Problems that already name a file belong to another one, such as a grid of heights, and stay as they are. */
function locate(problems: readonly Problem[], yaml: ModelYaml | undefined, file: string | undefined): Problem[] {
  return problems.map((problem) => {
    if (problem.file !== undefined) return problem;
    const line = problem.line ?? (problem.field && yaml?.lineOf(problem.field));
    return { ...problem, ...(file !== undefined && { file }), ...(line !== undefined && { line }) };
  });
}

/** Adds the file's name, and the line of each problem's field, to problems with the model that `text` gave. */
export function locateProblems(found: readonly Problem[], text: string, fileName?: string, model?: Model): Problem[] {
  const problems = asWritten(found, model?.data);
  const needsLines = problems.some(({ field, line }) => field && line === undefined);
  return locate(problems, needsLines ? new ModelYaml(text) : undefined, fileName);
}

/** What `readModel` does once the text is parsed. Problems carry a field but no line. */
export function modelFromData(input: unknown, files: ModelFiles): Model {
  const { data, findings } = unpackLists(withMeshFile(input, files), files);
  try {
    const warnings = [...(findings?.warnings ?? [])];
    const model = completeModel(inlineFiles(parseShape(data), files, warnings));
    if (findings || warnings.length > 0) model.data = { origins: findings?.origins ?? {}, warnings };
    return model;
  } catch (error) {
    throw error instanceof InputError ? new InputError(asWritten(error.problems, findings)) : error;
  }
}

/** Reads YAML or JSON, and the files that it names. Throws an InputError with the place of every problem. */
export function readModel({ text, files }: ModelDocument, fileName?: string): Model {
  let yaml: ModelYaml | undefined;
  try {
    yaml = new ModelYaml(text);
    return modelFromData(yaml.data(), files);
  } catch (error) {
    throw error instanceof InputError ? new InputError(locate(error.problems, yaml, fileName)) : error;
  }
}

function namesWithin(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'file' in value && typeof value.file === 'string'
    ? [value.file, ...companionFiles(value.file)]
    : Object.values(value).flatMap(namesWithin);
}

/** The paths after `file:`, as written, and those that go with an external mesh. Text that is not YAML names none; `readModel` says what is wrong with it. */
export function filesNamedIn(text: string): string[] {
  try {
    return text.includes('file') ? [...new Set(namesWithin(new ModelYaml(text).data()))] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

const LINE_WIDTH = 120;

/** Lists of numbers go on one line, and so does any other item that is short and holds no list of items. */
function fitsOneLine(node: Node): boolean {
  if (!isCollection(node)) return true;
  if (node.items.every((item) => isScalar(item))) return true;
  const json = JSON.stringify(node);
  return json.length < LINE_WIDTH - 25 && !/\[[[{]/.test(json);
}

function tidy(node: Node | Document): void {
  visit(node, {
    Collection(_, collection, path) {
      if (path.length === 1 && 'contents' in node) return;
      if (fitsOneLine(collection)) collection.flow = true;
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && Math.abs(scalar.value) >= 1e9) scalar.format = 'EXP';
    },
  });
}

/** A model, or the data of one, as tidy YAML, which reads back to the same values. */
export function writeModel(model: Model | Fields): string {
  const document = new Document(withoutData(model), { aliasDuplicateObjects: false });
  tidy(document);
  return document.toString({ lineWidth: 0 });
}

/** Edits a model's text, and keeps its comments. */
export function editModel(text: string, edits: readonly ModelEdit[]): string {
  const document = parseDocument(text);
  const nodeOf = (value: unknown): Node => {
    const node = document.createNode(value, { aliasDuplicateObjects: false });
    tidy(node);
    return node;
  };
  for (const edit of edits) {
    if ('append' in edit) for (const item of edit.append) document.addIn([edit.key], nodeOf(item));
    else if (edit.value === undefined) document.delete(edit.key);
    else document.set(edit.key, nodeOf(edit.value));
  }
  return document.toString({ lineWidth: 0 });
}

/** Gives the paths after `file:` new names. */
export function renameFiles(text: string, renamed: (path: string) => string): string {
  const document = parseDocument(text);
  let changes = 0;
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || key.value !== 'file' || !isScalar(value) || typeof value.value !== 'string') return;
      changes += Number(value.value !== renamed(value.value));
      value.value = renamed(value.value);
    },
  });
  return changes > 0 ? document.toString({ lineWidth: 0 }) : text;
}
