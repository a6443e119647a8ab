import type { ModelFiles } from '../../model/schema.ts';
import type { ListKey } from '../../model/schema/list-files.ts';
import { unpackLists } from '../list-files.ts';
import { type Fields, fieldsOf, itemsOf, namesFile } from '../raw-model.ts';

/** A change to one top-level key. A value that is undefined removes it. */
export type ModelEdit = { readonly key: string } & (
  { readonly value: unknown } | { readonly append: readonly object[] }
);

/** The least edits that turn one model's data into another's, so that the rest of its text, comments included, can stay. */
export function editsBetween(before: Fields, after: Fields): ModelEdit[] {
  return Object.keys({ ...before, ...after }).flatMap((key): ModelEdit[] => {
    const [old, items] = [itemsOf(before[key]), itemsOf(after[key])];
    if (JSON.stringify(before[key]) === JSON.stringify(after[key])) return [];
    const onlyGrows = old.length > 0 && old.every((item, index) => item === items[index]);
    return [onlyGrows ? { key, append: items.slice(old.length) as object[] } : { key, value: after[key] }];
  });
}

/** A model's data with one list's files replaced by the items that they give, to be edited. */
export function unpacked(data: Fields, files: ModelFiles, key: ListKey): Fields {
  // Sources set the clock, by which stations' epochs are chosen.
  const whole = fieldsOf(unpackLists(data, files, key === 'receivers' ? ['sources', key] : [key]).data);
  if (!itemsOf(data[key]).some(namesFile)) return data;
  return key === 'sources' ? whole : { ...data, [key]: whole[key] };
}
