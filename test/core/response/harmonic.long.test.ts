import { expect, test } from 'vitest';
import { over, phasor, times } from '../../../core/model/complex.ts';
import { solveHarmonic } from '../../../core/response/harmonic.ts';
import type { HarmonicOptions } from '../../../core/response/results.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { disagreement, errorOf, HARMONIC_CASES, harmonicModel, motionOf, ROCK } from './harmonic-cases.ts';

const cpu = await openBackend('simd', undefined);
const solve = (input: object, options?: HarmonicOptions) => solveHarmonic(harmonicModel(input), cpu, options);

test('a force in unbounded rock gives Stokes’s solution', async () => {
  const [r, frequencies] = [2500, [0.3, 0.8]];
  const result = await solve(
    {
      domain: { x: [-1500, 3500], y: [-1500, 1500], depth: 3000 },
      accuracy: 'standard',
      mesh: {},
      layers: [ROCK],
      boundaries: { top: 'sponge' },
      sources: [{ at: { x: 0, y: 0, depth: 1500 }, force: { y: 1 } }],
      receivers: [{ name: 'A', at: { x: r, y: 0, depth: 1500 } }],
    },
    { frequencies },
  );
  frequencies.forEach((frequency, line) => {
    // Across the ray, 4πρω² r³ u = (kₛ²r² − 1 − i kₛ r) exp(−i kₛ r) + (1 + i kₚ r) exp(−i kₚ r).
    const omega = 2 * Math.PI * frequency;
    const [s, p] = [(omega * r) / ROCK.vs, (omega * r) / ROCK.vp];
    const [shear, pressure] = [times([s * s - 1, -s], phasor(-s)), times([1, p], phasor(-p))];
    const wanted = over(
      [shear[0] + pressure[0], shear[1] + pressure[1]],
      [4 * Math.PI * ROCK.rho * omega ** 2 * r ** 3, 0],
    );
    expect(errorOf(motionOf(result, 0, 1, line), wanted)).toBeLessThan(0.02);
  });
});

test('the two methods agree within 2 percent on a lossy basin with a sponge all round', async () => {
  const input = { ...HARMONIC_CASES['a lossy basin'], boundaries: { spongeElements: 2 } };
  const { stations, map } = disagreement(await solve(input), await solve(input, { method: 'gmres' }));
  expect(Math.max(stations, map)).toBeLessThan(0.02);
});
