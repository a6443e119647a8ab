import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { Alias, Document, Node, Scalar, YAMLError, YAMLMap } from 'yaml';
import { InputError, type FieldPath, type Problem } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import { figure, quote } from '../model/wording.ts';
import { typedNumber } from './typed-number.ts';

const SWITCHES: ReadonlyMap<string, boolean> = new Map([
  ['true', true],
  ['false', false],
]);

/** Keys whose values stay as typed, so that stations 001, NO and 1E5 keep their names. */
const TEXT_KEYS: ReadonlySet<unknown> = new Set([
  'name',
  'network',
  'description',
  'file',
  'volume',
  'variable',
  'event',
  'moving',
]);

function syntaxAdvice({ code, message }: YAMLError, line: string): Pick<Problem, 'message' | 'remedy'> {
  if (/parameter: *\[? *[\w., ]*\w\[/.test(line.slice(0, 1000))) {
    const remedy = 'Write it with dots, as in layers.0.vs, or put it in quotes.';
    return { message: 'Within braces or brackets, YAML takes the brackets of a path for a list.', remedy };
  }
  if (code === 'TAB_AS_INDENT') return { message: 'The line is indented with a tab.', remedy: 'Indent with spaces.' };
  if (code === 'MULTIPLE_DOCS') return { message: 'A second model begins here.', remedy: 'Keep one model in a file.' };
  if (/end with a [\]}]|Missing closing/.test(message)) {
    return {
      message: 'A bracket, brace or quote is not closed.',
      remedy: 'Close it, or check that the file is not cut off.',
    };
  }
  return {
    message: `This is not valid YAML: ${message.slice(0, 120)}.`,
    remedy: 'Check the indentation and the space after each colon, and put text that holds a colon in quotes.',
  };
}

/** The text of a model file, parsed as YAML or JSON, with the line of every field. */
export class ModelYaml {
  readonly #lines = new LineCounter();
  readonly #text: string;
  readonly #document: Document;
  readonly #anchored = new Map<Alias, Node | undefined>();
  #valuesLeft = 0;

  constructor(text: string) {
    if (text.length > LIMITS.modelBytes) {
      throw new InputError({
        message: `The model file is larger than the limit of ${LIMITS.modelBytes / 2 ** 20} MB.`,
        remedy: 'Move grids and samples into files of their own, named with file:.',
      });
    }
    // Every scalar is read as text, since only its key says whether it is a number. Keys are compared in `#map`.
    const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter: this.#lines };
    // Text copied from a page brings no-break spaces, which YAML would take for letters.
    this.#text = text
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00A0', ' ');
    this.#document = parseDocument(this.#text, options);
  }

  /** The content as plain data. Throws an InputError if the text is not YAML. */
  data(): unknown {
    const { errors, contents } = this.#document;
    // Errors after the first are mostly its consequences.
    if (errors.length > 0) {
      const line = this.#lineAt(errors[0].pos[0]);
      throw new InputError({ line, ...syntaxAdvice(errors[0], this.#text.split('\n', line)[line - 1] ?? '') });
    }
    if (!isMap(contents)) {
      const remedy = 'A model file begins with the line "lobatto: 1"; start from an example.';
      throw new InputError({ line: 1, message: contents ? 'This is not a model file.' : 'The file is empty.', remedy });
    }
    const ending = this.#text.trimEnd();
    if (/^[ -]*\w+:$/.test(ending.slice(ending.lastIndexOf('\n') + 1))) {
      const remedy = 'Check that it is not cut off; give the value or remove the key.';
      throw new InputError({ line: this.#lineAt(ending.length - 1), message: 'The file ends at a key.', remedy });
    }
    this.#valuesLeft = LIMITS.values;
    return this.#value(contents, []);
  }

  /** The line of a field or, if it is not in the text, of the nearest field that holds it. */
  lineOf(field: FieldPath): number | undefined {
    let node: unknown = this.#document.contents;
    let line = this.#lineOfNode(node);
    for (const key of field) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
      node = isSeq(node) && typeof key === 'number' ? node.items[key] : pair?.value;
      line = this.#lineOfNode(pair?.key ?? node) ?? line;
    }
    return line;
  }

  #lineAt(offset: number): number {
    return Math.max(this.#lines.linePos(offset).line, 1);
  }

  #lineOfNode(node: unknown): number | undefined {
    return isNode(node) && node.range ? this.#lineAt(node.range[0]) : undefined;
  }

  #fault(node: unknown, field: FieldPath, message: string, remedy: string): InputError {
    return new InputError({ line: this.#lineOfNode(node), field, message, remedy });
  }

  /** One pass finds the targets of all aliases; the library would search the document for each. */
  #target(alias: Alias, field: FieldPath): Node {
    if (this.#anchored.size === 0) {
      const anchors = new Map<string, Node>();
      visit(this.#document, {
        Node: (_, node) => {
          if (isAlias(node)) this.#anchored.set(node, anchors.get(node.source));
          else if (node.anchor) anchors.set(node.anchor, node);
        },
      });
    }
    const target = this.#anchored.get(alias);
    if (target) return target;
    throw this.#fault(alias, field, `Nothing above is marked &${alias.source}.`, 'Mark the value, or quote this text.');
  }

  #value(node: unknown, field: FieldPath): unknown {
    if (--this.#valuesLeft < 0 || field.length > LIMITS.nesting) {
      const message = `The model passes the limit of ${figure(LIMITS.values)} values or ${LIMITS.nesting} levels.`;
      throw this.#fault(node, field.slice(0, 1), message, 'Look for aliases that repeat each other.');
    }
    if (isAlias(node)) return this.#value(this.#target(node, field), field);
    if (isSeq(node)) return node.items.map((item, index) => this.#value(item, [...field, index]));
    if (isMap(node)) return this.#map(node, field);
    return isScalar(node)
      ? scalarValue(node, TEXT_KEYS.has(field.findLast((key) => typeof key === 'string')))
      : undefined;
  }

  #map({ items }: YAMLMap, field: FieldPath): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    for (const { key, value } of items) {
      const name = isScalar(key) ? String(key.value) : String(key);
      // A number that a comma has split may leave the same "key" twice; the schema explains that better.
      if (entries.has(name) && value) {
        throw this.#fault(key, [...field, name], `The key ${quote(name)} is given twice.`, 'Keep one.');
      }
      entries.set(name, this.#value(value, [...field, name]));
    }
    const merged = [entries.get('<<')].flat().filter((item) => typeof item === 'object' && item !== null);
    if (merged.length > 0) entries.delete('<<');
    return Object.fromEntries([...merged.reverse().flatMap((item) => Object.entries(item)), ...entries]);
  }
}

function scalarValue({ value, type }: Scalar, isText: boolean): unknown {
  const text = typeof value === 'string' ? value : '';
  if (type === 'PLAIN' && (text === '' || (!isText && (text === 'null' || text === '~')))) return undefined;
  return isText ? text : (typedNumber(text) ?? SWITCHES.get(text.toLowerCase()) ?? text);
}
