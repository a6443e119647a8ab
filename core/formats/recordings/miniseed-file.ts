import { refuseAt } from '../../model/input-error.ts';
import { figure } from '../../model/wording.ts';
import { CRC_32C, crcOf } from '../crc.ts';
import { codeAt, CUT_OR_DAMAGED, endOf, instantInYear, requireSampleCount, type Segment } from './segment.ts';
import { decodeSteim } from './steim.ts';

/** What a record's header says, in either version of the format. */
interface Header extends Pick<Segment, 'codes' | 'start'> {
  readonly rate: number;
  readonly count: number;
  readonly encoding: number;
  readonly littleEndian: boolean;
  readonly dataStart: number;
  readonly length: number;
}

const [TEXT, STEIM_1, STEIM_2, OPAQUE] = [0, 10, 11, 100];
const PLAIN: Readonly<
  Partial<Record<number, readonly [bytes: number, 'getInt16' | 'getInt32' | 'getFloat32' | 'getFloat64']>>
> = {
  1: [2, 'getInt16'],
  3: [4, 'getInt32'],
  4: [4, 'getFloat32'],
  5: [8, 'getFloat64'],
};
const CORRECTION_APPLIED = 2;
const BLANK_STRIDE = 128;
const CRC_START = 28;
const crc32c = crcOf(CRC_32C);

const signOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 8));
const isVersion3 = (bytes: Uint8Array): boolean => signOf(bytes).startsWith('MS\x03');

function isRecord(bytes: Uint8Array): boolean {
  // A line of text may begin alike, but has no hour under 24 here.
  return isVersion3(bytes) || (/^[\d \0]{6}[DRQM][ \0]/.test(signOf(bytes)) && bytes[24] < 24);
}

/** Where the next record begins. Some writers pad a file, at any place, with ones that hold only their number. */
function afterBlanks(bytes: Uint8Array, from: number): number {
  const isBlank = (at: number): boolean =>
    at + BLANK_STRIDE <= bytes.length &&
    bytes.subarray(at + 6, at + BLANK_STRIDE).every((byte) => byte === 0 || byte === 32);
  let at = from;
  while (isBlank(at)) at += BLANK_STRIDE;
  return at;
}

export function isMiniSeed(bytes: Uint8Array): boolean {
  return isRecord(bytes.subarray(afterBlanks(bytes, 0)));
}

/** Of a whole record of version 3, whose checksum is taken with zeros in its own place. */
function passesCheck(record: Uint8Array): boolean {
  const stated = new DataView(record.buffer, record.byteOffset).getUint32(CRC_START, true);
  return stated === crc32c(record.subarray(0, CRC_START), [0, 0, 0, 0], record.subarray(CRC_START + 4));
}

function headerOfVersion2(bytes: Uint8Array, view: DataView): Header | undefined {
  const isDate = (little: boolean): boolean =>
    Math.abs(view.getUint16(20, little) - 2000) <= 100 && view.getUint16(22, little) <= 366;
  const little = !isDate(false) && isDate(true);
  const short = (at: number): number => view.getUint16(at, little);
  const blockettes = new Map<number, number>();
  for (let at = short(46), last = 0; at > last; last = at, at = short(at + 2)) blockettes.set(short(at), at);
  const [layout, timing, exactRate] = [1000, 1001, 100].map((kind) => blockettes.get(kind));
  if (layout === undefined) return undefined;
  const [factor, multiplier] = [32, 34]
    .map((at) => view.getInt16(at, little))
    .map((term) => (term < 0 ? -1 / term : term));
  const correction = bytes[36] & CORRECTION_APPLIED ? 0 : view.getInt32(40, little);
  const start = instantInYear([short(20), short(22), bytes[24], bytes[25], bytes[26]]);
  return {
    codes: [codeAt(bytes, 18, 2), codeAt(bytes, 8, 5), codeAt(bytes, 13, 2), codeAt(bytes, 15, 3)],
    start: start + 100 * (short(28) + correction) + (timing ? view.getInt8(timing + 5) : 0),
    rate: exactRate ? view.getFloat32(exactRate + 4, little) : factor * (multiplier || 1),
    count: short(30),
    encoding: view.getUint8(layout + 4),
    littleEndian: view.getUint8(layout + 5) === 0,
    dataStart: short(44),
    length: 2 ** Math.max(view.getUint8(layout + 6), 6),
  };
}

function headerOfVersion3(bytes: Uint8Array, view: DataView): Header {
  const [rate, encoding, dataStart] = [view.getFloat64(16, true), bytes[15], 40 + bytes[33] + view.getUint16(34, true)];
  const [network, station = '', location = '', ...channel] = codeAt(bytes, 40, bytes[33])
    .replace(/^\w+:/, '')
    .split('_');
  const seconds = bytes[14] + view.getUint32(4, true) / 1e9;
  return {
    codes: [network, station, location, channel.join('')],
    start: instantInYear([view.getUint16(8, true), view.getUint16(10, true), bytes[12], bytes[13], seconds]),
    rate: rate < 0 ? -1 / rate : rate,
    count: view.getUint32(24, true),
    encoding,
    littleEndian: encoding < STEIM_1,
    dataStart,
    length: dataStart + view.getUint32(36, true),
  };
}

function samplesOf(
  record: Uint8Array,
  { encoding, count, littleEndian, dataStart, length }: Header,
): Segment['values'] | undefined {
  const view = new DataView(record.buffer, record.byteOffset + dataStart, length - dataStart);
  if (encoding === STEIM_1 || encoding === STEIM_2)
    return decodeSteim(view, encoding === STEIM_1 ? 1 : 2, count, littleEndian);
  const [width, getter] =
    PLAIN[encoding] ??
    refuseAt(
      undefined,
      `The samples have encoding ${encoding}, which is not read.`,
      'Convert them to Steim 2, integers or floats.',
    );
  if (count * width > view.byteLength) return undefined;
  const values =
    getter === 'getFloat64'
      ? new Float64Array(count)
      : getter === 'getFloat32'
        ? new Float32Array(count)
        : new Int32Array(count);
  for (let n = 0; n < count; n++) values[n] = view[getter](n * width, littleEndian);
  return values.some((value) => !Number.isFinite(value)) ? undefined : values;
}

function headerOf(record: Uint8Array): Header | undefined {
  try {
    const read = isVersion3(record) ? headerOfVersion3 : isRecord(record) ? headerOfVersion2 : undefined;
    return read?.(record, new DataView(record.buffer, record.byteOffset, record.length));
  } catch (error) {
    // The header reaches past the end of the file.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Records join where each begins within half a sample of when the one before would have gone on. */
function joined(records: readonly Segment[]): Segment[] {
  const runs: Segment[][] = [];
  for (const record of records.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1)?.at(-1);
    const follows =
      last &&
      Math.abs(record.interval / last.interval - 1) < 1e-4 &&
      Math.abs((record.start - endOf(last)) / 1e6 / last.interval - 1) <= 0.5;
    if (follows) runs[runs.length - 1].push(record);
    else runs.push([record]);
  }
  return runs.map((run) => {
    const count = run.reduce((sum, { values }) => sum + values.length, 0);
    const values = run.every((record) => record.values instanceof Int32Array)
      ? new Int32Array(count)
      : new Float64Array(count);
    let at = 0;
    for (const record of run) {
      values.set(record.values, at);
      at += record.values.length;
    }
    return { ...run[0], values };
  });
}

/** Reads miniSEED 2 or 3, whose records may be of any length and in any order. */
export function readMiniSeed(bytes: Uint8Array): Segment[] {
  const records: Segment[] = [];
  for (let at = afterBlanks(bytes, 0), samples = 0; at < bytes.length;) {
    const record = bytes.subarray(at);
    const fail = (how: string): never =>
      refuseAt(undefined, `The record at byte ${figure(at)} ${how}.`, CUT_OR_DAMAGED);
    const header = headerOf(record) ?? fail('is not miniSEED');
    const { codes, start, rate, count, encoding, dataStart, length } = header;
    if (length > record.length || dataStart > length) fail('is cut off');
    if (isVersion3(record) && !passesCheck(record.subarray(0, length))) fail('does not match its checksum');
    if (count > 0 && encoding !== TEXT && encoding !== OPAQUE && rate !== 0) {
      requireSampleCount((samples += count));
      if (!(rate > 1e-9 && rate < 1e9)) fail('has no sample rate');
      records.push({
        codes,
        start,
        interval: 1 / rate,
        values: samplesOf(record, header) ?? fail('has damaged samples'),
      });
    }
    at = afterBlanks(bytes, at + length);
  }
  if (records.length === 0) refuseAt(undefined, 'The file holds no samples.', 'Ask for the waveforms again.');
  return [...Map.groupBy(records, ({ codes }) => codes.join('.')).values()].flatMap(joined);
}
