import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesText, exact, readTyped, secondsText, ticks } from '../../../../renderer/ui/editor/numbers.ts';

test.each(['-', '.', '-.', '1e', '1.5e-', '−'])('%s is on its way to a number', (text) => {
  expect(readTyped(text).state).toBe('unfinished');
});

test.each(['1,5', '1,500', '2 km', '0x10', '1e999', 'Infinity', '1.2.3', 'e5'])('%s is not a number', (text) => {
  expect(readTyped(text).state).toBe('wrong');
});

test('a number in a field reads back as itself', () => {
  const numbers = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(
      numbers,
      (value) => void expect(readTyped(exact(value))).toEqual({ state: 'number', value: value + 0 }),
    ),
  );
});

test('ticks are round, and figures take a unit of their size', () => {
  expect(ticks(0.65, -0.1, 4)).toEqual([0, 0.2, 0.4, 0.6]);
  expect(ticks(1, 1, 4)).toEqual([]);
  expect([secondsText(0.00512, 3), secondsText(150, 2), bytesText(2.345e9 + 1)]).toEqual([
    '5.12 ms',
    '2.5 min',
    '2.35 GB',
  ]);
});
