import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { EventFile } from '../../../core/formats/events/event.ts';
import { sourcesIn } from '../../../core/formats/events/source-file.ts';
import { groundMotion } from '../../../core/formats/recordings/ground-motion.ts';
import { describeChannel } from '../../../core/formats/recordings/instruments.ts';
import { readRecordings, recordingsIn } from '../../../core/formats/recordings/recording-file.ts';
import { codeOf, stationsAt } from '../../../core/formats/stations/listed-station.ts';
import { stationsIn } from '../../../core/formats/stations/station-file.ts';
import { makeFilter } from '../../../core/signal/filter.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import { askPython, needObsPy } from '../../support/obspy.ts';

needObsPy();

const ask = (what: string) => askPython(join(import.meta.dirname, 'real_files.py'), what);
const answers = <T>(what: string) =>
  Object.entries(ask(what) as Record<string, T>).map(([path, theirs]) => ({ path, bytes: readFileSync(path), theirs }));

test('miniSEED and SAC give the codes, times and samples that ObsPy finds', () => {
  for (const { path, bytes, theirs } of answers<[string, number, number, number[]][]>('waveforms')) {
    const ours = recordingsIn(bytes, path, []).segments.map(({ codes, start, interval, values }) => [
      codes.join('.'),
      start,
      interval,
      Array.from(values),
    ]);
    expect(ours, path).toEqual(
      theirs.map(([id, start, interval, values]) => [
        id,
        expect.closeTo(start, -0.5),
        expect.closeTo(interval, 8),
        values,
      ]),
    );
  }
});

test('CMTSOLUTION, NDK and QuakeML give the centroids and tensors that ObsPy finds', () => {
  for (const { path, bytes, theirs } of answers<number[][]>('events')) {
    const ours = (sourcesIn(bytes, path, []) as EventFile).events.map(
      ({ time = 0, sources: [{ delay, north, east, depth, strength }] }) => {
        const { xx, yy, zz, xy, xz, yz } = strength.tensor!;
        return [time / 1e6 + delay, north, east, depth, ...[zz, yy, xx, -yz, xz, -xy].map((moment) => moment / 1e15)];
      },
    );
    expect(ours, path).toEqual(
      theirs.map((event) => event.map((value, n) => expect.closeTo(n < 4 ? value : value / 1e15, 4))),
    );
  }
});

test('StationXML and FDSN text give the stations that ObsPy finds', () => {
  for (const { path, bytes, theirs } of answers<string[]>('stations')) {
    expect(
      stationsAt(stationsIn(bytes, path, []), undefined)
        .stations.map(codeOf)
        .sort(),
      path,
    ).toEqual(theirs);
  }
});

test('responses agree with evalresp within 0.1 %, in size and phase', () => {
  for (const { path, bytes, theirs } of answers<number[][][]>('responses')) {
    const { sensors } = recordingsIn(bytes, path, []);
    expect(sensors).toHaveLength(theirs.length);
    sensors.forEach(({ id, response }, channel) => {
      for (const [hertz, ...gain] of theirs[channel]) {
        expect(
          misfit([response!.shape!(hertz).map((part) => part * response!.gain)], [gain]),
          `${id} at ${hertz} Hz`,
        ).toBeLessThan(1e-3);
      }
    });
  }
});

test('the ULN recording, with its response removed, agrees with ObsPy within 1 % from 0.005 to 0.2 Hz', () => {
  const { files, ...theirs } = ask('corrected');
  const { segments, sensors } = readRecordings(new Map(files.map((path: string) => [path, readFileSync(path)])));
  const [{ start, values }] = segments;
  const filter = makeFilter({ low: 0.005, high: 0.2, order: 4, zeroPhase: true }, 1)!;
  for (const [quantity, output] of [
    ['displacement', 'DISP'],
    ['velocity', 'VEL'],
    ['acceleration', 'ACC'],
  ] as const) {
    const motion = groundMotion(
      describeChannel(segments, sensors, start),
      quantity,
      { start: 0, interval: 1, sampleCount: values.length },
      start,
      0.5,
    );
    const difference = misfit([filter(motion.values)], [filter(theirs[output])]);
    expect(difference, quantity).toBeLessThan(0.01);
  }
});
