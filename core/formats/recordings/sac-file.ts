import { refuseAt } from '../../model/input-error.ts';
import { figure } from '../../model/wording.ts';
import { FLOATS, HEADER_BYTES, INTEGERS, TEXT_START, TEXTS, TIME_SERIES, UNDEFINED } from '../seismic/sac-header.ts';
import { responseOfUnit } from './response.ts';
import { codeAt, CUT_OR_DAMAGED, instantInYear, requireSampleCount, type Segment } from './segment.ts';

/** What the values of idep stand for. */
const UNITS: Readonly<Partial<Record<number, string>>> = { 6: 'nm', 7: 'nm/s', 8: 'nm/s/s' };
const CLOCK = ['nzyear', 'nzjday', 'nzhour', 'nzmin', 'nzsec', 'nzmsec'] as const;
/** Version 7 repeats delta, b and others in double precision after the samples. */
const FOOTER_BYTES = 22 * 8;

/** Which byte order gives the header a known version, if either does. */
function isLittleEndian(bytes: Uint8Array): boolean | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return [true, false].find((little) => [6, 7].includes(view.getInt32(4 * INTEGERS.nvhdr, little)));
}

export function isSac(bytes: Uint8Array): boolean {
  return isLittleEndian(bytes) !== undefined;
}

export function readSac(bytes: Uint8Array): Segment {
  const [view, little] = [new DataView(bytes.buffer, bytes.byteOffset, bytes.length), isLittleEndian(bytes)];
  const defined = (value: number): number | undefined => (value === UNDEFINED ? undefined : value);
  const integer = (name: keyof typeof INTEGERS): number | undefined =>
    defined(view.getInt32(4 * INTEGERS[name], little));
  // Seven digits give back the interval that was meant, such as 0.01.
  const float = (name: keyof typeof FLOATS): number | undefined =>
    defined(Number(view.getFloat32(4 * FLOATS[name], little).toPrecision(7)));
  const text = (name: keyof typeof TEXTS): string =>
    codeAt(bytes, TEXT_START + 8 * TEXTS[name], 8).replace(/^-12345.*|^--$/, '');
  if ((integer('iftype') ?? TIME_SERIES) !== TIME_SERIES || integer('leven') === 0) {
    refuseAt(undefined, 'This SAC file is not an evenly sampled time series.', 'Give the seismogram itself.');
  }
  const count = integer('npts') ?? 0;
  requireSampleCount(count);
  const end = HEADER_BYTES + 4 * count;
  if (count < 1 || end > bytes.length)
    refuseAt(
      undefined,
      `The header promises ${figure(count)} samples, and the file has ${figure(Math.floor((bytes.length - HEADER_BYTES) / 4))}.`,
      CUT_OR_DAMAGED,
    );
  const hasFooter = integer('nvhdr') === 7 && bytes.length >= end + FOOTER_BYTES;
  const [interval = NaN, begin = 0] = hasFooter
    ? [0, 8].map((at) => view.getFloat64(end + at, little))
    : [float('delta'), float('b')];
  const values = new Float32Array(count).map((_, n) => view.getFloat32(HEADER_BYTES + 4 * n, little));
  if (!(interval > 1e-9 && interval < 1e9 && Math.abs(begin) < 1e9) || !values.every(Number.isFinite)) {
    refuseAt(undefined, 'The interval, the start or a sample is not a number.', CUT_OR_DAMAGED);
  }
  const [year = 1970, day = 1, hour = 0, minute = 0, second = 0, milli = 0] = CLOCK.map(integer);
  const incidence = float('cmpinc');
  const unit = responseOfUnit(text('kinst') === 'Lobatto' ? text('kuser0') : (UNITS[integer('idep') ?? 0] ?? ''));
  return {
    codes: [text('knetwk'), text('kstnm'), text('khole'), text('kcmpnm')],
    start:
      instantInYear([year < 100 ? year + 1900 : year, day, hour, minute, second]) +
      1000 * milli +
      Math.round(1e6 * begin),
    interval,
    values,
    azimuth: float('cmpaz'),
    dip: incidence === undefined ? undefined : incidence - 90,
    // The samples times scale are in the unit. SPECFEM's are metres, with a scale of 1e9.
    response: unit && { ...unit, gain: unit.gain / (float('scale') || 1) },
  };
}
