import { expect, test } from 'vitest';
import { SeriesCache } from '../../../core/seismograms/series-cache.ts';
import { decimate, fillExtremes, valueNear, within } from '../../../core/seismograms/series.ts';

const counting = { start: 0.1, interval: 0.1, values: Float64Array.from({ length: 10 }, (_, n) => n) };

function spiked(at: number) {
  const values = new Float32Array(10_000);
  values.set([-7, 5], at);
  return { start: -1, interval: 0.001, values };
}

test('a window takes the samples on its edges, and none outside the trace', () => {
  expect([...within(counting, [0.3, 0.7]).values]).toEqual([2, 3, 4, 5, 6]);
  expect(within(counting, [0.25, 9]).start).toBeCloseTo(0.3, 12);
  expect(within(counting, [-5, -1]).values).toHaveLength(0);
  expect(within(counting, [5, 6]).values).toHaveLength(0);
  expect([0, 0.34, 1.04, 1.06].map((time) => valueNear(counting, time))).toEqual([undefined, 2, 9, undefined]);
});

test.each([0, 1, 4321, 4999, 9998])('decimation keeps a spike at sample %i, at its own time', (at) => {
  const { x, y } = decimate(spiked(at), [-1, 9], 200);
  expect(x.length).toBeLessThanOrEqual(402);
  expect(x[y.indexOf(-7)]).toBeCloseTo(-1 + at * 0.001, 12);
  expect(x[y.indexOf(5)]).toBeCloseTo(-1 + (at + 1) * 0.001, 12);
  expect(x).toEqual(x.toSorted());

  const cells = new Float32Array(100);
  fillExtremes(cells, spiked(at), [-1, 9]);
  expect(cells.indexOf(-7)).toBe(Math.floor(at / 100));
});

test('a close zoom gets every sample, and one beyond each edge', () => {
  expect([...decimate(counting, [0.35, 0.55], 500).y]).toEqual([2, 3, 4, 5]);
  expect(decimate(counting, [5, 6], 500).y).toHaveLength(0);
});

test('cells narrower than a sample take the nearest, and are blank beyond the trace', () => {
  const cells = new Float32Array(8);
  fillExtremes(cells, { start: 1, interval: 1, values: Float32Array.of(4, -6) }, [-0.5, 3.5]);
  expect([...cells]).toEqual([NaN, NaN, 4, 4, -6, -6, NaN, NaN]);
});

test('the cache keeps within its budget by forgetting what was used longest ago', () => {
  const cache = new SeriesCache(2 * counting.values.byteLength);
  const computed: string[] = [];
  for (const key of 'abacab') cache.get(key, () => (computed.push(key), counting));
  expect(computed.join('')).toBe('abcb');
});
