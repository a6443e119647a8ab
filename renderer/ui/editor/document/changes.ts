import { isCollection, isMap, isScalar, isSeq } from 'yaml';
import type { ModelDocument } from '../../../../core/formats/model-file.ts';
import type { FieldPath } from '../../../../core/model/input-error.ts';
import { pulseOf } from '../../../../core/model/pulse.ts';
import { modelSchema } from '../../../../core/model/schema.ts';
import type { Source } from '../../../../core/model/schema.ts';
import { createNode, printValue, rewrite, setIn, setInText } from './fragment.ts';
import { dataOf, documentOf, modelTextOf, parseModelText, valueOfItem } from './model-text.ts';
import type { ModelText, Piece, Section } from './model-text.ts';
import { isRecord, listAt, namedFiles, valueAt } from './raw.ts';

export type Change = (text: ModelText) => ModelText;

/** What a key of some owner stands for while it is absent, which has to be spelt out once anything is set inside it. */
const IMPLIED = new Map<unknown, (owner: Source) => object>([['pulse', pulseOf]]);
/** Sections that mean something even when empty. */
const KEPT_EMPTY: readonly unknown[] = ['sea'];

/** A file that the changes stop naming is dropped. A text that is not YAML cannot be changed, and is returned as it is. */
export function applyChanges(document: ModelDocument, changes: readonly Change[]): ModelDocument {
  const before = modelTextOf(document);
  if (!before) return document;
  const after = changes.reduce((text, change) => change(text), before);
  const kept = filesIn(after, before);
  const dropped = filesIn(before, after).filter((name) => !kept.includes(name));
  if (!dropped.length) return documentOf(after, document.files);
  const named = namedFiles(dataOf(after));
  return documentOf(
    after,
    new Map([...document.files].filter(([name]) => named.includes(name) || !dropped.includes(name))),
  );
}

/** The files named in the sections that the other text does not share. */
function filesIn(text: ModelText, other: ModelText): string[] {
  return namedFiles(text.sections.filter((section) => !other.sections.includes(section)).map(({ value }) => value));
}

/** Sets a value, or removes its key if the value is undefined. */
export function set(path: FieldPath, value: unknown): Change {
  if (value === undefined) return unset(path);
  const parent = path.slice(0, -1);
  const implied = IMPLIED.get(parent.at(-1));
  return (text) =>
    implied && valueAt(dataOf(text), parent) === undefined
      ? set(parent, { ...implied(valueAt(dataOf(text), parent.slice(0, -1)) ?? {}), [path[path.length - 1]]: value })(
          text,
        )
      : editPiece(text, path, (body, within) => setInText(body, within, value));
}

function unset(path: FieldPath): Change {
  return (text) => {
    if (valueAt(dataOf(text), path) === undefined) return text;
    const parent = valueAt(dataOf(text), path.slice(0, -1));
    const emptiesSection = path.length === 2 && isRecord(parent) && Object.keys(parent).length === 1;
    if (path.length === 1 || (emptiesSection && !KEPT_EMPTY.includes(path[0]))) {
      return { ...text, sections: text.sections.filter(({ key }) => key !== path[0]) };
    }
    return editPiece(text, path, (body, within) => rewrite(body, (document) => document.deleteIn(within)));
  };
}

/** Puts a key in the place of its rivals, as `magnitude` takes the place of `moment`. */
export function choose(parent: FieldPath, key: string, value: unknown, rivals: readonly string[]): Change {
  return (text) =>
    editPiece(text, parent, (body, within) =>
      rewrite(body, (document) => {
        const map: unknown = document.getIn(within, true);
        if (isMap(map)) {
          const present = map.items.map((pair) => pair.key).filter(isScalar);
          const [first, ...rest] = present.filter((name) => [key, ...rivals].includes(String(name.value)));
          map.items = map.items.filter((pair) => !rest.some((name) => name === pair.key));
          if (first) first.value = key;
        }
        setIn(document, [...within, key], value);
      }),
    );
}

/** Rebuilds a list. A number in `order` keeps the item with that index, comments and all; an object is a new item. */
function arrange(path: FieldPath, order: (indices: number[]) => (number | object)[]): Change {
  return (text) => {
    const entries = order([...listAt(dataOf(text), path).keys()]);
    if (entries.every((entry) => typeof entry === 'object')) return set(path, entries)(text);
    const section = text.sections.find(({ key }) => key === path[0]);
    const items = section?.items;
    if (path.length === 1 && items) {
      const indent = /^ */.exec(items[0].body)?.[0];
      const arranged = entries.map((entry) =>
        typeof entry === 'number' ? items[entry] : { lead: '', body: printValue([entry], indent), value: entry },
      );
      return withSection(text, withItems(section, arranged));
    }
    return editPiece(text, path, (body, within) =>
      rewrite(body, (document) => {
        const list: unknown = document.getIn(within, true);
        if (!isSeq(list)) return;
        list.items = entries.map((entry) => (typeof entry === 'number' ? list.items[entry] : createNode(entry)));
        if (path.length === 1 && list.items.some(isCollection)) list.flow = false;
      }),
    );
  };
}

export function insert(path: FieldPath, index: number, values: readonly object[]): Change {
  return arrange(path, (indices) => [...indices.slice(0, index), ...values, ...indices.slice(index)]);
}

export function append(path: FieldPath, values: readonly object[]): Change {
  return insert(path, Infinity, values);
}

export function remove(path: FieldPath, indices: readonly number[]): Change {
  const doomed = new Set(indices);
  return arrange(path, (all) => all.filter((index) => !doomed.has(index)));
}

/** Removes one item of a list that a model can do without, and the list with its last item. */
export function drop(path: FieldPath, index: number): Change {
  return (text) => (listAt(dataOf(text), path).length > 1 ? remove(path, [index]) : unset(path))(text);
}

export function move(path: FieldPath, from: number, to: number): Change {
  return arrange(path, (indices) => indices.toSpliced(from, 1).toSpliced(to, 0, from));
}

/** Hands `edit` the smallest piece that holds the path, and the path within it. */
function editPiece(text: ModelText, path: FieldPath, edit: (body: string, within: FieldPath) => string): ModelText {
  const [key, index] = path;
  const section = text.sections.find((candidate) => candidate.key === key);
  if (section?.items && typeof index === 'number' && index < section.items.length) {
    const item = section.items[index];
    const body = edit(item.body, [0, ...path.slice(2)]);
    const edited = { lead: item.lead, body, value: valueOfItem(body) };
    return withSection(text, withItems(section, section.items.with(index, edited)));
  }
  const whole = section
    ? section.body + (section.items ?? []).map(({ lead, body }) => lead + body).join('')
    : `${key}:\n`;
  const edited = parseModelText(edit(whole, path));
  if (!edited) return text;
  const [fresh] = edited.sections;
  const comments = edited.preamble + edited.trailer;
  return withSection(text, { ...fresh, lead: (section?.lead ?? '') + comments });
}

function withItems(section: Section, items: readonly Piece[]): Section {
  return { ...section, items, value: items.map(({ value }) => value) };
}

/** A new section goes after the last one that the schema lists before it. */
function withSection(text: ModelText, section: Section): ModelText {
  const { sections } = text;
  const at = sections.findIndex(({ key }) => key === section.key);
  if (at >= 0) return { ...text, sections: sections.with(at, section) };
  const keys = Object.keys(modelSchema.shape);
  const earlier = keys.slice(0, keys.indexOf(section.key));
  const place = sections.findLastIndex(({ key }) => earlier.includes(key)) + 1;
  return { ...text, sections: sections.toSpliced(place, 0, section) };
}
