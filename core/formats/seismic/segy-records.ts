import type { Quantity } from '../../model/schema.ts';
import { COMPONENTS, quantitiesAt, quantityName, traceOf, type Samples } from '../../model/traces.ts';
import { calendarOf, instantAt, instantText } from '../../model/utc.ts';
import { figure } from '../../model/wording.ts';
import { resampleBandLimited } from '../../signal/band-limited.ts';
import type { TimeAxis } from '../../signal/misfit.ts';
import { VERSION } from '../../version.ts';
import { type ExportedRun, isTurned, isVector, type Report, TURNED_COMPONENTS } from '../exported-run.ts';
import type { Site, StationSite } from './sites.ts';

const [TEXT_BYTES, HEADER_BYTES, TRACE_HEADER_BYTES] = [3200, 3600, 240];
const [MOST_SHORT, MOST_LONG] = [2 ** 15 - 1, 2 ** 31 - 1];

/** Values by the number that the standard gives their first byte. */
type Fields = Readonly<Record<number, number>>;

/** One trace. `shorts` and `longs` are what its header has beyond its places and its times. */
export interface SegyRow {
  readonly site: StationSite;
  readonly samples: Samples;
  readonly shorts: Fields;
  readonly longs: Fields;
}

/** A stretch of time that one file can hold, from sample `first` of the whole. */
export interface Span extends TimeAxis {
  readonly first: number;
}

/** A component at every station that has it. */
export interface Gather {
  readonly quantity: Quantity;
  readonly subject: string;
  /** The trace identification code. */
  readonly kind: number;
  readonly stations: readonly number[];
  readonly samplesAt: (station: number, axis: TimeAxis) => Samples;
}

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

/** The textual and the binary header. `fold` is the number of traces to a shot. */
export function fileHeader(
  { model }: ExportedRun,
  span: Span,
  fold: number,
  title: string,
  notes: readonly string[],
): Uint8Array {
  const micros = 1e6 * span.interval;
  const lines = [
    `Synthetic seismograms by Lobatto ${VERSION}`,
    `Model: ${model.name}`,
    title,
    `Origin time ${instantText(instantAt(model, 0))}; the first sample is ${Number(span.start.toFixed(9))} s after it`,
    `Sample interval ${Math.round(micros)} microseconds; IEEE floats`,
    'Coordinates in metres: x east, y north, elevations up',
    ...notes,
  ];
  Object.assign(lines, { 38: 'SEG Y REV1', 39: 'END TEXTUAL HEADER' });
  const cards = Array.from(lines, (line: string | undefined, n) =>
    `C${String(n + 1).padStart(2)} ${line ?? ''}`
      .replace(/[^ -~]/gu, '?')
      .padEnd(80)
      .slice(0, 80),
  );
  const bytes = new Uint8Array(HEADER_BYTES);
  bytes.set(new TextEncoder().encode(cards.join('')));
  // Format 5 is IEEE floats; then the order as recorded, metres, revision 1 and traces of one length.
  const fields = { 17: micros, 21: span.sampleCount, 25: 5, 27: 1, 29: 1, 55: 1, 301: 0x0100, 303: 1 };
  put(new DataView(bytes.buffer), TEXT_BYTES, { 13: fold > MOST_SHORT ? 0 : fold, ...fields });
  return bytes;
}

/** Traces of one source with their headers, after `room` bytes that are left empty. Coordinates up to `reach` will fit. */
export function traceRecords(
  { model }: ExportedRun,
  source: Site,
  span: Span,
  rows: readonly SegyRow[],
  { room = 0, reach = 0 }: { room?: number; reach?: number },
): Uint8Array {
  const { first, sampleCount } = span;
  const traceBytes = TRACE_HEADER_BYTES + 4 * sampleCount;
  const bytes = new Uint8Array(room + rows.length * traceBytes);
  const view = new DataView(bytes.buffer);
  const places = [source, ...rows.map(({ site }) => site)];
  const largest = places.reduce((most, { position, depth }) => Math.max(most, depth, ...position.map(Math.abs)), reach);
  const { factor, scalar } = scaleFor(2 * largest, MOST_LONG, 1000);
  const delay = scaleFor(1000 * Math.abs(span.start), MOST_SHORT, 1);
  const { year, day, hour, minute, second } = calendarOf(instantAt(model, span.start));
  const times = {
    ...{ 69: scalar, 71: scalar, 89: 1, 115: sampleCount, 117: 1e6 * span.interval },
    ...{ 109: 1000 * span.start * delay.factor, 215: delay.scalar },
    ...{ 157: year, 159: day, 161: hour, 163: minute, 165: second, 167: 4 },
  };
  const [sourceX, sourceY, sourceZ] = source.position.map((value) => factor * value);
  const shot = { 45: sourceZ + factor * source.depth, 49: factor * source.depth, 73: sourceX, 77: sourceY };
  rows.forEach(({ site, samples, shorts, longs }, n) => {
    const offset = room + n * traceBytes;
    const [x, y, z] = site.position.map((value) => factor * value);
    put(view, offset, times, {
      ...shot,
      37: site.distance,
      41: z,
      81: x,
      85: y,
      181: (x + sourceX) / 2,
      185: (y + sourceY) / 2,
    });
    put(view, offset, shorts, longs);
    for (let sample = 0; sample < sampleCount; sample++)
      view.setFloat32(offset + TRACE_HEADER_BYTES + 4 * sample, samples[first + sample]);
  });
  return bytes;
}

/** East counts as in-line and north as cross-line. */
function kindOf(run: ExportedRun, quantity: Quantity, component: number): number {
  if (quantity === 'pressure') return 11;
  if (!isVector(quantity) || quantity === 'rotation') return 1;
  return (isTurned(run, quantity) ? [17, 16, 15] : [14, 13, 12])[component];
}

export function gathersOf(run: ExportedRun): Gather[] {
  const { traces } = run;
  return traces.quantities.flatMap((quantity) => {
    const stations = [...traces.stations.keys()].filter((index) => quantitiesAt(traces, index).includes(quantity));
    return (isTurned(run, quantity) ? TURNED_COMPONENTS : COMPONENTS[quantity]).map((direction, component): Gather => ({
      quantity,
      subject: `${quantityName(quantity)} ${direction}`.trim(),
      kind: kindOf(run, quantity, component),
      stations,
      samplesAt(station, axis): Samples {
        const recorded = traceOf(traces, quantity, station, component);
        return axis.interval === traces.interval ? recorded : resampleBandLimited(recorded, traces, axis);
      },
    }));
  });
}

/** The traces' own axis if SEG-Y can express its interval, and otherwise the next finer one that it can. */
function axisFor({ start, interval, sampleCount }: TimeAxis, report: Report): TimeAxis {
  const exact = 1e6 * interval;
  const micros = Math.max(Math.floor(exact / Math.ceil(exact / MOST_SHORT) + 1e-6), 1);
  if (Math.abs(micros - exact) < 1e-6) return { start, interval, sampleCount };
  report(
    `SEG-Y holds intervals of whole microseconds up to ${figure(MOST_SHORT)}, so its traces are resampled from ${Number(exact.toPrecision(9))} to ${micros} µs.`,
  );
  return { start, interval: micros / 1e6, sampleCount: Math.floor(((sampleCount - 1) * exact) / micros + 1e-6) + 1 };
}

/** The times at which a run is written, whole and by file. */
export function timesOf({ traces, model }: ExportedRun, report: Report): { axis: TimeAxis; spans: Span[] } {
  const axis = axisFor(traces, report);
  const parts = Math.ceil(axis.sampleCount / MOST_SHORT);
  if (parts > 1)
    report(`SEG-Y holds ${figure(MOST_SHORT)} samples a trace, so each gather is cut into ${parts} files.`);
  if (calendarOf(instantAt(model, axis.start)).microsecond !== 0 || parts > 1) {
    report("SEG-Y's trace headers hold the start to the second. The textual header has it exactly.");
  }
  const spans = Array.from({ length: parts }, (_, part): Span => {
    const [first, { start, interval, sampleCount }] = [part * MOST_SHORT, axis];
    return { first, start: start + first * interval, interval, sampleCount: Math.min(MOST_SHORT, sampleCount - first) };
  });
  return { axis, spans };
}
