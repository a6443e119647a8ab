import { describe, expect, test } from 'vitest';
import { bandPassSections, highPassSections, lowPassSections, type Section } from '../../../core/signal/butterworth.ts';

function gain(sections: Section[], frequency: number, interval: number) {
  const angle = 2 * Math.PI * frequency * interval;
  const size = (c0: number, c1: number, c2: number) =>
    Math.hypot((c0 + c2) * Math.cos(angle) + c1, (c0 - c2) * Math.sin(angle));
  return sections.reduce((product, { b0, b1, b2, a1, a2 }) => (product * size(b0, b1, b2)) / size(1, a1, a2), 1);
}

describe.each([1, 2, 3, 4, 5, 8])('order %i', (order) => {
  test.each([
    { low: 0.5, high: 2, interval: 0.01 },
    { low: 0.01, high: 45, interval: 0.01 },
    { low: 1, high: 1.05, interval: 0.02 },
    { low: 0.05, high: 1, interval: 0.0005 },
  ])('is stable and has the Butterworth gain for $low to $high Hz', ({ low, high, interval }) => {
    const warp = (frequency: number) => Math.tan(Math.PI * frequency * interval);
    const designs: [Section[], (w: number) => number][] = [
      [lowPassSections(order, high, interval), (w) => w / warp(high)],
      [highPassSections(order, low, interval), (w) => warp(low) / w],
      [
        bandPassSections(order, low, high, interval),
        (w) => (w * w - warp(low) * warp(high)) / (w * (warp(high) - warp(low))),
      ],
    ];
    for (const [sections, prototypeFrequency] of designs) {
      for (const frequency of [low / 3, low, Math.sqrt(low * high), high, 1.08 * high, 0.49 / interval]) {
        const exact = 1 / Math.sqrt(1 + prototypeFrequency(warp(frequency)) ** (2 * order));
        expect(gain(sections, frequency, interval) / exact).toBeCloseTo(1, 6);
      }
      for (const { a1, a2 } of sections) expect(Math.abs(a1) < 1 + a2 && a2 < 1).toBe(true);
    }
  });
});

test('refuses a design that cannot exist', () => {
  expect(() => lowPassSections(4, 50, 0.01)).toThrow(/Nyquist frequency, 50 Hz/);
  expect(() => highPassSections(4, 0, 0.01)).toThrow(RangeError);
  expect(() => highPassSections(4, NaN, 0.01)).toThrow(RangeError);
  expect(() => lowPassSections(0, 1, 0.01)).toThrow(/order/);
  expect(() => bandPassSections(4, 2, 1, 0.01)).toThrow(/below/);
});
