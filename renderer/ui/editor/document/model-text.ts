import { isMap, isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { Document, Node, ParsedNode } from 'yaml';
import type { ModelDocument } from '../../../../core/formats/model-file.ts';
import { ModelYaml } from '../../../../core/formats/model-yaml.ts';
import { InputError } from '../../../../core/model/input-error.ts';
import { AS_TYPED, print } from './fragment.ts';
import { isRecord, valueAt } from './raw.ts';

/** Whole lines of the text: the blank lines and comments above an entry, the entry, and what it means. */
export interface Piece {
  readonly lead: string;
  readonly body: string;
  readonly value: unknown;
}

/** A top-level key. If it holds a block list, `body` is only the key's line and each item is a piece. */
export interface Section extends Piece {
  readonly key: string;
  readonly items?: readonly Piece[];
}

/**
 * A model's text, cut where the YAML parser found its entries. An edit parses and rewrites one piece, so it costs the
 * same among thousands of receivers as among three, and leaves every other line as it was typed.
 */
export interface ModelText {
  readonly preamble: string;
  readonly sections: readonly Section[];
  readonly trailer: string;
}

export function textOf({ preamble, sections, trailer }: ModelText): string {
  const pieces = sections.flatMap((section) => [section, ...(section.items ?? [])]);
  return preamble + pieces.map(({ lead, body }) => lead + body).join('') + trailer;
}

export function dataOf({ sections }: ModelText): Record<string, unknown> {
  return Object.fromEntries(sections.map(({ key, value }) => [key, value]));
}

/** Undefined if the model's reader can make nothing of the text. */
export function parseModelText(typed: string): ModelText | undefined {
  let data: unknown;
  try {
    data = new ModelYaml(typed).data();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const options = { ...AS_TYPED, keepSourceTokens: true };
  let text = typed.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  if (!text.endsWith('\n')) text += '\n';
  let document = parseDocument(text, options);
  if (!canCut(document, text)) {
    text = inBlockStyle(document);
    document = parseDocument(text, options);
  }
  return canCut(document, text) && isRecord(data) ? cut(document, text, data) : undefined;
}

/** What one item of a top-level list means. */
export function valueOfItem(body: string): unknown {
  return valueAt(new ModelYaml(`list:\n${body}`).data(), ['list', 0]);
}

const parsed = new WeakMap<ModelDocument, ModelText | undefined>();

export function modelTextOf(document: ModelDocument): ModelText | undefined {
  if (!parsed.has(document)) parsed.set(document, parseModelText(document.text));
  return parsed.get(document);
}

export function documentOf(text: ModelText, files: ModelDocument['files']): ModelDocument {
  const document = { text: textOf(text), files };
  parsed.set(document, text);
  return document;
}

function canCut(document: Document.Parsed, text: string): boolean {
  const root = document.contents;
  if (!isMap(root) || root.flow || document.directives.docEnd) return false;
  let aliased = false;
  if (text.includes('*')) visit(document, { Alias: () => void (aliased = true) });
  return (
    !aliased &&
    root.items.every(({ key }) => isScalar(key) && key.value !== '<<' && lineStart(text, key.range[0]) === key.range[0])
  );
}

/** JSON, and YAML whose entries lean on each other through aliases, become entries that stand alone. */
function inBlockStyle(document: Document.Parsed): string {
  visit(document, {
    Alias: (_key, alias) => Object.assign(alias.resolve(document)?.clone() as Node, { anchor: undefined }),
  });
  const root = document.contents;
  if (isMap(root) && root.flow) {
    root.flow = false;
    for (const { value } of root.items) if (isSeq(value) && value.items.some(isMap)) value.flow = false;
    visit(root, { Scalar: (role, scalar) => void (role === 'key' && (scalar.type = undefined)) });
  }
  document.directives.docEnd = false;
  return print(document);
}

function cut(document: Document.Parsed, text: string, data: Record<string, unknown>): ModelText {
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const starts = pairs.map(({ key }) => key.range[0]);
  const end = leadStart(text, text.length, 0);
  const sections = piecesAt(text, starts, end).map(({ lead, body }, index): Section => {
    const key = String(pairs[index].key);
    const section = { key, lead: index ? lead : '', body, value: data[key] };
    const dashes = dashOffsets(pairs[index].value);
    if (!dashes.length) return section;
    const items = piecesAt(text, dashes, starts[index] + body.length);
    return {
      ...section,
      body: text.slice(starts[index], lineStart(text, dashes[0]) - items[0].lead.length),
      items: items.map((item, at) => ({ ...item, value: (section.value as unknown[])[at] })),
    };
  });
  return { preamble: text.slice(0, starts[0]), sections, trailer: text.slice(end) };
}

function dashOffsets(node: ParsedNode | null): number[] {
  if (node?.srcToken?.type !== 'block-seq') return [];
  const tokens = node.srcToken.items.flatMap(({ start }) => start);
  return tokens.filter(({ type }) => type === 'seq-item-ind').map(({ offset }) => offset);
}

function piecesAt(text: string, offsets: readonly number[], end: number): Omit<Piece, 'value'>[] {
  const lines = offsets.map((offset) => lineStart(text, offset));
  const leads = lines.map((line, index) => leadStart(text, line, offsets[index] - line));
  return lines.map((line, index) => ({
    lead: text.slice(leads[index], line),
    body: text.slice(line, leads[index + 1] ?? end),
  }));
}

function lineStart(text: string, offset: number): number {
  return offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
}

/** Goes up over blank lines and comments. A deeper comment belongs to the entry above, or is text within it. */
function leadStart(text: string, line: number, indent: number): number {
  while (line > 0) {
    const above = lineStart(text, line - 1);
    const content = text.slice(above, line);
    const column = content.search(/\S/);
    if (column >= 0 && (content[column] !== '#' || column > indent)) break;
    line = above;
  }
  return line;
}
