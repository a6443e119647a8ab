import { expect, test } from 'vitest';
import { misfit, overlap, resample, type TimeAxis } from '../../../core/signal/misfit.ts';

const wave = ({ start, interval, sampleCount }: TimeAxis) =>
  Float64Array.from({ length: sampleCount }, (_, n) => {
    const t = start + n * interval;
    return Math.sin(2 * Math.PI * t) * Math.exp(-(((t - 5) / 1.5) ** 2));
  });

test('a misfit takes all components together, relative to the reference', () => {
  expect(misfit([[3], [5]], [[3], [4]])).toBe(0.2);
  expect([misfit([[0]], [[0]]), misfit([[1]], [[0]]), misfit([[NaN]], [[1]])]).toEqual([0, Infinity, NaN]);
  expect(() => misfit([[1, 2]], [[1]])).toThrow(RangeError);
});

test('resampling at 20 samples a period is good to 1e-4', () => {
  const from = { start: 0, interval: 0.05, sampleCount: 201 };
  const to = { start: 0.013, interval: 0.0317, sampleCount: 300 };
  expect(misfit([resample(wave(from), from, to)], [wave(to)])).toBeLessThan(1e-4);
});

test('an axis that was printed in single precision is the same axis', () => {
  const exact = { start: -1.2, interval: 0.001, sampleCount: 14000 };
  const [start, end] = [-1.2, 12.799].map(Math.fround);
  const printed = { start, interval: (end - start) / 13999, sampleCount: 14000 };
  expect(overlap(printed, exact)).toMatchObject({ firstSample: 0, sampleCount: 14000 });
  expect(resample(wave(exact), exact, printed)).toEqual(wave(exact));
});

test('the overlap holds the samples within the other span, if any', () => {
  const axis = { start: 0, interval: 1, sampleCount: 10 };
  const other = { start: 2.5, interval: 0.5, sampleCount: 8 };
  expect(overlap(axis, other)).toEqual({ start: 3, interval: 1, sampleCount: 4, firstSample: 3 });
  expect(overlap(axis, { ...other, start: 20 }).sampleCount).toBe(0);
});
