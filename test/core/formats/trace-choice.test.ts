import { expect, test } from 'vitest';
import { writeCsvTraces } from '../../../core/formats/csv-traces.ts';
import { writeSeismograms } from '../../../core/formats/specfem/seismograms.ts';
import { chooseTraces, type TraceChoice } from '../../../core/formats/trace-choice.ts';
import { emptyTraceSet, traceOf } from '../../../core/model/traces.ts';
import { instantText, parseInstant } from '../../../core/model/utc.ts';
import { modelWith } from '../model/fixtures.ts';

const wave = (hertz: number, time: number) => Math.sin(2 * Math.PI * hertz * time);

/** The ground moves at 1 Hz straight away from the source, and up at 3.9 and 5.1 Hz. */
function choose(choice: TraceChoice) {
  const stations = ['A1', 'A22', 'B(1)'].map((name) => ({ network: 'XX', name, position: [300, 400, 0] as const }));
  const traces = emptyTraceSet(
    { start: -0.013, interval: 0.007, sampleCount: 3000, stations, quantities: ['velocity'] },
    'double',
  );
  const motions = [
    (t: number) => 0.6 * wave(1, t),
    (t: number) => 0.8 * wave(1, t),
    (t: number) => wave(3.9, t) + wave(5.1, t),
  ];
  motions.forEach((motion, component) =>
    traceOf(traces, 'velocity', 0, component).forEach((_, n, trace) => (trace[n] = motion(-0.013 + 0.007 * n))),
  );
  return chooseTraces({ traces, model: modelWith({}), sources: [{ position: [0, 0, -100] }] }, choice);
}

/** The largest error in the middle third, which the ends do not reach. */
function errorOf({ traces }: ReturnType<typeof choose>, component: number, exact: (time: number) => number) {
  const errors = traceOf(traces, traces.quantities[0], 0, component).map((value, n) =>
    Math.abs(value - exact(traces.start + n * traces.interval)),
  );
  return Math.max(...errors.subarray(errors.length / 3, (2 * errors.length) / 3));
}

test('a lower rate keeps what lies under 0.8 of its Nyquist frequency, and aliases nothing', () => {
  const slower = choose({ sampleRate: 10 });
  expect(slower.traces).toMatchObject({ start: 0, interval: 0.1, sampleCount: 210 });
  expect(errorOf(slower, 2, (time) => wave(3.9, time))).toBeLessThan(1e-4);
  expect(errorOf(choose({ sampleRate: 500 }), 2, (time) => wave(3.9, time) + wave(5.1, time))).toBeLessThan(1e-4);
});

test('rotated traces are radial and transverse, and are named so', () => {
  const turned = choose({ rotate: true, stations: ['A1'] });
  expect(errorOf(turned, 0, (time) => wave(1, time))).toBeLessThan(1e-12);
  expect(errorOf(turned, 1, () => 0)).toBeLessThan(1e-12);
  expect([...writeSeismograms(turned)].map(({ name }) => name.split('.')[2])).toEqual(['HXR', 'HXT', 'HXZ']);
  expect(new TextDecoder().decode([...writeCsvTraces(turned)][0].bytes)).toMatch(
    /^time \(s\),velocity radial \(m\/s\),/,
  );
});

test('quantities are derived, and filtered without delay unless that is asked for', () => {
  const slope = (time: number) => 0.6 * 2 * Math.PI * Math.cos(2 * Math.PI * time);
  expect(errorOf(choose({ quantities: ['acceleration'] }), 0, slope)).toBeLessThan(1e-6);
  expect(errorOf(choose({ high: 1 }), 0, (time) => 0.3 * wave(1, time))).toBeLessThan(1e-4);
  // At its corner a causal filter of order 4 is half a turn late.
  expect(errorOf(choose({ high: 1, causal: true }), 0, (time) => -0.6 * Math.SQRT1_2 * wave(1, time))).toBeLessThan(
    1e-4,
  );
});

test.each([
  [['a*'], 'A1 A22'],
  [['xx.A?', 'B(1)'], 'A1 B(1)'],
  [['*2*2'], 'A22'],
])('the stations %j are %s', (stations, names) => {
  expect(
    choose({ stations })
      .traces.stations.map(({ name }) => name)
      .join(' '),
  ).toBe(names);
});

test.each<[TraceChoice, RegExp]>([
  [{ stations: ['A1', 'C*'] }, /No station matches "C\*"/],
  [{ quantities: ['pressure'] }, /No chosen station gives pressure.*has velocity/],
  [{ high: 80 }, /under 71.43 Hz, the Nyquist/],
  [{ low: 2, high: 1 }, /not below the high one/],
  [{ sampleRate: 0.01 }, /under two samples/],
  [{ sampleRate: 1e12 }, /too long/],
])('%j is refused', (choice, message) => {
  expect(() => choose(choice)).toThrow(message);
});

test('origin times are read as people write them, and only if the calendar has them', () => {
  const read = (text: string) => instantText(parseInstant(text)!);
  expect(read('2003-12-26 01:56:52.40')).toBe('2003-12-26T01:56:52.4Z');
  expect(read('1906-04-18T05:12:21.5-08:00')).toBe('1906-04-18T13:12:21.5Z');
  expect(read('2020-02-29')).toBe('2020-02-29T00:00:00Z');
  for (const originTime of ['2021-02-29', '01/02/2024', '2003-12-26T25:00']) {
    expect(() => modelWith({ originTime })).toThrow(/originTime.*such as 2003-12-26T01:56:52.4Z/);
  }
});

test('ripples that are cut off by the end of a velocity trace leave no step for a low-pass to keep', () => {
  const { traces } = choose({ high: 0.3 });
  // To hold the last value would leave half of it.
  const [last] = traceOf(choose({}).traces, 'velocity', 0, 2).slice(-1);
  expect(Math.abs(last)).toBeGreaterThan(0.3);
  expect(Math.abs(traceOf(traces, 'velocity', 0, 2).at(-1)!)).toBeLessThan(0.06);
});

test('the filter has the order that is asked for', () => {
  // At its corner a causal filter of order 2 is a quarter of a turn late.
  const late = (time: number) => 0.6 * Math.SQRT1_2 * wave(1, time - 0.25);
  expect(errorOf(choose({ high: 1, causal: true, order: 2 }), 0, late)).toBeLessThan(1e-4);
});
