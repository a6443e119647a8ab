import { expect, test, vi } from 'vitest';
import { precisionReport } from '../../../../core/exports/precision-report.ts';
import { validateModel } from '../../../../core/model/validate.ts';
import { BackendError, openBackend } from '../../../../core/solver/backend.ts';
import { collectRun } from '../../../../core/solver/collect.ts';
import { studyPrecisions } from '../../../../core/solver/lab/precision-lab.ts';
import {
  adviseMode,
  describeAdvice,
  largestOf,
  type ModeResult,
  type PrecisionStudy,
} from '../../../../core/solver/lab/study.ts';
import { gpuTest, testGpu } from '../../../support/gpu.ts';

/** A sea over lossy rock, so many metres wide. */
function smallModel(width: number, magnitude: number, boundary = 'stacey') {
  return validateModel({
    lobatto: 1,
    name: '<Bay> & co',
    domain: { x: [0, width], y: [0, width], depth: 0.75 * width },
    sea: { level: 0.25 * width },
    frequency: 3000 / width,
    duration: width / 800,
    layers: [{ vp: 3500, vs: 2000, rho: 2400, qp: 60, qs: 30, elements: 3 }],
    mesh: { columns: [4, 4] },
    boundaries: { sides: boundary, bottom: boundary },
    sources: [
      {
        at: { x: 0.4 * width, y: 0.45 * width, depth: 0.3 * width },
        mechanism: { strike: 30, dip: 60, rake: 70, magnitude },
      },
    ],
    receivers: [
      { name: 'NEAR', at: { x: 0.42 * width, y: 0.47 * width, depth: 0.27 * width } },
      { name: 'FAR', at: { x: 0.85 * width, y: 0.8 * width } },
    ],
  });
}

gpuTest('each mode keeps its figure for a tiny earthquake in 10 cm, and a great one in 100 km', async () => {
  const device = await openBackend('gpu', testGpu());
  const limits = { single: 1e-4, mixed: 2e-3, half: 1e-2 } as Record<string, number>;
  for (const model of [smallModel(0.1, -2), smallModel(1e5, 8)]) {
    const { modes, missing } = await studyPrecisions(model, device, { modes: ['single', 'mixed', 'half'] });
    expect(missing).toEqual([]);
    expect(modes.map(({ precision }) => precision)).toEqual(['double', 'single', 'mixed', 'half']);
    for (const { precision, differences } of modes.slice(1)) {
      expect(differences!.stations).toHaveLength(6);
      expect(differences!.worst, precision).toSatisfy((worst: number) => worst > 0 && worst < limits[precision]);
      // The GPU's energy, of solid and fluid, is the CPU's.
      expect(largestOf(differences!.drift), precision).toBeLessThan(limits[precision]);
    }
    expect(modes[3].differences!.worst).toBeGreaterThan(10 * modes[1].differences!.worst);
    expect(modes[3].deviceBytes).toBeLessThan(modes[1].deviceBytes);
  }
  device.dispose();
});

gpuTest('a run in half precision warns of its noise, and of drift where nothing absorbs', async () => {
  const device = await openBackend('gpu', testGpu());
  const model = { ...smallModel(1e5, 8, 'free'), duration: 1 };
  const { record } = await collectRun(model, device.inPrecision('half'));
  device.dispose();
  expect(record.precision).toBe('half');
  expect(record.warnings.map(({ message }) => message).join(' ')).toMatch(/rounding noise.*adrift/);
});

test('on the CPU, the other modes are listed with their reasons, and names stay text in the report', async () => {
  const study = await studyPrecisions(smallModel(1000, 3), await openBackend('simd', undefined));
  expect(study.modes.map(({ precision }) => precision)).toEqual(['double', 'single']);
  expect(study.missing.map(({ precision }) => precision)).toEqual(['mixed', 'half', 'tensor', 'tf32']);
  expect(study.missing[0].reason).toMatch(/mixed cannot be had on the CPU.*Use single/);
  expect(precisionReport(study, 0.01)['precision.svg']).toContain('&lt;Bay&gt; &amp; co');
});

test('a mode whose run fails is named with the failure', async () => {
  const device = await openBackend('simd', undefined);
  vi.spyOn(device, 'createExecutor').mockRejectedValue(new BackendError('It is full.'));
  const study = await studyPrecisions(smallModel(1000, 3), device, { modes: ['single'] });
  expect(study.missing).toEqual([{ precision: 'single', reason: 'The run in single failed. It is full.' }]);
});

test('the advice is the fastest mode within the tolerance, but never an emulated one, nor one within the noise', () => {
  const mode = (precision: string, secondsPerStep: number, worst?: number) =>
    ({ precision, secondsPerStep, differences: worst === undefined ? undefined : { worst } }) as ModeResult;
  const modes = [
    mode('single', 100),
    mode('mixed', 70, 1e-3),
    mode('half', 50, 1e-2),
    mode('tensor', 49.5, 1e-2),
    mode('tf32', 1, 1e-6),
  ];
  const advice = (tolerance: number) => adviseMode({ modes } as unknown as PrecisionStudy, tolerance).precision;
  expect([1e-4, 5e-3, 5e-2].map(advice)).toEqual(['single', 'mixed', 'half']);
});

test('in software, where times mean nothing, the advice is the smallest mode within the tolerance', () => {
  const modes = [
    { precision: 'double', secondsPerStep: 1, deviceBytes: 200 },
    { precision: 'single', secondsPerStep: 5, deviceBytes: 100, differences: { worst: 1e-6 } },
    { precision: 'mixed', secondsPerStep: 6, deviceBytes: 70, differences: { worst: 1e-4 } },
  ];
  expect(describeAdvice({ modes, inSoftware: true } as unknown as PrecisionStudy, 1e-3)).toMatch(
    /smallest mode within 0.1 % of double is mixed, at 70 % of the memory of single/,
  );
});

test('a study says when it had no seismogram to compare, and keeps the warnings and the length of its runs', async () => {
  const model = { ...smallModel(1000, 3), receivers: [], duration: 0.2, frequency: 30 };
  const device = await openBackend('simd', undefined);
  const [study, { record }] = [await studyPrecisions(model, device), await collectRun(model, device)];
  expect(study.steps).toBe(record.steps);
  expect(study.warnings[0]).toContain(record.warnings[0].message);
  expect(study.warnings).toHaveLength(record.warnings.length + 1);
  expect(study.warnings.at(-1)).toMatch(/no seismogram was compared/);
});
