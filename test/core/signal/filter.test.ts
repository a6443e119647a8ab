import { describe, expect, test } from 'vitest';
import { makeFilter, type FilterSpec } from '../../../core/signal/filter.ts';
import { largestError, ramp, sampled } from './signals.ts';

const DT = 0.002;
const apply = (spec: FilterSpec, samples: ArrayLike<number>) => makeFilter(spec, DT)!(samples);
const wave = (frequency: number, amplitude = 1, phase = 0) =>
  sampled(30_000, DT, (t) => amplitude * Math.sin(2 * Math.PI * frequency * t + phase));

test('there is no filter without a corner', () => {
  expect(makeFilter({ order: 4, zeroPhase: true }, DT)).toBeUndefined();
});

describe.each([
  { low: undefined, high: 2, at: 2, lead: -1 },
  { low: 1, high: undefined, at: 1, lead: 1 },
  { low: 1, high: 3, at: 1, lead: 1 },
  { low: 1, high: 3, at: 3, lead: -1 },
])('a sine at the $at Hz corner of $low to $high Hz', ({ low, high, at, lead }) => {
  test.each([2, 3, 4])('is turned by 45° a pole and scaled by 1/√2 in one pass of order %i', (order) => {
    const expected = wave(at, Math.SQRT1_2, (lead * order * Math.PI) / 4);
    expect(largestError(apply({ low, high, order, zeroPhase: false }, wave(at)), expected, 15_000)).toBeLessThan(1e-9);
  });

  test('is halved and not delayed at zero phase', () => {
    const filtered = apply({ low, high, order: 4, zeroPhase: true }, wave(at));
    expect(largestError(filtered, wave(at, 0.5), 12_000, 18_000)).toBeLessThan(1e-9);
  });
});

test('the causal step response is that of the analogue filter, with nothing before the step', () => {
  const a = (2 * Math.PI * 1) / Math.SQRT2;
  const onset = 1 - DT / 2;
  const exact = (t: number) => (t < 0 ? 0 : 1 - Math.exp(-a * t) * (Math.cos(a * t) + Math.sin(a * t)));
  const filtered = apply(
    { high: 1, order: 2, zeroPhase: false },
    sampled(2500, DT, (t) => Number(t > onset)),
  );
  expect(
    largestError(
      filtered,
      sampled(2500, DT, (t) => exact(t - onset)),
    ),
  ).toBeLessThan(5e-5);
  expect(filtered.subarray(0, 500).every((value) => value === 0)).toBe(true);
});

describe('a trace that ends on a static offset', () => {
  const step = (t: number) => ramp(8, 0.2)(Math.min(Math.max(t, 0), 10 - DT));

  test('keeps it through a low-pass, right to the last sample', () => {
    const filtered = apply({ high: 2, order: 4, zeroPhase: true }, sampled(5000, DT, ramp(3, 0.2)));
    expect(largestError(filtered, new Float64Array(5000).fill(1), 4000)).toBeLessThan(1e-9);
  });

  test.each([
    { low: 0.05, order: 4 },
    { low: 0.1, high: 2, order: 4 },
    { low: 0.1, high: 2, order: 7 },
    { high: 0.2, order: 3 },
  ])('is filtered as if it had been recorded for far longer: %o', (corners) => {
    // The reference has the plain two passes, over so long a record that its ends cannot matter.
    const long = sampled(400_000, DT, step, -100_000 * DT);
    const causal = { ...corners, zeroPhase: false };
    const twice = apply(causal, apply(causal, long).reverse()).reverse();
    const filtered = apply({ ...corners, zeroPhase: true }, sampled(5000, DT, step));
    expect(largestError(filtered, twice.subarray(100_000, 105_000))).toBeLessThan(1e-7);
  });

  test.each([true, false])('a constant passes a low-pass and vanishes in a high-pass (zero phase: %s)', (zeroPhase) => {
    const level = new Float32Array(200).fill(3);
    expect(largestError(apply({ high: 1, order: 5, zeroPhase }, level), level)).toBeLessThan(1e-9);
    expect(largestError(apply({ low: 1, order: 5, zeroPhase }, level), new Float64Array(200))).toBeLessThan(1e-9);
  });
});

test('leaves its input alone, and copes with none', () => {
  const samples = wave(1);
  apply({ high: 0.5, order: 4, zeroPhase: true }, samples);
  expect(largestError(samples, wave(1))).toBe(0);
  expect(apply({ high: 0.5, order: 4, zeroPhase: true }, [])).toHaveLength(0);
});
