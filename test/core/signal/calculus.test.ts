import { expect, test } from 'vitest';
import { MOTIONS } from '../../../core/model/schema.ts';
import { bestSourceOf, convert, differentiate, integrate } from '../../../core/signal/calculus.ts';
import { largestError, sampled } from './signals.ts';

const OMEGA = 2 * Math.PI;

test('a sine at ten samples a period is differentiated to 0.05 % and integrated to 0.025 %, away from the ends', () => {
  const sine = sampled(101, 0.1, (t) => Math.sin(OMEGA * t));
  const slope = sampled(101, 0.1, (t) => OMEGA * Math.cos(OMEGA * t));
  expect(largestError(differentiate(sine, 0.1), slope, 3, 98) / OMEGA).toBeLessThan(5e-4);
  const area = sampled(101, 0.1, (t) => Math.sin(OMEGA * t) / OMEGA);
  const integral = integrate(
    sampled(101, 0.1, (t) => Math.cos(OMEGA * t)),
    0.1,
  );
  const sinceHalfPeriod = integral.map((value) => value - integral[5]);
  expect(largestError(sinceHalfPeriod, area, 3, 98) * OMEGA).toBeLessThan(2.5e-4);
});

test.each([1, 2, 3, 4, 6, 7, 12])('the slope of a polynomial is exact at every one of %i samples', (count) => {
  const degree = Math.min(count - 1, 6);
  const slopes = differentiate(
    sampled(count, 0.5, (t) => (t + 1) ** degree),
    0.5,
  );
  expect(
    largestError(
      slopes,
      sampled(count, 0.5, (t) => degree * (t + 1) ** (degree - 1)),
    ),
  ).toBeLessThan(1e-8);
});

const tanh = (t: number) => Math.tanh(2 * (t - 6));
const MOTION = {
  displacement: sampled(601, 0.02, (t) => 1 + tanh(t)),
  velocity: sampled(601, 0.02, (t) => 2 * (1 - tanh(t) ** 2)),
  acceleration: sampled(601, 0.02, (t) => -8 * tanh(t) * (1 - tanh(t) ** 2)),
};

test.each(MOTIONS.flatMap((from) => MOTIONS.map((to) => [from, to] as const)))(
  '%s gives the %s of a motion that leaves an offset',
  (from, to) => {
    expect(largestError(convert(MOTION[from], 0.02, from, to), MOTION[to])).toBeLessThan(2e-6);
  },
);

test('derives from the nearest recorded quantity, integrating when it has the choice', () => {
  expect(bestSourceOf('velocity', ['displacement', 'acceleration'])).toBe('acceleration');
  expect(bestSourceOf('acceleration', ['displacement', 'velocity'])).toBe('velocity');
  expect(bestSourceOf('displacement', ['acceleration', 'velocity'])).toBe('velocity');
  expect(bestSourceOf('velocity', ['acceleration', 'velocity'])).toBe('velocity');
});
