import { expect, test } from 'vitest';
import { momentMagnitude, momentOfMagnitude, scalarMoment, tensorOfMechanism } from '../../../core/model/sources.ts';

test('a vertical fault striking north with no rake has only xy', () => {
  expect(tensorOfMechanism({ strike: 0, dip: 90, rake: 0, moment: 5 })).toEqual([0, 0, 0, 5, 0, 0]);
});

test('a thrust pushes up and pulls in across its strike', () => {
  const tensor = tensorOfMechanism({ strike: 0, dip: 45, rake: 90, moment: 1 });
  [-1, 0, 1, 0, 0, 0].forEach((value, n) => expect(tensor[n]).toBeCloseTo(value, 14));
});

test('any mechanism agrees with the textbook formulas, which have x north, y east and z down', () => {
  const { sin, cos } = Math;
  const [s, d, r] = [217, 38, -124].map((degrees) => (degrees * Math.PI) / 180);
  const north = -(sin(d) * cos(r) * sin(2 * s) + sin(2 * d) * sin(r) * sin(s) ** 2);
  const east = sin(d) * cos(r) * sin(2 * s) - sin(2 * d) * sin(r) * cos(s) ** 2;
  const northEast = sin(d) * cos(r) * cos(2 * s) + (sin(2 * d) * sin(r) * sin(2 * s)) / 2;
  const northDown = -(cos(d) * cos(r) * cos(s) + cos(2 * d) * sin(r) * sin(s));
  const eastDown = -(cos(d) * cos(r) * sin(s) - cos(2 * d) * sin(r) * cos(s));
  const tensor = tensorOfMechanism({ strike: 217, dip: 38, rake: -124, moment: 1 });
  [east, north, sin(2 * d) * sin(r), northEast, -eastDown, -northDown].forEach((value, n) =>
    expect(tensor[n]).toBeCloseTo(value, 14),
  );
});

test('magnitude 6 is 1.259e18 N·m, and survives the trip through a tensor', () => {
  expect(momentOfMagnitude(6) / 1e18).toBeCloseTo(1.2589, 4);
  expect(momentMagnitude(scalarMoment(tensorOfMechanism({ strike: 10, dip: 20, rake: 30, magnitude: 6 })))).toBeCloseTo(
    6,
    12,
  );
});
