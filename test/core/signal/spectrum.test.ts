import { expect, test } from 'vitest';
import { amplitudeSpectrum } from '../../../core/signal/spectrum.ts';
import { ramp, sampled } from './signals.ts';

function worstRatio(samples: Float64Array, interval: number, upTo: number, exact: (frequency: number) => number) {
  const { spacing, amplitudes } = amplitudeSpectrum(samples, interval);
  const inBand = amplitudes.subarray(0, Math.floor(upTo / spacing));
  expect(inBand.length).toBeGreaterThan(20);
  return Math.max(...inBand.map((amplitude, k) => Math.abs(amplitude / exact((k + 1) * spacing) - 1)));
}

test.each([
  [1001, 0.01],
  [4096, 0.003],
])('a Gaussian of %i samples has its continuous transform, in its unit times seconds', (count, interval) => {
  const sigma = 0.2;
  const pulse = sampled(count, interval, (t) => 3 * Math.exp(-(((t - 4) / sigma) ** 2) / 2));
  const exact = (f: number) => 3 * sigma * Math.sqrt(2 * Math.PI) * Math.exp(-((2 * Math.PI * f * sigma) ** 2) / 2);
  expect(worstRatio(pulse, interval, 3, exact)).toBeLessThan(1e-9);
});

test('a static offset has the spectrum of one step, not of a box', () => {
  const width = 0.2;
  const exact = (f: number) => (Math.PI * width) / 2 / Math.sinh(Math.PI ** 2 * width * f);
  expect(worstRatio(sampled(1000, 0.01, ramp(4, width)), 0.01, 4, exact)).toBeLessThan(1e-8);
});

test('ends at the Nyquist frequency, where a spike is as strong as anywhere', () => {
  const { spacing, amplitudes } = amplitudeSpectrum([0, 0, 1, 0, 0], 0.1);
  expect(spacing * amplitudes.length).toBeCloseTo(5, 12);
  for (const amplitude of amplitudes) expect(amplitude).toBeCloseTo(0.1, 12);
});

test('a rate that is cut off has the area under it at low frequencies, and not the 1/f of a held step', () => {
  const { amplitudes } = amplitudeSpectrum([...new Float64Array(99), 1], 0.1, 'zero');
  for (const amplitude of amplitudes) expect(amplitude).toBeCloseTo(0.1, 12);
});
