import { describe, expect, test } from 'vitest';
import { basisSlopes, basisValues, createBasis } from '../../../core/mesh/basis.ts';
import {
  rayleighSpeed,
  slopeError,
  speedError,
  stepForSpeedError,
  stepSpeedError,
  valueError,
} from '../../../core/solver/plan/errors.ts';
import { rayleighWaveError, shearWaveError } from './bloch-waves.ts';

const DEGREES = [2, 3, 4, 5, 6, 7];
const solid = (vp: number) => ({ vp, vs: 1, rho: 1 });

test('the Rayleigh speed of a Poisson solid is √(2 − 2/√3) of vs', () => {
  expect(rayleighSpeed(solid(Math.sqrt(3)))).toBeCloseTo(Math.sqrt(2 - 2 / Math.sqrt(3)), 9);
});

describe.each(DEGREES)('at degree %i', (degree) => {
  test('the bound on the error in speed lies just above the exact dispersion relation', () => {
    const ratios = [1.5, 2, 3, 10].flatMap((vp) =>
      // The errors that paths of about 5 and 50 wavelengths allow at standard accuracy.
      [3e-4, 3e-5].map((bound) => {
        const kh = (bound / speedError(degree, 1, solid(vp))) ** (1 / (2 * degree));
        const speed = rayleighSpeed(solid(vp));
        const errors = [
          rayleighWaveError(degree, vp, speed, kh, kh / speed),
          ...[0, 0.3, 0.55, Math.PI / 4].map((angle) => shearWaveError(degree, vp, kh, kh, angle)),
        ];
        return Math.max(...errors.map(Math.abs)) / bound;
      }),
    );
    expect(Math.max(...ratios)).toBeLessThan(1);
    expect(Math.min(...ratios)).toBeGreaterThan(0.4);
  });

  test('the errors of a point match those of interpolating a wave', () => {
    const basis = createBasis(degree);
    const kh = degree / 2;
    const missed = (weights: Float64Array, real: number, imaginary: number) =>
      Math.hypot(
        weights.reduce((sum, weight, n) => sum + weight * Math.cos((kh / 2) * basis.points[n]), -real),
        weights.reduce((sum, weight, n) => sum + weight * Math.sin((kh / 2) * basis.points[n]), -imaginary),
      );
    let worstValue = 0;
    for (let x = -1; x <= 1; x += 1 / 32) {
      const [c, s] = [Math.cos((kh / 2) * x), Math.sin((kh / 2) * x)];
      worstValue = Math.max(worstValue, missed(basisValues(basis, x), c, s));
      const slope = missed(basisSlopes(basis, x), (-kh / 2) * s, (kh / 2) * c) / (kh / 2);
      expect(Math.abs(slope - slopeError(degree, kh, x))).toBeLessThan(0.15 * slopeError(degree, kh, 1));
    }
    expect(worstValue / valueError(degree, kh)).toBeGreaterThan(0.8);
    expect(worstValue / valueError(degree, kh)).toBeLessThan(1);
  });
});

test('the step for an error in speed gives that error', () => {
  const dt = stepForSpeedError(30, 1e-4);
  expect(stepSpeedError(30, dt)).toBeLessThanOrEqual(1e-4);
  // Leapfrog's own recurrence, u₊ − 2u + u₋ = −(k·dt)²u, fixes the wavenumber of a sampled cosine.
  const wavenumber = Math.sqrt(2 - 2 * Math.cos(30 * dt)) / dt;
  expect(1 - wavenumber / 30).toBeCloseTo(1e-4, 7);
});
