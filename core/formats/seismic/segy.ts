import type { Quantity } from '../../model/schema.ts';
import { COMPONENTS, quantitiesAt, QUANTITY_UNITS, quantityName, traceOf, type Samples } from '../../model/traces.ts';
import { calendarOf, instantAt, instantText } from '../../model/utc.ts';
import { figure } from '../../model/wording.ts';
import { resampleBandLimited } from '../../signal/band-limited.ts';
import type { TimeAxis } from '../../signal/misfit.ts';
import { VERSION } from '../../version.ts';
import { type ExportedRun, isTurned, isVector, type Report, TURNED_COMPONENTS } from '../exported-run.ts';
import { csvCell } from '../safe-text.ts';
import { textFile, type TraceFile } from '../trace-text.ts';
import { type Site, sitesOf, type StationSite } from './sites.ts';

const [TEXT_BYTES, HEADER_BYTES, TRACE_HEADER_BYTES] = [3200, 3600, 240];
const [MOST_SHORT, MOST_LONG] = [2 ** 15 - 1, 2 ** 31 - 1];
const STATION_LIST = 'segy-stations.csv';

/** Values by the number that the standard gives their first byte. */
type Fields = Readonly<Record<number, number>>;

function put(view: DataView, offset: number, shorts: Fields, longs: Fields = {}): void {
  for (const [byte, value] of Object.entries(shorts)) view.setInt16(offset + Number(byte) - 1, Math.round(value));
  for (const [byte, value] of Object.entries(longs)) view.setInt32(offset + Number(byte) - 1, Math.round(value));
}

/** The finest power of ten at which a value fits, as a factor and as SEG-Y's scalar, where negative means "divide". */
function scaleFor(largest: number, most: number, finest: number): { factor: number; scalar: number } {
  let factor = finest;
  while (largest * factor > most && factor > 1e-4) factor /= 10;
  return { factor, scalar: factor > 1 ? -factor : 1 / factor };
}

/** One file's worth: a component at every station that has it, over a span of time. */
interface Gather extends TimeAxis {
  readonly title: string;
  readonly kind: number;
  readonly rows: readonly { readonly number: number; readonly site: StationSite; readonly samples: Samples }[];
}

function textHeader({ model }: ExportedRun, { title, start, interval }: Gather): Uint8Array {
  const lines = [
    `Synthetic seismograms by Lobatto ${VERSION}`,
    `Model: ${model.name}`,
    title,
    `Origin time ${instantText(instantAt(model, 0))}; the first sample is ${Number(start.toFixed(9))} s after it`,
    `Sample interval ${Math.round(1e6 * interval)} microseconds; IEEE floats`,
    'Coordinates in metres: x east, y north, elevations up',
    `Bytes 13-16 hold the station's number in ${STATION_LIST}`,
  ];
  Object.assign(lines, { 38: 'SEG Y REV1', 39: 'END TEXTUAL HEADER' });
  const cards = Array.from(lines, (line: string | undefined, n) =>
    `C${String(n + 1).padStart(2)} ${line ?? ''}`
      .replace(/[^ -~]/gu, '?')
      .padEnd(80)
      .slice(0, 80),
  );
  return new TextEncoder().encode(cards.join(''));
}

function segyFile(run: ExportedRun, source: Site, gather: Gather): Uint8Array {
  const { rows, sampleCount, kind } = gather;
  const traceBytes = TRACE_HEADER_BYTES + 4 * sampleCount;
  const bytes = new Uint8Array(HEADER_BYTES + rows.length * traceBytes);
  const view = new DataView(bytes.buffer);
  const micros = 1e6 * gather.interval;
  bytes.set(textHeader(run, gather));
  const fold = rows.length > MOST_SHORT ? 0 : rows.length;
  // Format 5 is IEEE floats; then the order as recorded, metres, revision 1 and traces of one length.
  put(view, TEXT_BYTES, { 13: fold, 17: micros, 21: sampleCount, 25: 5, 27: 1, 29: 1, 55: 1, 301: 0x0100, 303: 1 });

  const places = [source, ...rows.map(({ site }) => site)];
  const largest = places.reduce((most, { position, depth }) => Math.max(most, depth, ...position.map(Math.abs)), 0);
  const { factor, scalar } = scaleFor(2 * largest, MOST_LONG, 1000);
  const delay = scaleFor(1000 * Math.abs(gather.start), MOST_SHORT, 1);
  const { year, day, hour, minute, second } = calendarOf(instantAt(run.model, gather.start));
  const shorts = {
    ...{ 29: kind, 69: scalar, 71: scalar, 89: 1, 115: sampleCount, 117: micros },
    ...{ 109: 1000 * gather.start * delay.factor, 215: delay.scalar },
    ...{ 157: year, 159: day, 161: hour, 163: minute, 165: second, 167: 4 },
  };
  const [sourceX, sourceY, sourceZ] = source.position.map((value) => factor * value);
  const shot = { 9: 1, 45: sourceZ + factor * source.depth, 49: factor * source.depth, 73: sourceX, 77: sourceY };
  rows.forEach(({ number, site, samples }, n) => {
    const offset = HEADER_BYTES + n * traceBytes;
    const [x, y, z] = site.position.map((value) => factor * value);
    put(view, offset, shorts, { ...shot, 1: n + 1, 5: n + 1, 13: number, 37: site.distance, 41: z, 81: x, 85: y });
    samples.forEach((value, sample) => view.setFloat32(offset + TRACE_HEADER_BYTES + 4 * sample, value));
  });
  return bytes;
}

/** The trace identification code. East counts as in-line and north as cross-line. */
function kindOf(run: ExportedRun, quantity: Quantity, component: number): number {
  if (quantity === 'pressure') return 11;
  if (!isVector(quantity) || quantity === 'rotation') return 1;
  return (isTurned(run, quantity) ? [17, 16, 15] : [14, 13, 12])[component];
}

/** The traces' own axis if SEG-Y can express its interval, and otherwise the next finer one that it can. */
function axisFor(recorded: TimeAxis, report: Report): TimeAxis {
  const exact = 1e6 * recorded.interval;
  const micros = Math.max(Math.floor(exact / Math.ceil(exact / MOST_SHORT) + 1e-6), 1);
  if (Math.abs(micros - exact) < 1e-6) return recorded;
  report(
    `SEG-Y holds intervals of whole microseconds up to ${figure(MOST_SHORT)}, so its traces are resampled from ${Number(exact.toPrecision(9))} to ${micros} µs.`,
  );
  const sampleCount = Math.floor(((recorded.sampleCount - 1) * exact) / micros + 1e-6) + 1;
  return { start: recorded.start, interval: micros / 1e6, sampleCount };
}

/** SEG-Y revision 1: a file for each quantity and component, with a trace for each station. */
export function* writeSegy(run: ExportedRun, report: Report): Generator<TraceFile> {
  const { traces } = run;
  const sites = sitesOf(run);
  const axis = axisFor(traces, report);
  const parts = Math.ceil(axis.sampleCount / MOST_SHORT);
  if (parts > 1)
    report(`SEG-Y holds ${figure(MOST_SHORT)} samples a trace, so each gather is cut into ${parts} files.`);
  if (calendarOf(instantAt(run.model, axis.start)).microsecond !== 0 || parts > 1) {
    report("SEG-Y's trace headers hold the start to the second. The textual header has it exactly.");
  }
  for (const quantity of traces.quantities) {
    const stations = [...traces.stations.keys()].filter((index) => quantitiesAt(traces, index).includes(quantity));
    for (const [component, direction] of (isTurned(run, quantity)
      ? TURNED_COMPONENTS
      : COMPONENTS[quantity]
    ).entries()) {
      const subject = `${quantityName(quantity)} ${direction}`.trim();
      const whole = stations.map((index) => {
        const recorded = traceOf(traces, quantity, index, component);
        const samples = axis === traces ? recorded : resampleBandLimited(recorded, traces, axis);
        return { number: index + 1, site: sites.stations[index], samples };
      });
      for (let part = 0; part < parts; part++) {
        const first = part * MOST_SHORT;
        const gather: Gather = {
          title: `Traces of ${subject}, in ${QUANTITY_UNITS[quantity].replace('²', '2')}`,
          kind: kindOf(run, quantity, component),
          start: axis.start + first * axis.interval,
          interval: axis.interval,
          sampleCount: Math.min(MOST_SHORT, axis.sampleCount - first),
          rows: whole.map((row) => ({ ...row, samples: row.samples.subarray(first, first + MOST_SHORT) })),
        };
        const name = `${subject.replaceAll(' ', '-')}${parts > 1 ? `-${part + 1}` : ''}.segy`;
        yield { name, bytes: segyFile(run, sites.sources[0], gather) };
      }
    }
  }
  const rows = traces.stations.map(({ network, name }, index) => `${index + 1},${csvCell(network)},${csvCell(name)}\n`);
  yield textFile(STATION_LIST, `number,network,station\n${rows.join('')}`);
}
