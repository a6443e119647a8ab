import { momentMagnitude } from '../../model/sources.ts';
import { asciiUnit, type Samples } from '../../model/traces.ts';
import { calendarOf, instantAt } from '../../model/utc.ts';
import type { ExportedRun, Report } from '../exported-run.ts';
import { stationStem, type TraceFile } from '../trace-text.ts';
import { channelsAt } from './channels.ts';
import { type CodeRules, fitCodes } from './codes.ts';
import { momentOf } from './quakeml.ts';
import {
  FLOATS,
  HEADER_BYTES,
  INTEGERS,
  MOMENT_MAGNITUDE,
  ORIGIN_TIME,
  TEXT_START,
  TEXTS,
  TIME_SERIES,
  UNDEFINED,
  UNKNOWN,
} from './sac-header.ts';
import { sitesOf } from './sites.ts';

const METRES_PER_DEGREE = 111_194.93;

type Header = Partial<Record<keyof typeof FLOATS | keyof typeof INTEGERS, number> & Record<keyof typeof TEXTS, string>>;

const RULES: CodeRules = {
  format: 'SAC',
  lengths: { network: 8, name: 8 },
  clean: (text) => text.replace(/[^!-~]|\./g, ''),
};

function sacFile(header: Header, samples: Samples): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + 4 * samples.length);
  const [floats, integers] = [new Float32Array(bytes.buffer), new Int32Array(bytes.buffer)];
  const putText = (slot: number, text: string): void => {
    const width = slot === TEXTS.kevnm ? 16 : 8;
    bytes.set(new TextEncoder().encode(text.padEnd(width).slice(0, width)), TEXT_START + 8 * slot);
  };
  floats.fill(UNDEFINED, 0, INTEGERS.nzyear).set(samples, HEADER_BYTES / 4);
  integers.fill(UNDEFINED, INTEGERS.nzyear, INTEGERS.leven);
  for (let slot = 23; slot >= 0; slot--) putText(slot, String(UNDEFINED));
  const given = header as Readonly<Record<string, number | string | undefined>>;
  for (const [name, word] of Object.entries(FLOATS)) floats[word] = Number(given[name] ?? UNDEFINED);
  for (const [name, word] of Object.entries(INTEGERS)) integers[word] = Number(given[name] ?? UNDEFINED);
  for (const [name, slot] of Object.entries(TEXTS)) putText(slot, String(given[name] || UNDEFINED));
  return bytes;
}

function rangeOf(samples: Samples): Header {
  let [depmin, depmax, sum] = [Infinity, -Infinity, 0];
  for (const value of samples) {
    depmin = Math.min(depmin, value);
    depmax = Math.max(depmax, value);
    sum += value;
  }
  return { depmin, depmax, depmen: sum / samples.length };
}

/** The reference time is the origin time, to the millisecond that SAC holds. What is left over goes into o and b. */
function timeHeader({ model, traces: { start, interval, sampleCount } }: ExportedRun): Header {
  const { year, day, hour, minute, second, microsecond } = calendarOf(instantAt(model, 0));
  const o = (microsecond % 1000) / 1e6;
  return {
    ...{
      nzyear: year,
      nzjday: day,
      nzhour: hour,
      nzmin: minute,
      nzsec: second,
      nzmsec: Math.floor(microsecond / 1000),
    },
    ...{ o, b: start + o, e: start + o + (sampleCount - 1) * interval, delta: interval, npts: sampleCount },
    iztype: o === 0 ? ORIGIN_TIME : UNKNOWN,
  };
}

export function* writeSac(run: ExportedRun, report: Report): Generator<TraceFile> {
  const { onEarth, sources, stations } = sitesOf(run);
  const { codes, files } = fitCodes(run.traces.stations, RULES, report);
  const [source, moment] = [sources[0], momentOf(run, 0)];
  const common: Header = {
    ...timeHeader(run),
    // SAC's own kinds of motion are in nanometres, so the kind is left unknown and the unit is given in kuser0.
    ...{ nvhdr: 6, iftype: TIME_SERIES, idep: UNKNOWN, leven: 1, lpspol: 1, lovrok: 1, lcalda: 0, kinst: 'Lobatto' },
    ...{ evdp: source.depth / 1000, evel: source.position[2] + source.depth },
    ...{ user2: source.position[0], user3: source.position[1] },
    ...(onEarth && { evla: source.latitude, evlo: source.longitude }),
    ...(moment && { mag: momentMagnitude(moment), imagtyp: MOMENT_MAGNITUDE }),
    kevnm: (run.model.sources[0].name ?? run.model.name).replace(/[^ -~]/gu, '?'),
  };
  if ((common.kevnm ?? '').length > 16) report("SAC holds only the first 16 letters of the event's name.");
  for (const [index, site] of stations.entries()) {
    const station: Header = {
      ...{ knetwk: codes[index].network, kstnm: codes[index].name, user0: site.position[0], user1: site.position[1] },
      ...{ stel: site.position[2] + site.depth, stdp: site.depth },
      ...{
        dist: site.distance / 1000,
        gcarc: site.distance / METRES_PER_DEGREE,
        az: site.azimuth,
        baz: site.backAzimuth,
      },
      ...(onEarth && { stla: site.latitude, stlo: site.longitude }),
    };
    for (const { quantity, location, code, direction, samples } of channelsAt(run, index, site)) {
      const channel: Header = {
        ...{ khole: location, kcmpnm: code, kuser0: asciiUnit(quantity) },
        ...(direction && { cmpaz: direction.azimuth, cmpinc: direction.dip + 90 }),
      };
      yield {
        name: `${stationStem(run.traces.stations[index])}.${location}.${code}.sac`,
        bytes: sacFile({ ...common, ...station, ...channel, ...rangeOf(samples) }, samples),
      };
    }
  }
  yield* files;
}
