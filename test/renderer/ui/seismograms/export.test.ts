import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { EXPORTERS } from '../../../../renderer/ui/seismograms/export/exporters.ts';
import type { Palette } from '../../../../renderer/ui/seismograms/figure/palette.ts';
import type { ViewRequest } from '../../../../core/seismograms/views/view.ts';
import { line, makeRun, pulse, requestOf, station, studyOf } from '../../../core/seismograms/fixtures.ts';

/** The files that a menu entry writes, each as its columns by heading. */
async function exported(request: ViewRequest, label = 'Data (CSV)') {
  const files: { name: string; columns: Record<string, string[]> }[] = [];
  const keep = (name: string, bytes: Uint8Array) => {
    const [headings, ...rows] = parse(new TextDecoder().decode(bytes));
    files.push({
      name,
      columns: Object.fromEntries(headings.map((heading, n) => [heading, rows.map((row) => row[n])])),
    });
  };
  const saver = {
    onsave: (name: string, bytes: Uint8Array) => Promise.resolve(keep(name, bytes)),
    onsavemany: (many: Iterable<{ name: string; bytes: Uint8Array }>) => {
      for (const { name, bytes } of many) keep(name, bytes);
      return Promise.resolve();
    },
  };
  await EXPORTERS.find((exporter) => exporter.label === label)!.save(request, saver, {} as Palette);
  return files;
}

test('traces are written as processed, within the window, at every sample', async () => {
  const study = studyOf(makeRun(), undefined, { frame: 'radial', quantity: 'acceleration' });
  const [{ name, columns }, ...more] = await exported(requestOf(study, {}, { zoom: { x: [3.5, 4.2] } }));
  expect([name, more]).toEqual(['Test-site-XX.A-acceleration-traces.csv', []]);
  expect(Object.keys(columns)).toEqual([
    'time (s)',
    ...['R', 'T', 'Z'].map((code) => `XX.A ${code} acceleration (m/s^2)`),
  ]);
  expect(columns['time (s)']).toEqual(Array.from({ length: 71 }, (_, n) => String((350 + n) / 100)));
  columns['XX.A R acceleration (m/s^2)'].forEach((cell, n) => {
    const time = 3.5 + n / 100;
    expect(Number(cell)).toBeCloseTo(-40 * (time - 4) * pulse(time), 6);
  });
});

test.each([0, 100, -2500, 1e-10, 1.5e-7, 1e30, 0.25])('the number %f comes back as it was', async (value) => {
  const [{ columns }] = await exported(requestOf(studyOf(makeRun({ sampleCount: 2, motion: () => value }))));
  expect(columns['XX.A Z velocity (m/s)'].map(Number)).toEqual([value, value]);
});

test("an overlay on other samples keeps them, and the difference is blank where it doesn't reach", async () => {
  const overlay = makeRun({ id: 2, start: 2, interval: 0.004, motion: pulse });
  const [own, other] = await exported(requestOf(studyOf(makeRun(), overlay)));
  const difference = own.columns['XX.A E velocity difference (m/s)'];
  expect([199, 200, 600, 601].map((n) => difference[n] === '')).toEqual([true, false, false, true]);
  expect(Number(difference[400])).toBeCloseTo(2, 9);
  expect(other.name).toMatch(/-overlay\.csv$/);
  expect([other.columns['time (s)'][500], other.columns['XX.A E velocity overlay (m/s)'][500]]).toEqual(['4', '1']);
});

test('an overlay on the same samples shares the file', async () => {
  const files = await exported(requestOf(studyOf(makeRun(), makeRun({ id: 2 })), { difference: false }));
  expect(files.map(({ columns }) => Object.keys(columns).length)).toEqual([7]);
});

test('a gather writes every station in view, in parts, with where they are', async () => {
  const study = studyOf(makeRun({ stations: line(1500), sampleCount: 3 }));
  const files = await exported(requestOf(study, { view: 'gather', channel: 0 }, { zoom: { y: [100.5, 1300.5] } }));
  expect(files.map(({ name }) => name.replace('Test-site-E-velocity-gather-', ''))).toEqual([
    'part1.csv',
    'part2.csv',
    'stations.csv',
  ]);
  const { station: codes, 'epicentral distance (m)': distances } = files[2].columns;
  expect([codes.length, codes[0], distances[0], distances[1199]]).toEqual([1200, 'XX.R1400', '505', '6500']);
  expect(files.slice(0, 2).flatMap(({ columns }) => Object.keys(columns).slice(1))).toEqual(
    codes.map((code) => `${code} E velocity (m/s)`),
  );
});

test('names stay text in cells and file names', async () => {
  const study = studyOf(makeRun({ stations: [station('../a,"b"', 1, 1, 0, '=1+1')] }));
  const [{ name, columns }] = await exported(requestOf(study));
  expect(Object.keys(columns)[1]).toBe(`'=1+1.../a,"b" E velocity (m/s)`);
  expect(name).toMatch(/^[\w.-]+$/);
});

test('a spectrum has its unit and says which rows are valid', async () => {
  const [{ columns }] = await exported(requestOf(studyOf(makeRun()), { view: 'spectra' }, { zoom: { x: [0.5, 2.5] } }));
  expect(columns['frequency (Hz)'].length).toBeGreaterThan(30);
  columns['frequency (Hz)'].map(Number).forEach((frequency, n) => {
    const exact = Math.sqrt(Math.PI) * Math.exp(-((0.5 * Math.PI * frequency) ** 2));
    expect(Number(columns['XX.A Z velocity spectrum (m)'][n]) / exact).toBeCloseTo(1, 6);
    expect(columns['in valid band'][n]).toBe(frequency <= 2 ? '1' : '0');
  });
});

test('response spectra reach resonance at the chosen damping, and RotD50 does not depend on the frame', async () => {
  const motion = (time: number, component: number) => [3, 4, 2][component] * Math.sin(4 * Math.PI * time);
  const run = makeRun({ quantity: 'acceleration', interval: 0.004, sampleCount: 2501, motion });
  const atResonance = async (frame: 'geographic' | 'radial', ordinate: 'PSA' | 'SD') => {
    const study = studyOf(run, undefined, { quantity: 'acceleration', frame });
    const [{ columns }] = await exported(requestOf(study, { view: 'response', damping: 0.1, ordinate }));
    const row = columns['period (s)'].indexOf('0.5');
    return Object.fromEntries(Object.entries(columns).map(([heading, cells]) => [heading, Number(cells[row])]));
  };
  const [psa, sd] = [await atResonance('geographic', 'PSA'), await atResonance('radial', 'SD')];
  expect(psa['XX.A Z PSA 10 % damping (m/s^2)']).toBeCloseTo(10, 2);
  expect(psa['XX.A RotD50 PSA 10 % damping (m/s^2)']).toBeCloseTo(25 / Math.SQRT2, 1);
  expect(sd['XX.A RotD50 SD 10 % damping (m)'] * (4 * Math.PI) ** 2).toBeCloseTo(25 / Math.SQRT2, 1);
});

test('a cancelled run is written as recorded only as far as it got', async () => {
  const study = studyOf(makeRun({ samplesReady: 401 }), undefined, { frame: 'radial' });
  const files = await exported(requestOf(study), 'CSV files');
  const north = files.find(({ name }) => name === 'XX.B.csv')!.columns['velocity north (m/s)'];
  expect([north.length, Number(north[400])]).toEqual([401, 4]);
});
