import { calendarOf, type Instant, instantAt } from '../../model/utc.ts';
import type { ExportedRun, Report } from '../exported-run.ts';
import { stationStem, textFile, type TraceFile } from '../trace-text.ts';
import { type Channel, channelsAt } from './channels.ts';
import { type Code, fitCodes, seedRules } from './codes.ts';
import { quakeMl } from './quakeml.ts';
import { OFF_EARTH, sitesOf } from './sites.ts';
import { stationXml } from './station-xml.ts';

const RECORD_POWER = 12;
const RECORD_BYTES = 2 ** RECORD_POWER;
const DATA_START = 128;
const [FLOAT32, FLOAT64] = [4, 5];
const MOST_IN_RATIO = 32_767;

/** The last convergent of a rate's continued fraction whose terms fit the header. */
function ratioOf(rate: number): [samples: number, seconds: number] {
  let [before, ratio]: [number, number][] = [
    [0, 1],
    [1, 0],
  ];
  for (let rest = rate; Math.abs(ratio[0] / ratio[1] / rate - 1) > 1e-12; rest = 1 / (rest - Math.floor(rest))) {
    const next: [number, number] = [Math.floor(rest) * ratio[0] + before[0], Math.floor(rest) * ratio[1] + before[1]];
    if (Math.max(...next) > MOST_IN_RATIO) break;
    [before, ratio] = [ratio, next];
  }
  return ratio[1] === 0 ? [MOST_IN_RATIO, 1] : [Math.max(ratio[0], 1), ratio[0] ? ratio[1] : MOST_IN_RATIO];
}

/** The fixed header holds tenths of a millisecond, and blockette 1001 the microseconds beyond them. */
function putTime(view: DataView, start: Instant): void {
  const rounded = 100 * Math.round(start / 100);
  const { year, day, hour, minute, second, microsecond } = calendarOf(rounded);
  view.setUint16(20, year);
  view.setUint16(22, day);
  [hour, minute, second].forEach((value, n) => view.setUint8(24 + n, value));
  view.setUint16(28, microsecond / 100);
  view.setInt8(61, start - rounded);
}

/** Blockettes 1000 and 1001, and 100 where no ratio of short integers is the rate. */
function putBlockettes(view: DataView, rate: number, encoding: number): void {
  const [samples, seconds] = ratioOf(rate);
  const exact = Math.abs(samples / seconds / rate - 1) < 1e-9;
  view.setInt16(32, samples);
  view.setInt16(34, -seconds);
  view.setUint8(39, exact ? 2 : 3);
  [DATA_START, 48, 1000, 56].forEach((value, n) => view.setUint16(44 + 2 * n, value));
  [encoding, 1, RECORD_POWER].forEach((value, n) => view.setUint8(52 + n, value));
  view.setUint16(56, 1001);
  view.setUint8(60, 100);
  if (exact) return;
  view.setUint16(58, 64);
  view.setUint16(64, 100);
  view.setFloat32(68, rate);
}

function* recordsOf({ model, traces }: ExportedRun, station: Code, channel: Channel): Generator<Uint8Array> {
  const size = channel.samples.BYTES_PER_ELEMENT;
  const capacity = (RECORD_BYTES - DATA_START) / size;
  const names = `${station.name.padEnd(5)}${channel.location}${channel.code}${station.network.padEnd(2)}`;
  for (let first = 0; first < traces.sampleCount; first += capacity) {
    const record = new Uint8Array(RECORD_BYTES);
    const view = new DataView(record.buffer);
    const samples = channel.samples.subarray(first, first + capacity);
    record.set(new TextEncoder().encode(`${String(first / capacity + 1).padStart(6, '0')}D ${names}`));
    putTime(view, instantAt(model, traces.start + first * traces.interval));
    view.setUint16(30, samples.length);
    putBlockettes(view, 1 / traces.interval, size === 4 ? FLOAT32 : FLOAT64);
    const put = size === 4 ? 'setFloat32' : 'setFloat64';
    samples.forEach((value, n) => view[put](DATA_START + size * n, value));
    yield record;
  }
}

/** miniSEED 2.4, big-endian: a file for each station, with the stations and the sources described beside them. */
export function* writeMiniSeed(run: ExportedRun, report: Report): Generator<TraceFile> {
  const sites = sitesOf(run);
  const { codes, files } = fitCodes(run.traces.stations, seedRules('miniSEED'), report);
  if (!sites.onEarth) report(OFF_EARTH);
  for (const [index, site] of sites.stations.entries()) {
    const records = channelsAt(run, index, site).flatMap((channel) => [...recordsOf(run, codes[index], channel)]);
    const bytes = new Uint8Array(records.length * RECORD_BYTES);
    records.forEach((record, n) => bytes.set(record, n * RECORD_BYTES));
    yield { name: `${stationStem(run.traces.stations[index])}.mseed`, bytes };
  }
  yield textFile('stations.xml', stationXml(run, sites, codes, codes.keys()));
  yield textFile('events.xml', quakeMl(run, sites));
  yield* files;
}
