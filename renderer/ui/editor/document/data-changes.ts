import { editsBetween } from '../../../../core/formats/import/model-edits.ts';
import type { Fields } from '../../../../core/formats/raw-model.ts';
import { append, type Change, set } from './changes.ts';

/** The changes that turn a model's data into other data, and leave the rest of its text alone. */
export function changesBetween(before: Fields, after: Fields): Change[] {
  return editsBetween(before, after).map((edit) =>
    'append' in edit ? append([edit.key], edit.append) : set([edit.key], edit.value),
  );
}
