import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ExportedRun } from '../../../../core/formats/exported-run.ts';
import { directionOf, weightsFor } from '../../../../core/formats/recordings/instruments.ts';
import { describeInstrument, Observed } from '../../../../core/formats/recordings/observed.ts';
import { readRecordings } from '../../../../core/formats/recordings/recording-file.ts';
import type { Segment } from '../../../../core/formats/recordings/segment.ts';
import { chooseTraces } from '../../../../core/formats/trace-choice.ts';
import { traceOf } from '../../../../core/model/traces.ts';
import { instantAt } from '../../../../core/model/utc.ts';
import type { Vec3 } from '../../../../core/model/vector.ts';
import { agreementOf } from '../../../../core/signal/agreement.ts';
import { misfit } from '../../../../core/signal/misfit.ts';
import { exportedFiles, sampleRun, wavelet } from './sample-run.ts';

const AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

function pairsOf(run: ExportedRun, observed: Observed) {
  return AXES.flatMap((axis, component) => {
    const recorded = observed.trace(0, 'velocity', axis, undefined);
    return recorded
      ? [[{ ...run.traces, values: traceOf(run.traces, 'velocity', 0, component) }, recorded] as const]
      : [];
  });
}

describe.each(['mseed', 'sac'] as const)('%s', (format) => {
  test('any samples, rate and origin time come back as they were written', async () => {
    const axes = fc.record({
      start: fc.integer({ min: -500, max: 500 }).map((n) => n / 100),
      interval: fc.double({ min: 1e-4, max: 10, noNaN: true }),
      sampleCount: fc.integer({ min: 2, max: 2500 }),
    });
    const times = fc.date({ min: new Date('1950-01-01'), max: new Date('2090-01-01'), noInvalidDate: true });
    const property = fc.asyncProperty(
      axes,
      times,
      fc.float({ noNaN: true, noDefaultInfinity: true }),
      async (axis, time, size) => {
        const run = sampleRun(axis, time.toISOString());
        run.traces.data.velocity!.forEach((_, n, all) => (all[n] = size * Math.sin(n)));
        const { segments } = readRecordings(await exportedFiles(format, run));
        expect(segments.map(({ values }) => Array.from(values))).toEqual(
          [0, 1, 2].map((n) => Array.from(traceOf(run.traces, 'velocity', 0, n))),
        );
        expect(Math.abs(segments[0].start - instantAt(run.model, axis.start))).toBeLessThanOrEqual(1);
        expect(segments[0].interval / axis.interval).toBeCloseTo(1, 5);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 40 });
  });

  test('a run’s own export, rotated, resampled and as acceleration, lies exactly over it', async () => {
    const run = sampleRun();
    const files = await exportedFiles(
      format,
      chooseTraces(run, { rotate: true, sampleRate: 80, quantities: ['acceleration'] }),
    );
    expect(agreementOf(pairsOf(run, new Observed(run, readRecordings(files))), true)).toEqual({
      misfit: expect.closeTo(0, 3),
      correlation: expect.closeTo(1, 5),
      shift: expect.closeTo(0, 3),
    });
  });
});

describe('a recording', () => {
  const run = sampleRun();
  const segment = (channel: string, from: number, to: number, late = 0, extra: Partial<Segment> = {}): Segment => ({
    codes: ['CH', 'A1', '', channel],
    start: instantAt(run.model, from),
    interval: 0.01,
    values: new Float64Array(100 * (to - from) + 1).map((_, n) => 3 * wavelet(from + n / 100 - late)),
    response: { quantity: 'velocity', gain: 1 },
    ...extra,
  });
  const observe = (...segments: Segment[]) => new Observed(run, { segments, sensors: [] });

  test('that comes later has a positive shift, found to a part of a sample', () => {
    expect(agreementOf(pairsOf(run, observe(segment('HHZ', -50, 70, 0.333))), true)).toMatchObject({
      correlation: expect.closeTo(1, 3),
      shift: expect.closeTo(0.333, 3),
    });
  });

  test('with a gap says so, and is judged only where it has samples', () => {
    const observed = observe(segment('HHZ', 0, 9), segment('HHZ', 10, 20));
    const pairs = pairsOf(run, observed);
    expect(describeInstrument(observed.instrumentAt(0, 'velocity')!, [pairs[0][1]])).toMatch(
      /CH.A1..HHZ: .*1 s of gaps/,
    );
    expect(agreementOf(pairs, false)!.misfit).toBeLessThan(0.02);
    expect(misfit([pairs[0][0].values], [pairs[0][1].values])).toBeGreaterThan(0.3);
  });

  test('with no response is said to be in counts, and gives way to one that has', () => {
    const counts = segment('HHZ', 0, 20, 0, { response: undefined });
    expect(describeInstrument(observe(counts).instrumentAt(0, 'velocity')!, [])).toMatch(/in counts/);
    expect(observe(counts, segment('BHZ', 0, 20)).instrumentAt(0, 'velocity')).toMatchObject([
      { id: 'CH.A1..BHZ', inCounts: false },
    ]);
  });

  test('that cannot be used is named, with the reason', () => {
    const stranger = segment('HHZ', 0, 20, 0, { codes: ['CH', 'B2', '', 'HHZ'] });
    expect(observe(stranger, segment('HHZ', 3600, 3620), segment('HH1', 0, 20)).notes).toEqual([
      'The run has no receiver for CH.B2.',
      expect.stringMatching(/from 2020-03-14T15:09:26.5Z .* no time with CH.A1..HHZ from 2020-03-14T16:09:26.5Z/),
      'StationXML is needed to tell the direction of CH.A1..HH1.',
    ]);
  });
});

test('components are combined from sensors at any angle, but never made up', () => {
  const [first, second] = [directionOf(30, 0), directionOf(110, 0)];
  const [a, b] = weightsFor([first, second], [1, 0, 0])!;
  expect(first.map((part, axis) => a * part + b * second[axis])).toEqual(
    [1, 0, 0].map((part) => expect.closeTo(part, 12)),
  );
  expect(weightsFor([directionOf(0, 90)], [0, 0, 1])).toEqual([-1]);
  expect(weightsFor([first, second], [0, 0, 1])).toBeUndefined();
  expect(weightsFor([first], [0, 1, 0])).toBeUndefined();
});
