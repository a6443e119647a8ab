import { afterEach, expect, test, vi } from 'vitest';
import { openProject, textOnly } from './fixtures.ts';

afterEach(() => vi.useRealTimers());

function editedModel() {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { models, runs } = openProject();
  const id = models.create('A', textOnly('first'), 'Created');
  const edit = (seconds: number, text: string) => {
    vi.advanceTimersByTime(seconds * 1000);
    models.save(id, 'A', textOnly(text));
  };
  const texts = () => models.history(id).map((revision) => models.readRevision(revision.id).text);
  return { models, runs, id, edit, texts };
}

test('quick edits make one revision; a rest or a run begins another', () => {
  const { runs, id, edit, texts } = editedModel();
  edit(1, 'a');
  edit(1, 'ab');
  edit(120, 'abc');
  runs.create(id);
  edit(1, 'abcd');
  edit(120, 'abcd');
  expect(texts()).toEqual(['abcd', 'abc', 'ab', 'first']);
});

test('unbroken editing still leaves a revision every five minutes', () => {
  const { edit, texts } = editedModel();
  for (let n = 0; n < 25; n++) edit(30, `edit ${n}`);
  expect(texts()).toEqual(['edit 24', 'edit 19', 'edit 9', 'first']);
});

test('restoring brings back the text and the name, and keeps what it replaces', () => {
  const { models, id, edit, texts } = editedModel();
  models.save(id, 'B', textOnly('second'));
  models.restore(models.history(id)[1].id);
  expect(models.list()[0].name).toBe('A');
  edit(1, 'third');
  expect(texts()).toEqual(['third', 'first', 'second', 'first']);
});

test('search takes words as plain text, in names and in documents', () => {
  const { models } = openProject();
  const basin = models.create('Évora basin', textOnly('name: clay'), 'Created');
  const odd = models.create(`100% "o'clock"`, textOnly('name: granite'), 'Created');
  expect(models.search('évora CLAY')).toEqual([basin]);
  expect(models.search('%')).toEqual([odd]);
  expect(models.search("o'clock clay")).toEqual([]);
});

test('a deleted model takes its runs with it, and both come back', () => {
  const { models, runs, id } = editedModel();
  runs.create(id);
  models.setDeleted(id, true);
  expect([models.list()[0].deleted, runs.list().length]).toEqual([true, 0]);
  models.setDeleted(id, false);
  expect([models.list()[0].deleted, runs.list().length]).toEqual([false, 1]);
});
