import { describe, expect, test } from 'vitest';
import { misfitsOf, stationMisfit, summarise } from '../../../core/seismograms/compare.ts';
import { filterProblem, NO_FILTER } from '../../../core/seismograms/settings.ts';
import { largestError, sampled } from '../signal/signals.ts';
import { finish } from '../../../core/seismograms/work.ts';
import { makeRun, pulse, station, studyOf } from './fixtures.ts';

const scaled = (factor: number) => (time: number, component: number) => factor * [3, 4, 2][component] * pulse(time);

describe('processing', () => {
  test('hands back recorded samples without copying, and only those that exist', () => {
    const run = makeRun({ samplesReady: 400 });
    const study = studyOf(run);
    const { values } = study.trace('run', 1, study.channels[1]);
    expect(values.buffer).toBe(run.traces.data.velocity!.buffer);
    expect(
      largestError(
        values,
        sampled(400, 0.01, (t) => 4 * pulse(t)),
      ),
    ).toBe(0);
    expect(study.timeLimits).toEqual([0, 10]);
  });

  test('rotates, integrates and filters together, keeping the offset', () => {
    const filter = { ...NO_FILTER, high: 5 };
    const study = studyOf(makeRun(), undefined, { frame: 'radial', quantity: 'displacement', filter });
    const area = 0.5 * Math.sqrt(Math.PI);
    const ends = (at: number) => study.channels.map((channel) => study.trace('run', at, channel).values[1000] / area);
    expect(ends(0)).toEqual([5, 0, 2].map((value) => expect.closeTo(value, 8)));
    expect(ends(1)).toEqual([-4, -3, 2].map((value) => expect.closeTo(value, 8)));
    expect(study.derivedFrom(study.run)).toBe('velocity');
    expect(study.unit).toBe('m');
  });

  test('does not take the zeros that await a growing run for data', () => {
    const run = makeRun({ samplesReady: 300, motion: () => 1, quantity: 'displacement' });
    const study = studyOf(run, undefined, { quantity: 'displacement', filter: { ...NO_FILTER, high: 1 } });
    expect(study.trace('run', 0, study.channels[0]).values.at(-1)).toBeCloseTo(1, 9);
  });
});

describe('an overlay', () => {
  const stations = [station('C', 1, 1), station('B', 0, -1000, 0, 'YY'), station('A', 3000, 4000)];
  const motion = (time: number, component: number, { name }: { name: string }) =>
    scaled(name === 'A' ? 0.8 : 9)(time, component);
  const other = makeRun({ id: 2, stations, start: 1.0035, interval: 0.007, sampleCount: 1000, band: 1.5, motion });

  test('is matched by network and name, and narrows the valid band', () => {
    const study = studyOf(makeRun(), other);
    expect(study.matches).toEqual([2, undefined]);
    expect(study.rolesAt(1, true)).toEqual(['run']);
    expect(stationMisfit(study, 1)).toBeUndefined();
    expect(study.band).toBe(1.5);
  });

  test("is subtracted on the run's samples, over the time that both cover", () => {
    const study = studyOf(makeRun(), other);
    const { start, values } = study.trace('difference', 0, study.channels[1]);
    expect(start).toBeCloseTo(1.01, 12);
    expect(
      largestError(
        values,
        sampled(699, 0.01, (t) => 0.2 * 4 * pulse(t), 1.01),
      ),
    ).toBeLessThan(1e-7);
  });

  test('is the reference of the misfit, whatever the frame or filter', () => {
    expect(stationMisfit(studyOf(makeRun(), other), 0)).toBeCloseTo(0.25, 7);
    const processed = studyOf(makeRun(), other, { frame: 'radial', filter: { ...NO_FILTER, high: 3 } });
    expect(stationMisfit(processed, 0)).toBeCloseTo(0.25, 5);
  });

  test('may have recorded another quantity', () => {
    const slope = (t: number, component: number) => -8 * (t - 4) * scaled(1)(t, component);
    expect(stationMisfit(studyOf(makeRun(), makeRun({ quantity: 'acceleration', motion: slope })), 0)).toBeLessThan(
      1e-8,
    );
  });

  test('gives no misfit where it is still or covers another time', () => {
    expect(stationMisfit(studyOf(makeRun(), makeRun({ motion: () => 0 })), 0)).toBeUndefined();
    expect(stationMisfit(studyOf(makeRun(), makeRun({ start: 20, motion: () => 1 })), 0)).toBeUndefined();
  });

  test('is summarised over all stations', () => {
    const run = makeRun({ motion: (time, component, { name }) => scaled(name === 'A' ? 1.01 : 1.05)(time, component) });
    expect(summarise(finish(misfitsOf(studyOf(run, makeRun()), [0, 1])))).toEqual({
      count: 2,
      median: expect.closeTo(0.03, 12),
      worst: expect.closeTo(0.05, 12),
      worstStation: 1,
    });
    expect(summarise(new Map())).toBeUndefined();
  });
});

test.each([
  [{ low: 0.1, high: 2 }, undefined],
  [{ high: 9.8 }, undefined],
  [{ high: 10 }, /9.8 Hz or less.*Run 2/],
  [{ low: 2, high: 2 }, /below the high corner/],
  [{ low: NaN }, /in hertz/],
  [{ high: -1 }, /in hertz/],
  [{ low: 1e-9 }, /0.001 Hz or more/],
])('the filter %o is checked against both runs', (corners, message) => {
  const problem = filterProblem({ ...NO_FILTER, ...corners }, [makeRun(), makeRun({ id: 2, interval: 0.05 })]);
  expect(problem).toEqual(message && expect.stringMatching(message));
});

test('radial and transverse go by the north at the station, and the azimuth by that at the source', () => {
  // At 60° N, 100 km east of the origin's meridian, true north is turned 1.55° to the west of the y axis.
  const turn = (1.553 * Math.PI) / 180;
  const alongX = (time: number, component: number) => [Math.cos(turn), -Math.sin(turn), 0][component] * pulse(time);
  const run = makeRun({ stations: [station('A', 100_000, 0)], motion: alongX });
  const domain = { ...run.model.domain, origin: { latitude: 60, longitude: 10 } };
  const study = studyOf({ ...run, model: { ...run.model, domain } }, undefined, { frame: 'radial' });
  const [radial, transverse] = study.channels.map((channel) => study.peak('run', 0, channel));
  expect(radial).toBeCloseTo(1, 6);
  expect(transverse).toBeLessThan(1e-4);
  expect(study.bearings[0].azimuth).toBeCloseTo(90, 6);
});
