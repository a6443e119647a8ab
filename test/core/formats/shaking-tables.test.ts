import { expect, test } from 'vitest';
import { writeShakingTables } from '../../../core/formats/shaking-tables.ts';
import { traceFormatOf } from '../../../core/formats/trace-formats.ts';
import { emptyTraceSet, traceOf } from '../../../core/model/traces.ts';
import { modelWith } from '../model/fixtures.ts';

const OMEGA = 2 * Math.PI;

/** The ground moves east at 1 Hz for two minutes, rising smoothly to 0.1 m/s and falling again, beside a hydrophone. */
function tables() {
  const stations = [
    { network: 'XX', name: '=A', position: [1, 2, 0] as const, quantities: ['velocity'] as const },
    { network: 'XX', name: 'H', position: [1, 2, 5] as const, quantities: ['pressure'] as const },
  ];
  const header = { start: 0, interval: 0.01, sampleCount: 12_001, stations };
  const traces = emptyTraceSet({ ...header, quantities: ['velocity', 'pressure'] }, 'double');
  traceOf(traces, 'velocity', 0, 0).forEach((_, n, east) => {
    east[n] = 0.1 * Math.sin(OMEGA * 0.01 * n) * Math.sin((Math.PI * n) / 12_000) ** 2;
  });
  const notes: string[] = [];
  const files = writeShakingTables({ traces, model: modelWith({}), sources: [], band: 2 }, (note) => notes.push(note));
  const [peaks, spectra] = files.map(({ bytes }) => {
    const [headings, ...rows] = new TextDecoder()
      .decode(bytes)
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    return rows.map((row) => Object.fromEntries(row.map((cell, column) => [headings[column], cell])));
  });
  return { files, notes, peaks, spectra };
}

const { files, notes, peaks, spectra } = tables();

test('the peaks are those of the motion, its integral and its derivative', () => {
  expect(peaks.map(({ station }) => station)).toEqual(["'=A"]);
  expect(notes).toEqual([expect.stringMatching(/leave out 1 station/)]);
  expect(peaks[0]['peak velocity east (m/s)'] / 0.1).toBeCloseTo(1, 3);
  expect(peaks[0]['peak displacement east (m)'] / (0.1 / OMEGA)).toBeCloseTo(1, 3);
  expect(peaks[0]['peak acceleration RotD50 (m/s^2)'] / (0.1 * OMEGA)).toBeCloseTo(Math.SQRT1_2, 3);
  expect(Number(peaks[0]['peak velocity north (m/s)'])).toBe(0);
});

test('at 5 % damping, resonance is ten times the ground’s acceleration', () => {
  const at = (period: number) => spectra.find((row) => Number(row['period (s)']) === period)!;
  expect(at(1)['PSA east (m/s^2)'] / (10 * 0.1 * OMEGA)).toBeCloseTo(1, 1);
  expect([at(0.475), at(0.5)].map((row) => row['in valid band'])).toEqual(['0', '1']);
});

test('the tables are not taken for traces', () => {
  expect(files.map(({ name }) => traceFormatOf(name))).toEqual(['spectra', 'spectra']);
});
