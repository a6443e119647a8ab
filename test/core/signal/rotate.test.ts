import { expect, test } from 'vitest';
import { bearingOf, radial, transverse } from '../../../core/signal/rotate.ts';

const SOURCE = [500_000, 4_000_000, -12] as const;

function rotated(offset: readonly number[], motion: readonly number[]) {
  const { azimuth } = bearingOf(SOURCE, [SOURCE[0] + offset[0], SOURCE[1] + offset[1], 0]);
  return [radial, transverse].map((turn) => turn(Float64Array.of(motion[0]), Float64Array.of(motion[1]), azimuth)[0]);
}

test.each([
  { where: 'north', offset: [0, 5], away: [0, 1], clockwise: [1, 0] },
  { where: 'east', offset: [5, 0], away: [1, 0], clockwise: [0, -1] },
  { where: 'south', offset: [0, -5], away: [0, -1], clockwise: [-1, 0] },
  { where: 'north-west', offset: [-3, 4], away: [-0.6, 0.8], clockwise: [0.8, 0.6] },
  { where: 'straight above', offset: [0, 0], away: [0, 1], clockwise: [1, 0] },
])('for a station $where, radial is $away and transverse $clockwise', ({ offset, away, clockwise }) => {
  expect(rotated(offset, away)).toEqual([expect.closeTo(1, 12), expect.closeTo(0, 12)]);
  expect(rotated(offset, clockwise)).toEqual([expect.closeTo(0, 12), expect.closeTo(1, 12)]);
});

test('gives both distances and the azimuth, and knows a station on the epicentre through rounding', () => {
  expect(bearingOf(SOURCE, [499_997, 3_999_996, 0])).toEqual({
    epicentral: 5,
    hypocentral: 13,
    azimuth: expect.closeTo(216.8699, 4),
    onEpicentre: false,
  });
  expect(bearingOf(SOURCE, [500_000 - 1e-9, 4_000_000, 0])).toMatchObject({ azimuth: 0, onEpicentre: true });
});
