import { describe, expect, test } from 'vitest';
import { oscillatorResponse, peakOf, rotD50 } from '../../../core/signal/response-spectrum.ts';
import { largestError, sampled } from './signals.ts';

const psa = (acceleration: ArrayLike<number>, interval: number, period: number, damping: number) =>
  peakOf(oscillatorResponse(acceleration, interval, { period, damping })) * ((2 * Math.PI) / period) ** 2;

test('follows the closed form for a ramp, to rounding', () => {
  const [omega, damping] = [2 * Math.PI, 0.05];
  const damped = omega * Math.sqrt(1 - damping ** 2);
  const swing = (t: number) =>
    Math.exp(-damping * omega * t) *
    (((2 * damping) / omega) * Math.cos(damped * t) + ((2 * damping ** 2 - 1) / damped) * Math.sin(damped * t));
  const exact = sampled(500, 0.01, (t) => -(t - (2 * damping) / omega + swing(t)) / omega ** 2, 0.01);
  const response = oscillatorResponse(
    sampled(501, 0.01, (t) => t),
    0.01,
    { period: 1, damping },
  );
  expect(largestError(response.subarray(0, 500), exact)).toBeLessThan(1e-13);
});

describe.each([0, 0.02, 0.05, 0.3])('with damping %f', (damping) => {
  test.each([0.013, 0.1, 0.77])('a step overshoots as it should at %f s, even between coarse samples', (period) => {
    const exact = 1 + Math.exp((-Math.PI * damping) / Math.sqrt(1 - damping ** 2));
    // A step for one whole period, after which an undamped oscillator is at rest again.
    expect(Math.abs(psa([1, 1], period, period, damping) / exact - 1)).toBeLessThan(1.2e-3);
  });

  test('the peak of a long period is found after a short record has ended', () => {
    const omega = (2 * Math.PI) / 50;
    const root = Math.sqrt(1 - damping ** 2);
    const exact = 0.01 * omega * Math.exp((-damping / root) * Math.atan2(root, damping));
    expect(Math.abs(psa([0, 1, 0], 0.01, 50, damping) / exact - 1)).toBeLessThan(1.3e-3);
  });
});

test('resonance amplifies by 1/2ζ, and a stiff oscillator gives the peak acceleration', () => {
  const shaking = sampled(12_001, 0.005, (t) => Math.sin(2 * Math.PI * t) * Math.min(t, 1));
  expect(psa(shaking, 0.005, 1, 0.05)).toBeCloseTo(10, 2);
  expect(psa(shaking, 0.005, 0.01, 0.05)).toBeCloseTo(1, 3);
});

test('refuses an oscillator that does not swing', () => {
  expect(() => oscillatorResponse([0, 1], 0.1, { period: 1, damping: 1 })).toThrow(RangeError);
  expect(() => oscillatorResponse([0, 1], 0.1, { period: 0, damping: 0.05 })).toThrow(RangeError);
});

describe('RotD50', () => {
  const cosine = sampled(3600, Math.PI / 1800, Math.cos);
  const sine = sampled(3600, Math.PI / 1800, Math.sin);
  const times = (values: Float64Array, factor: number) => values.map((value) => factor * value);

  test('is the radius of a circle, 1/√2 of a line at any angle, and the root mean square of an ellipse', () => {
    expect(rotD50(cosine, sine)).toBeCloseTo(1, 6);
    for (const angle of [0, 0.3, 2]) {
      expect(rotD50(times(sine, Math.cos(angle)), times(sine, Math.sin(angle)))).toBeCloseTo(Math.SQRT1_2, 4);
    }
    expect(rotD50(times(cosine, 3), sine)).toBeCloseTo(Math.sqrt(5), 5);
    expect(rotD50(times(sine, 0), times(sine, 0))).toBe(0);
  });

  test.each([1, 0.6, 0.1])('equals the median taken over every sample, for an aspect of %f', (aspect) => {
    const first = sampled(2000, 0.01, (t) => Math.sin(t * t) * Math.exp(-t / 5));
    const second = sampled(2000, 0.01, (t) => aspect * Math.sin(3.7 * t + Math.cos(t)) * Math.exp(-t / 9));
    const peaks = sampled(180, Math.PI / 180, (angle) =>
      peakOf(first.map((value, n) => value * Math.cos(angle) + second[n] * Math.sin(angle))),
    ).sort();
    expect(rotD50(first, second)).toBeCloseTo((peaks[89] + peaks[90]) / 2, 12);
  });
});
