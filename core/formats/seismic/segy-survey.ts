import type { Quantity } from '../../model/schema.ts';
import { asciiUnit } from '../../model/traces.ts';
import type { Vec3 } from '../../model/vector.ts';
import type { ExportedRun, Report } from '../exported-run.ts';
import { csvCell } from '../safe-text.ts';
import { textFile, type TraceFile } from '../trace-text.ts';
import { fileHeader, type Gather, gathersOf, type SegyRow, timesOf, traceRecords } from './segy-records.ts';
import { sitesOf } from './sites.ts';

const TRACES_AT_A_TIME = 64;
/** The standard's codes for the unit of a trace's values. */
const UNIT_CODES: Partial<Record<Quantity, number>> = { pressure: 1, displacement: 5, velocity: 6, acceleration: 7 };

export interface Survey {
  /** Of the file, without its extension. */
  readonly stem: string;
  readonly name: string;
  readonly shots: number;
  /** East and north, from the first shot to the last. */
  readonly heading: readonly number[];
}

function channelsOf(run: ExportedRun): { gather: Gather; station: number }[] {
  return gathersOf(run).flatMap((gather) => gather.stations.map((station) => ({ gather, station })));
}

function channelList(run: ExportedRun): string {
  const rows = channelsOf(run).map(({ gather: { subject, quantity }, station }, index) => {
    const { network, name } = run.traces.stations[station];
    return `${index + 1},${csvCell(network)},${csvCell(name)},${subject},${asciiUnit(quantity)}\n`;
  });
  return `channel,network,station,trace,unit\n${rows.join('')}`;
}

/** Of an offset: negative against the direction in which the line is shot. */
function signOf(heading: readonly number[], source: Vec3, station: Vec3): number {
  return heading[0] * (station[0] - source[0]) + heading[1] * (station[1] - source[1]) < 0 ? -1 : 1;
}

function layoutOf({ traces: { start, interval, sampleCount, quantities, stations } }: ExportedRun): string {
  return JSON.stringify([start, interval, sampleCount, quantities, stations.map((one) => [one.name, one.quantities])]);
}

/**
 * All the shots of a survey as one SEG-Y file: a field record for each, and in it every component at every station.
 * Gives pieces of a few traces, each to be added to the end of the file that it names.
 */
export class SurveyWriter {
  readonly #survey: Survey;
  readonly #layout: string;
  readonly #times: ReturnType<typeof timesOf>;
  #shots: number = 0;

  constructor(survey: Survey, first: ExportedRun, report: Report) {
    this.#survey = survey;
    this.#layout = layoutOf(first);
    this.#times = timesOf(first, report);
  }

  /** The list of channels, and then the SEG-Y file, or its parts if the traces are too long for one. */
  get files(): string[] {
    const [{ stem }, { spans }] = [this.#survey, this.#times];
    return [
      `${stem}-channels.csv`,
      ...spans.map((_, part) => `${stem}${spans.length > 1 ? `-part-${part + 1}` : ''}.segy`),
    ];
  }

  /** Whether a shot has the stations and the sample times of the first. */
  accepts(run: ExportedRun): boolean {
    return layoutOf(run) === this.#layout;
  }

  /** Takes each shot in turn. */
  *add(run: ExportedRun): Generator<TraceFile> {
    const [shot, { axis, spans }, [, ...files]] = [++this.#shots, this.#times, this.files];
    const [{ sources, stations }, channels, { x, y, depth }] = [sitesOf(run), channelsOf(run), run.model.domain];
    const reach = Math.max(...[...x, ...y, depth].map(Math.abs));
    if (shot === 1) yield* this.#begin(run, channels.length);
    for (let from = 0; from < channels.length; from += TRACES_AT_A_TIME) {
      const rows = channels.slice(from, from + TRACES_AT_A_TIME).map(({ gather, station }, index): SegyRow => {
        const [site, channel] = [stations[station], from + index + 1];
        const inFile = (shot - 1) * channels.length + channel;
        const offset = site.distance * signOf(this.#survey.heading, sources[0].position, site.position);
        return {
          site,
          samples: gather.samplesAt(station, axis),
          shorts: { 29: gather.kind, 201: 1, 203: UNIT_CODES[gather.quantity] ?? -1 },
          longs: { 1: inFile, 5: inFile, 9: shot, 13: channel, 17: shot, 37: offset, 197: shot },
        };
      });
      for (const [part, span] of spans.entries())
        yield { name: files[part], bytes: traceRecords(run, sources[0], span, rows, { reach }) };
    }
  }

  *#begin(first: ExportedRun, fold: number): Generator<TraceFile> {
    const [{ name, shots }, [list, ...files]] = [this.#survey, this.files];
    const named = { ...first, model: { ...first.model, name } };
    const notes = [
      'Bytes 9-12, 17-20 and 197-200 hold the shot, and 181-188 the midpoint',
      `Bytes 13-16 hold the channel in ${list}`,
      'Bytes 29-30 hold the component, and 203-204 the unit',
      'Offsets are negative against the direction from the first shot to the last',
    ];
    for (const [part, span] of this.#times.spans.entries())
      yield { name: files[part], bytes: fileHeader(named, span, fold, `${shots} shots of ${fold} traces`, notes) };
    yield textFile(list, channelList(first));
  }
}
