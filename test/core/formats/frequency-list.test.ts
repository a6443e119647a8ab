import { expect, test } from 'vitest';
import { readFrequencies } from '../../../core/formats/frequency-list.ts';

test.each([
  ['2, 0.5;1 0.5', [0.5, 1, 2]],
  ['0.1:0.3:0.1', [0.1, 0.2, 0.3]],
  [' 1 : 2 : 0.75, 5 ', [1, 1.75, 5]],
])('%j gives each frequency once, in order', (text, frequencies) => {
  expect(readFrequencies(text)).toEqual(frequencies);
});

test.each([
  ['', /No frequency/],
  ['0,5', /"0" is not a frequency above 0/],
  ['2:1:0.1', /not a rising range/],
  ['1:2', /not a rising range/],
  ['1:1e9:1e-3', /limit of 200/],
])('%j is refused', (text, pattern) => {
  expect(() => readFrequencies(text)).toThrow(pattern);
});
