import { CST, Document, isCollection, isMap, isScalar, isSeq, Lexer, parseDocument, Scalar, visit } from 'yaml';
import type { Node, YAMLMap, YAMLSeq } from 'yaml';
import type { FieldPath } from '../../../../core/model/input-error.ts';
import { exact } from '../numbers.ts';

// Edits to a few lines of YAML, through the Document API, which keeps their comments and styles.

const LONGEST_FLOW = 110;
/** As the model's reader has it: every scalar is text, so `1.0e18` and `007` are written back as they were. */
export const AS_TYPED = { schema: 'failsafe', uniqueKeys: false } as const;
const LOOKS_LIKE_NO_TEXT = /^([-+.\d]\S*|true|false|null|~|)$/i;
const LEXER_MARKS = new Set([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);

/** Writes as model files are written by hand: `{ x: [0, 1] }`. The library pads both kinds of bracket or neither. */
export function print(document: Document, indent: string = ''): string {
  const tokens = [...new Lexer().lex(document.toString({ lineWidth: 0, directives: false }))];
  return tokens
    .filter((token) => !LEXER_MARKS.has(token))
    .filter((token, at, all) => token !== ' ' || (all[at - 1] !== '[' && (all[at + 1] !== ']' || all[at - 1] === '\n')))
    .join('')
    .replace(/^(?=.)/gm, indent);
}

/** Small things go on one line; lists of things take a line each. */
export function createNode(value: unknown): Node {
  const node = new Document().createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Map(_key, map) {
      map.flow = JSON.stringify(map).length < LONGEST_FLOW && !map.has('pulse') && !map.has('hills');
    },
    Seq(_key, list) {
      list.flow = list.items.every(isScalar);
    },
    Scalar(_key, scalar) {
      const { value } = scalar;
      scalar.value = typeof value === 'number' ? exact(value) : String(value);
      if (typeof value === 'string' && LOOKS_LIKE_NO_TEXT.test(value)) scalar.type = Scalar.QUOTE_SINGLE;
      // As a block, it would swallow the blank lines that follow it.
      if (/^\s|\s$/.test(String(value))) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return node;
}

export function printValue(value: unknown, indent: string = ''): string {
  const document = new Document(undefined, AS_TYPED);
  document.contents = createNode(value);
  return print(document, indent);
}

export function rewrite(text: string, change: (document: Document) => void): string {
  const document = parseDocument(text, AS_TYPED);
  change(document);
  return print(document, /^ */.exec(text)?.[0]);
}

/** Sets a value, making or replacing whatever is not the right kind of container on the way to it. */
export function setIn(document: Document, path: FieldPath, value: unknown): void {
  const key = path[path.length - 1];
  const parent: unknown = document.getIn(path.slice(0, -1), true);
  if (typeof key === 'number' ? !isSeq(parent) : !isMap(parent)) {
    const container = typeof key === 'number' ? [...Array<null>(key).fill(null), value] : { [key]: value };
    setIn(document, path.slice(0, -1), container);
    return;
  }
  const collection = parent as YAMLMap | YAMLSeq;
  const node = createNode(value);
  const old = collection.get(key, true) as Node | undefined;
  const block = isCollection(node) && !node.flow;
  const comments = [old?.commentBefore, old?.comment];
  [node.commentBefore, node.comment] = block ? [comments.filter(Boolean).join('\n') || undefined, undefined] : comments;
  if (isSeq(collection)) while (collection.items.length < Number(key)) collection.items.push(createNode(null));
  collection.set(key, node);
  if (block) collection.flow = false;
}

/** Like `setIn`, but when one word replaces another, every other character stays as it was. */
export function setInText(text: string, path: FieldPath, value: unknown): string {
  const old: unknown = parseDocument(text, AS_TYPED).getIn(path, true);
  const word = typeof value === 'number' || (typeof value === 'string' && /^[\w .-]+$/.test(value));
  if (word && isScalar(old) && old.range && old.source && old.type === Scalar.PLAIN && !old.tag) {
    return text.slice(0, old.range[0]) + printValue(value).trimEnd() + text.slice(old.range[1]);
  }
  return rewrite(text, (document) => setIn(document, path, value));
}
