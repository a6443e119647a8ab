import fc from 'fast-check';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ExportedRun } from '../../../../core/formats/exported-run.ts';
import { fitCodes, fullCode, seedRules } from '../../../../core/formats/seismic/codes.ts';
import { chooseTraces } from '../../../../core/formats/trace-choice.ts';
import type { TraceFormat } from '../../../../core/formats/trace-formats.ts';
import { positionOf } from '../../../../core/model/ground.ts';
import type { ModelInput } from '../../../../core/model/schema.ts';
import { emptyTraceSet, traceOf, type TraceHeader } from '../../../../core/model/traces.ts';
import { saveTraces } from '../../../../main/io/trace-files.ts';
import { askPython, needObsPy } from '../../../support/obspy.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { modelWith } from '../../model/fixtures.ts';

const START = '2003-12-26T01:56:52.275123Z';
const PLACED: Partial<ModelInput> = {
  name: 'Bam <&> "2003"',
  domain: { latitude: [59.7, 60.3], longitude: [9.4, 10.6], depth: 20_000 },
  terrain: 300,
  originTime: '2003-12-26 05:26:52.400123+03:30',
  frequency: 0.2,
  sources: [
    {
      at: { latitude: 59.9, longitude: 9.6, depth: 5000 },
      tensor: { xx: 1e15, yy: 2e15, zz: -3e15, xy: 4e15, xz: 5e15, yz: 6e15 },
    },
  ],
  receivers: [
    { network: 'NO', name: 'A1', at: { latitude: 60.2, longitude: 10.5, depth: 40 } },
    { network: '../x', name: '=A1<b>long', at: { latitude: 59.8, longitude: 10 } },
  ],
};

function runOf(changes: Partial<ModelInput>, header: Partial<TraceHeader> = {}, precision = 'single'): ExportedRun {
  const model = modelWith(changes);
  const stations = model.receivers.map(({ network, name, at }) => ({
    network,
    name,
    position: positionOf(model, at!),
  }));
  const axis = { start: -0.125, interval: 0.0125, sampleCount: 2100 };
  const traces = emptyTraceSet(
    { ...axis, stations, quantities: ['velocity', 'pressure'], ...header },
    precision as 'single',
  );
  for (const samples of Object.values(traces.data)) samples.forEach((_, n) => (samples[n] = 1e-3 * Math.sin(n / 7)));
  return { model, traces, sources: model.sources.map(({ at }) => ({ position: positionOf(model, at!) })) };
}

async function readBack(format: TraceFormat, run: ExportedRun) {
  const folder = scratchFolder();
  const { notes } = await saveTraces(folder, [format], run);
  const files = askPython(join(import.meta.dirname, 'describe.py'), folder);
  return { files, notes: notes.join(' ') };
}

const north = ({ traces }: ExportedRun) => Array.from(traceOf(traces, 'velocity', 0, 1));
const near = (value: number, digits = 4) => expect.closeTo(value, digits);
const EVENT = {
  name: 'Bam <&> "2003"',
  time: '2003-12-26T01:56:52.400123Z',
  place: [near(59.9), near(9.6), 4700],
  tensor: [-3e15, 2e15, 1e15, -6e15, 5e15, -4e15],
};
const CHANNEL = {
  latitude: near(60.2),
  longitude: near(10.5),
  elevation: 260,
  depth: 40,
  azimuth: 0,
  dip: 0,
  sample_rate: 80,
  unit: 'm/s',
};

describe('as ObsPy and h5py read them', () => {
  needObsPy();

  test('SAC has the samples, the time, the places and the bearings', async () => {
    const run = runOf(PLACED);
    const { files, notes } = await readBack('sac', run);
    const { header, geodesic, ...trace } = files['NO.A1.SV.HXN.sac'];
    expect(trace).toEqual({ id: 'NO.A1.SV.HXN', start: START, delta: near(0.0125, 8), data: north(run) });
    expect(header).toMatchObject({ stla: near(60.2), evlo: near(9.6), stel: 300, stdp: 40, evdp: 5, kuser0: 'm/s' });
    expect([1000 * header.dist, header.az, header.baz]).toEqual([
      near(geodesic[0], -1),
      near(geodesic[1], 2),
      near(geodesic[2], 2),
    ]);
    const directions = [...'ENZ'].map((axis) => files[`NO.A1.SV.HX${axis}.sac`].header);
    expect(directions.map(({ cmpaz, cmpinc }) => [cmpaz, cmpinc])).toEqual([
      [90, 90],
      [0, 90],
      [0, 0],
    ]);
    expect(notes).toMatch(/SAC cannot hold 1 of .*sac-codes.csv/);
    expect(files['sac-codes.csv']).toContain("../x,'=A1<b>long,/x,'=A1<b>lo");
  });

  test('rotated components, and those along a map’s axes, carry their true azimuths', async () => {
    const { files } = await readBack('sac', chooseTraces(runOf(PLACED), { rotate: true, stations: ['a1'] }));
    const { header, geodesic } = files['NO.A1.SV.HXR.sac'];
    expect(header.cmpaz).toBeCloseTo(geodesic[2] - 180, 2);
    expect(files['NO.A1.SV.HXT.sac'].header.cmpaz).toBeCloseTo(geodesic[2] - 90, 2);
    // 1.5° east of zone 32's meridian, the grid's north is east of the true one by 1.5° × sin(60.2°).
    const gridded = await readBack(
      'sac',
      runOf({ ...PLACED, domain: { ...PLACED.domain!, utmZone: 32, north: 'grid' } }),
    );
    expect(gridded.files['NO.A1.SV.HXN.sac'].header.cmpaz).toBeCloseTo(1.3017, 2);
  });

  test.each([
    ['single', 0.0125, 'H'],
    ['double', 0.00814159265, 'H'],
    ['single', 2.5, 'L'],
  ])('miniSEED of %s precision at %f s is one unbroken trace', async (precision, interval, band) => {
    const run = runOf(PLACED, { interval }, precision);
    const { files } = await readBack('mseed', run);
    expect(files['NO.A1.mseed']).toHaveLength(4);
    const id = `NO.A1.SV.${band}XN`;
    expect(files['NO.A1.mseed']).toContainEqual({ id, start: START, delta: near(interval, 8), data: north(run) });
  });

  test('StationXML and QuakeML meet their schemas, and describe every trace', async () => {
    const { files, notes } = await readBack('mseed', runOf(PLACED));
    const { faults, channels } = files['stations.xml'];
    expect(faults).toEqual([]);
    const ids = Object.keys(files)
      .filter((name) => name.endsWith('.mseed'))
      .flatMap((name) => files[name].map(({ id }: { id: string }) => id));
    expect(Object.keys(channels).sort()).toEqual(ids.sort());
    expect(channels['NO.A1.SV.HXN']).toMatchObject(CHANNEL);
    expect(channels['X.A1BLO.SV.HXZ']).toMatchObject({ dip: -90, site: '../x.=A1<b>long' });
    expect(files['events.xml']).toEqual({ valid: true, events: [EVENT] });
    expect(notes).toMatch(/is now X\.A1BLO/);
  });

  test('ASDF holds the traces, the stations and the event', async () => {
    const run = runOf(PLACED);
    const file = (await readBack('asdf', run)).files['seismograms.h5'];
    expect(file).toMatchObject({ version: '1.0.3', starts: ['1072403812275123000'], events: [EVENT] });
    expect(file.traces).toHaveLength(8);
    expect(file.traces).toContainEqual({ id: 'NO.A1.SV.HXN', start: START, delta: 0.0125, data: north(run) });
    expect(file.channels['NO.A1.SV.HXN']).toMatchObject(CHANNEL);
  });

  const SHOT: Partial<ModelInput> = {
    domain: { x: [500_000, 506_000], y: [6_650_000, 6_656_000], depth: 3000 },
    sources: [{ at: { x: 501_000, y: 6_651_000, depth: 12.5 }, force: { z: 1 } }],
    receivers: [{ name: 'G', at: { x: 504_000.25, y: 6_655_000, depth: 7 } }],
  };

  test('SEG-Y has coordinates and offsets', async () => {
    const run = runOf(SHOT);
    const [{ header, delta, data }] = (await readBack('segy', run)).files['velocity-north.segy'];
    expect([delta, data]).toEqual([0.0125, north(run)]);
    expect(header).toMatchObject({
      scalar_to_be_applied_to_all_coordinates: -100,
      source_coordinate_y: 665_100_000,
      group_coordinate_x: 50_400_025,
      source_depth_below_surface: 1250,
      receiver_group_elevation: -700,
      distance_from_center_of_the_source_point_to_the_center_of_the_receiver_group: 5000,
      delay_recording_time: -125,
      trace_identification_code: 13,
    });
  });

  test('what SEG-Y cannot hold is resampled or cut into parts, and reported', async () => {
    const { files, notes } = await readBack('segy', runOf(SHOT, { interval: 0.05, sampleCount: 20_000 }));
    expect(notes).toMatch(/resampled from 50000 to 25000 µs.*cut into 2 files/);
    const data = [1, 2].flatMap((part) => files[`velocity-east-${part}.segy`][0].data);
    expect(data).toHaveLength(39_999);
    for (const n of [1001, 32_766, 32_767]) expect(data[n]).toBeCloseTo(1e-3 * Math.sin(n / 14), 7);
  });
});

test('codes that are shortened stay distinct, and those that fit stay as they are', () => {
  const text = fc.string({ unit: fc.constantFrom(...'Aa1-é='), minLength: 1, maxLength: 8 });
  const stations = fc.uniqueArray(fc.record({ network: text, name: text }), {
    selector: fullCode,
    maxLength: 60,
    size: 'max',
  });
  fc.assert(
    fc.property(stations, (given) => {
      const codes = fitCodes(given, seedRules('SEED'), () => {}).codes.map(fullCode);
      const legal = /^[A-Z\d]{1,2}\.[A-Z\d]{1,5}$/;
      expect(new Set(codes).size).toBe(given.length);
      given.map(fullCode).forEach((code, n) => expect(codes[n]).toMatch(legal.test(code) ? code : legal));
    }),
    { seed: 5 },
  );
  expect(fitCodes([{ network: 'XX', name: 'DAS0042' }], seedRules('SEED'), () => {}).codes[0].name).toBe('D0042');
});
