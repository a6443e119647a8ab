import { Document, isCollection, isScalar, visit, type Node } from 'yaml';
import { withoutData } from '../model/bulk-data.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import type { Model, ModelFiles } from '../model/schema.ts';
import { parseShape } from '../model/shape-problems.ts';
import { completeModel } from '../model/validate.ts';
import { withMeshFile } from './mesh-file.ts';
import { inlineFiles } from './model-files.ts';
import { ModelYaml } from './model-yaml.ts';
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

/** Adds the file's name, and the line of each problem's field. */
export function locateProblems(problems: readonly Problem[], text: string, fileName?: string): Problem[] {
  const needsLines = problems.some(({ field, line }) => field && line === undefined);
  return locate(problems, needsLines ? new ModelYaml(text) : undefined, fileName);
}

/** What `readModel` does once the text is parsed. Problems carry a field but no line. */
export function modelFromData(data: unknown, files: ModelFiles): Model {
  return completeModel(inlineFiles(parseShape(withMeshFile(data, files)), files));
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

/** A model as tidy YAML, which reads back to the same values. */
export function writeModel(model: Model): string {
  const document = new Document(withoutData(model), { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path) {
      if (path.length === 1 || !fitsOneLine(node)) return;
      node.flow = true;
    },
    Scalar(_, node) {
      if (typeof node.value === 'number' && Math.abs(node.value) >= 1e9) node.format = 'EXP';
    },
  });
  return document.toString({ lineWidth: 0 });
}
