import { expect, test, vi } from 'vitest';
import { withLastPlace, withRecent } from '../../../core/model/recent.ts';

test('recent numbers get the same object, and the oldest is forgotten', () => {
  const compute = vi.fn((key: number) => ({ key }));
  const at = withRecent(2, compute);
  const [zero, one] = [at(0), at(1)];
  expect(at(0)).toBe(zero);
  expect(at(2)).toEqual({ key: 2 });
  expect(at(1)).toBe(one);
  expect(at(0)).toEqual({ key: 0 });
  expect(compute.mock.calls.flat()).toEqual([0, 1, 2, 0]);
});

test('a place is worked out again when either coordinate moves', () => {
  const compute = vi.fn((x: number, y: number) => x + 10 * y);
  const at = withLastPlace(compute);
  expect([at(0, 0), at(0, 0), at(1, 0), at(1, 2), at(1, 2)]).toEqual([0, 0, 1, 21, 21]);
  expect(compute).toHaveBeenCalledTimes(3);
});
