import { expect, test } from 'vitest';
import { calibrated } from '../../../renderer/engine/calibration.ts';

const device = {
  ...({ backend: 'cpu', adapter: 'CPU', hardware: false, precision: 'double' } as const),
  ...{
    secondsPerElementStep: 8,
    secondsPerStep: 4,
    secondsPerElementSetup: 16,
    surcharges: { uneven: 0, solid: 1, damper: 1 },
  },
};

test('a run that took a quarter of the expected time makes the device four times as fast', () => {
  const run = { status: 'done', setupSeconds: 1, loopSeconds: 9 } as const;
  expect(calibrated(device, run, () => 40)).toEqual({
    ...device,
    secondsPerElementStep: 2,
    secondsPerStep: 1,
    secondsPerElementSetup: 4,
  });
});

test.each([
  ['cancelled', 1, 9],
  ['done', 0.1, 2],
  ['done', 30, 9],
] as const)(
  'a run that is %s, after %s s of set-up and %s s of steps, changes nothing',
  (status, setupSeconds, loopSeconds) => {
    expect(calibrated(device, { status, setupSeconds, loopSeconds }, () => 40)).toBe(device);
  },
);
