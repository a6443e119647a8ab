import { describe, expect, test } from 'vitest';
import { pulseShape, resolvePulse, sourceHistory } from '../../../core/model/pulse.ts';
import type { Pulse, Source } from '../../../core/model/schema.ts';
import { QUAKE } from './fixtures.ts';

const model = { frequency: 2 };
const moment = (pulse: Pulse): Source => ({ ...QUAKE, pulse });
const force = (pulse: Pulse): Source => ({ at: QUAKE.at, force: { x: 0, y: 0, z: 1 }, pulse });

function simpson(curve: (t: number) => number, from: number, to: number): number {
  const count = 4000;
  const step = (to - from) / count;
  let sum = curve(from) + curve(to);
  for (let n = 1; n < count; n++) sum += (n % 2 ? 4 : 2) * curve(from + n * step);
  return (sum * step) / 3;
}

test('a step is the normal distribution function, to rounding', () => {
  const history = sourceHistory(force({ shape: 'step', sigma: 2, centre: 1 }), model);
  expect(history(1)).toBe(0.5);
  expect(history(3)).toBeCloseTo(0.8413447460685429, 14);
  expect(history(-5)).toBeCloseTo(0.0013498980316301, 14);
  expect(history(-11)).toBeCloseTo(9.865876450377e-10, 14);
  expect([history(-100), history(100)]).toEqual([0, 1]);
});

test('a Gaussian is the rate of a moment and the amplitude of a force', () => {
  const pulse = { shape: 'gaussian', sigma: 0.25, centre: 1.2 } as const;
  expect(sourceHistory(moment(pulse), model)(1.2)).toBe(0.5);
  expect(sourceHistory(moment({ ...pulse, gives: 'amplitude' }), model)(1.2)).toBe(1);
  expect(sourceHistory(force(pulse), model)(1.45)).toBeCloseTo(Math.exp(-0.5), 14);
});

test.each<Pulse>([
  { shape: 'gaussian', sigma: 0.2, centre: 2 },
  { shape: 'brune', frequency: 1.5, onset: 0 },
  { shape: 'samples', interval: 0.5, values: [0, 1, 5, 2, 3, 1, 0.5, 0.2, 0] },
])('the history of a $shape rate is its integral, scaled to end at 1', (pulse) => {
  const [shape, history] = [pulseShape, sourceHistory].map((make) => make(moment(pulse), model));
  for (const time of [0.3, 1.9, 2.25])
    expect(history(time)).toBeCloseTo(simpson(shape, 0, time) / simpson(shape, 0, 4), 8);
  expect(history(1000)).toBeCloseTo(1, 14);
});

test('a Ricker wavelet peaks at 1, and as a rate is integrated without scaling', () => {
  const source = moment({ shape: 'ricker', frequency: 2, centre: 1, gives: 'rate' });
  const shape = pulseShape(source, model);
  expect(shape(1)).toBe(1);
  expect(shape(1 + 1 / (2 * Math.PI * Math.SQRT2))).toBeCloseTo(0, 14);
  expect(sourceHistory(source, model)(1.1)).toBeCloseTo(simpson(shape, -1, 1.1), 10);
});

test('a Brune pulse peaks at 1, a radian of its corner frequency after the onset', () => {
  const history = sourceHistory(force({ shape: 'brune', frequency: 3, onset: 2 }), model);
  expect(history(1.9)).toBe(0);
  expect(history(2 + 1 / (6 * Math.PI))).toBeCloseTo(1, 14);
});

describe('samples', () => {
  test('are followed to fourth order', () => {
    const bell = (t: number) => Math.exp(-((t - 1) ** 2) / 0.04);
    const miss = (count: number) => {
      const values = Array.from({ length: 2 * count + 1 }, (_, n) => bell(n / count));
      const history = sourceHistory(force({ shape: 'samples', interval: 1 / count, values }), model);
      return Math.max(...Array.from({ length: 1999 }, (_, n) => Math.abs(history(n / 999) - bell(n / 999))));
    };
    expect(miss(20)).toBeLessThan(2e-4);
    expect(miss(20) / miss(40)).toBeGreaterThan(15);
  });

  test('are zero before the onset, and afterwards held as an amplitude but not as a rate', () => {
    const pulse: Pulse = { shape: 'samples', interval: 0.1, onset: 0.1 + 0.2, values: [1, 2, 4] };
    expect([0.29, 0.3, 9].map(sourceHistory(force(pulse), model))).toEqual([0, 1, 4]);
    expect(pulseShape(moment(pulse), model)(9)).toBe(0);
  });
});

test('defaults fill the band and begin at rest', () => {
  expect(resolvePulse(moment({ shape: 'gaussian' }), model)).toEqual({
    shape: 'gaussian',
    sigma: 0.25,
    centre: 1.5,
    gives: 'rate',
  });
  for (const shape of ['gaussian', 'step', 'ricker', 'brune'] as const) {
    expect(Math.abs(sourceHistory(force({ shape }), { ...model, time: { start: -3 } })(-3))).toBeLessThan(1e-7);
  }
});
