import { expect, test } from 'vitest';
import { WordList } from '../../../core/mesh/word-list.ts';

test.for([0, 1, 2 ** 14, 2 ** 15 + 3])('a list of %i words gives them back', (length) => {
  const words = new Uint32Array(length).map((_, at) => Math.imul(at + 1, 0x9e3779b1));
  const list = new WordList();
  for (const word of words) list.push(word);
  expect(list.toArray(Uint32Array)).toEqual(words);
  expect(words.map((_, at) => list.at(at))).toEqual(words);
});
