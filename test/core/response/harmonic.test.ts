import { describe, expect, test } from 'vitest';
import { type Complex, over, phasor, plus, times } from '../../../core/model/complex.ts';
import { sourceHistory } from '../../../core/model/pulse.ts';
import { traceOf } from '../../../core/model/traces.ts';
import { solveHarmonic } from '../../../core/response/harmonic.ts';
import { HARMONIC_METHODS, type HarmonicOptions } from '../../../core/response/results.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { gpuTest, testGpu } from '../../support/gpu.ts';
import { simulateModel } from '../../support/runs.ts';
import {
  disagreement,
  errorOf,
  motionOf,
  HARMONIC_CASES,
  harmonicModel,
  ROCK,
  SOIL,
  STACEY,
} from './harmonic-cases.ts';

const cpu = await openBackend('simd', undefined);
const solve = (input: object, options?: HarmonicOptions) => solveHarmonic(harmonicModel(input), cpu, options);

test.for(Object.entries(HARMONIC_CASES))('the two methods agree within 2 percent on %s', async ([, input]) => {
  const [transform, direct] = [await solve(input), await solve(input, { method: 'gmres' })];
  expect([transform.status, direct.status]).toEqual(['done', 'done']);
  const { stations, map } = disagreement(transform, direct);
  expect(Math.max(stations, map)).toBeLessThan(0.02);
});

describe.for(HARMONIC_METHODS)('by %s', (method) => {
  test('soil on rock answers a rising wave as Haskell has it, in amplitude and phase', async () => {
    const [thickness, depth, frequencies] = [500, 1500, [0.2, 0.4, 0.75]];
    const input = {
      domain: { x: [-1500, 1500], y: [-1500, 1500], depth },
      layers: [
        { ...SOIL, thickness, elements: 2 },
        { ...ROCK, elements: 1 },
      ],
      sources: [{ planeWave: { motion: 'outcrop', quantity: 'displacement', amplitude: 0.1 } }],
    };
    const result = await solve(input, { method, frequencies });
    frequencies.forEach((frequency, line) => {
      const angle = (2 * Math.PI * frequency * thickness) / SOIL.vs;
      const contrast = (SOIL.rho * SOIL.vs) / (ROCK.rho * ROCK.vs);
      const gain = over([1, 0], [Math.cos(angle), contrast * Math.sin(angle)]);
      const delay = phasor((-2 * Math.PI * frequency * (depth - thickness)) / ROCK.vs);
      expect(errorOf(motionOf(result, 0, 0, line), times([0.1, 0], times(gain, delay)))).toBeLessThan(0.01);
      const { stationAmplification, amplification } = result.lines[line];
      for (const found of [stationAmplification[0], Math.min(...amplification), Math.max(...amplification)])
        expect(Math.abs(found / Math.hypot(...gain) - 1)).toBeLessThan(0.01);
    });
    expect(result.bedrock).toEqual(ROCK);
  });

  test('a subfault’s onset is a phase, and its slip rate gives its slip', async () => {
    const subfault = { at: { x: -500, y: 200, depth: 1500 }, strike: 20, dip: 50, rake: 70, area: 1e4 };
    const of = (more: object) =>
      solve({ boundaries: STACEY, sources: [{ subfaults: { list: [{ ...subfault, ...more }] } }] }, { method });
    const plain = await of({ slip: 1 });
    for (const onset of [-0.4, 0.9]) {
      const delayed = await of({ slipRate: [0, 4, 0], interval: 0.5, onset });
      const wanted = times(motionOf(plain, 0, 2), times([2, 0], phasor(-2 * Math.PI * 0.7 * onset)));
      expect(errorOf(motionOf(delayed, 0, 2), wanted)).toBeLessThan(0.01);
    }
  });
});

test('the response is the spectrum of a run’s trace over that of its pulse', async () => {
  const pulse = { shape: 'ricker', frequency: 0.3 };
  const sources = [{ at: { x: -500, y: 200, depth: 1500 }, force: { x: 1e9, z: 2e9 }, pulse }];
  const input = { boundaries: STACEY, sources, duration: 30, record: ['displacement'], time: { step: 0.02 } };
  const model = harmonicModel(input);
  const { traces } = await simulateModel(model);
  const spectrumOf = (values: ArrayLike<number>) =>
    Array.from(values).reduce<Complex>(
      (sum, value, at) => plus(sum, times([value, 0], phasor(-2 * Math.PI * 0.5 * 0.02 * at))),
      [0, 0],
    );
  const trace = traceOf(traces, 'displacement', 1, 2);
  const history = sourceHistory(model.sources[0], model);
  const wanted = over(spectrumOf(trace), spectrumOf(Array.from(trace, (_, at) => history(0.02 * at))));
  expect(errorOf(motionOf(await solve(input, { frequencies: [0.5] }), 1, 2), wanted)).toBeLessThan(0.01);
});

test('level rock amplifies nothing, wherever its surface lies', async () => {
  const input = { terrain: 700, accuracy: 'standard', mesh: {}, layers: [{ ...ROCK, qs: 40 }], boundaries: STACEY };
  const [{ amplification }] = (await solve(input)).lines;
  expect(Math.max(...amplification.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(0.02);
});

test('where the ground rings for ever, the transform says so and GMRES has the answer', async () => {
  const box = { boundaries: { sides: 'free', bottom: 'free' }, harmonic: { frequencies: [0.3] }, duration: 1 };
  const ringing = await solve(box, { tolerance: 1e-9 });
  expect(ringing.status).toBe('stalled');
  expect(ringing.transform?.stalled).toMatch(/rings on: after [\d.]+ s, the response at 0.3 Hz .* gmres/);
  const direct = await solve(box, { method: 'gmres' });
  expect(direct.status).toBe('done');
  // With nothing lost, all moves in step with the source or against it.
  const [real, imaginary] = motionOf(direct, 0, 2);
  expect(Math.abs(imaginary / real)).toBeLessThan(1e-3);
});

test.for([
  [[0.5, 0.9], /0.9 Hz is above the 0.8 Hz/],
  [[0.001], /more than 100 times lower/],
  [[0], /above 0 Hz/],
  [[NaN], /above 0 Hz/],
] as const)('the frequencies %j are refused', async ([frequencies, reason]) => {
  await expect(solve({}, { frequencies })).rejects.toThrow(reason);
});

gpuTest('the GPU gives the CPU’s response, by either method', async () => {
  const gpu = await openBackend('gpu', testGpu());
  const model = harmonicModel({ ...HARMONIC_CASES['a sea'], layers: [{ ...ROCK, qs: 30, elements: 2 }] });
  for (const method of HARMONIC_METHODS) {
    const { stations, map } = disagreement(
      await solveHarmonic(model, gpu, { method }),
      await solveHarmonic(model, cpu, { method }),
    );
    expect(Math.max(stations, map), method).toBeLessThan(1e-3);
  }
  gpu.dispose();
});
