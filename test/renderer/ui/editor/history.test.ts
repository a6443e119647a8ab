import { expect, test } from 'vitest';
import { abandon, record, redo, undo, type History } from '../../../../renderer/ui/editor/document/history.ts';

const EMPTY: History<string> = { past: [], future: [] };

test('undo and redo walk the states, and stop at the ends', () => {
  const back = undo(record(record(EMPTY, 'a'), 'b'), 'c');
  const first = undo(back.history, back.state);
  expect([back.state, first.state, undo(first.history, first.state)]).toEqual(['b', 'a', undefined]);
  const forth = redo(back.history, back.state);
  expect([forth.state, redo(forth.history, forth.state)]).toEqual(['c', undefined]);
});

test('a new edit ends what could be redone', () => {
  const back = undo(record(EMPTY, 'a'), 'b');
  expect(redo(record(back.history, back.state), 'c')).toBeUndefined();
});

test('a gesture is one step, until something else comes between', () => {
  const drag = Symbol();
  const dragged = record(record(EMPTY, 'a', drag), 'b', drag);
  expect(dragged.past).toEqual(['a']);
  expect(record(record(dragged, 'c'), 'd', drag).past).toEqual(['a', 'c', 'd']);
  expect(record(undo(dragged, 'c').history, 'a', drag).past).toEqual(['a']);
});

test('an abandoned gesture leaves no trace, and what could be redone still can', () => {
  const typing = Symbol();
  const { history } = undo(record(EMPTY, 'a'), 'b');
  expect(abandon(record(history, 'a', typing), typing)).toEqual({ state: 'a', history });
  expect(abandon(record(history, 'a'), typing)).toBeUndefined();
});
