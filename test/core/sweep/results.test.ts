import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ExportedRun } from '../../../core/formats/exported-run.ts';
import { emptyTraceSet, traceOf } from '../../../core/model/traces.ts';
import type { Vec3 } from '../../../core/model/vector.ts';
import type { SweepRun } from '../../../core/sweep/sweep.ts';
import { saveResults } from '../../../main/io/sweep-folder.ts';
import { askPython, needObsPy } from '../../support/obspy.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { modelWith } from '../model/fixtures.ts';

const SIZES = [1, 100, 10];

/** At the first station the horizontal peak is 5 times the run's size, though east and north each reach only 4. */
function runOf({ number, shot }: SweepRun, sampleCount = 4): ExportedRun {
  const stations = ['=A1', 'B'].map((name, at) => ({ network: 'XX', name, position: [150 + 500 * at, 0, 0] as Vec3 }));
  const traces = emptyTraceSet(
    { start: 0, interval: 0.002, sampleCount, stations, quantities: ['velocity'] },
    'single',
  );
  [
    [0, 3, -4, 0],
    [0, -4, 0, 1],
    [0, 0, 1, -2],
  ].forEach((samples, component) =>
    traceOf(traces, 'velocity', 0, component).set(samples.map((value) => value * SIZES[number - 1])),
  );
  return { model: modelWith(), traces, sources: [{ position: [...shot!.at, -10] }] };
}

async function resultsOf(statuses = ['done', 'done', 'done'], load = (run: SweepRun) => runOf(run)) {
  const runs = [1, 2, 3].map((number) => ({
    ...{ number, label: `shot ${number}`, cells: [`=cmd,${number}`], mesh: 1 },
    shot: { survey: 1, number, at: [100 * number, 0] as [number, number] },
  }));
  const [folder, outline] = [scratchFolder(), { name: 'Line 1', columns: ['source'], runs }];
  const stateOf = ({ number }: SweepRun) => ({ status: statuses[number - 1], stations: 2 });
  const written = await saveResults(folder, { outline, stateOf, load });
  return { ...written, folder, rows: (name: string) => readFileSync(join(folder, name), 'utf8').trim().split('\n') };
}

test('the tables give each run’s peaks, and their median and spread', async () => {
  const { rows } = await resultsOf();
  expect(rows('peaks-by-run.csv')).toContain("2,XX,'=A1,velocity,horizontal,m/s,500");
  expect(rows('peaks.csv').slice(0, 4)).toEqual([
    'network,station,quantity,direction,unit,runs,median,p16,p84,least,most,sigmaLn',
    "XX,'=A1,velocity,horizontal,m/s,3,50,19.4,356,5,500,2.302585",
    "XX,'=A1,velocity,vertical,m/s,3,20,7.76,142.4,2,200,2.302585",
    'XX,B,velocity,horizontal,m/s,3,0,0,0,0,0,',
  ]);
  expect(rows('runs.csv')[2]).toMatch(/^2,"'=cmd,2",done,/);
});

test('a survey that lacks a shot has no SEG-Y file, and the peaks are of the others', async () => {
  const { files, notes, rows } = await resultsOf(['done', 'failed', 'done']);
  expect(files).toEqual(['peaks-by-run.csv', 'peaks.csv', 'runs.csv']);
  expect(notes).toContain('survey.segy waits for 1 more shot.');
  expect(rows('peaks.csv')[1]).toMatch(/m\/s,2,27.5,/);
});

test('shots of different lengths make no SEG-Y file', async () => {
  const { files, notes } = await resultsOf(undefined, (run) => runOf(run, 3 + run.number));
  expect(files).not.toContain('survey.segy');
  expect(notes.join()).toMatch(/shot 2 has other stations or sample times/);
});

describe('in ObsPy', () => {
  needObsPy();

  test('a survey is one file, with a field record for each shot', async () => {
    const { folder, rows } = await resultsOf();
    const describer = join(import.meta.dirname, '../formats/seismic/describe.py');
    const traces = askPython(describer, folder)['survey.segy'];
    expect(traces).toHaveLength(18);
    expect(rows('survey-channels.csv')[3]).toBe("3,XX,'=A1,velocity north,m/s");
    for (const [shot, size] of SIZES.entries()) {
      const { header, data, delta } = traces[6 * shot + 2];
      expect({ data, delta }).toEqual({ data: [0, -4 * size, 0, size], delta: 0.002 });
      expect(header).toMatchObject({
        trace_sequence_number_within_segy_file: 6 * shot + 3,
        original_field_record_number: shot + 1,
        trace_number_within_the_original_field_record: 3,
        distance_from_center_of_the_source_point_to_the_center_of_the_receiver_group: 50 - 100 * shot,
      });
      const scale = -header.scalar_to_be_applied_to_all_coordinates;
      expect([header.source_coordinate_x / scale, header.group_coordinate_x / scale]).toEqual([100 + 100 * shot, 150]);
    }
  });
});
