import { type Attribute, NetCDFReader } from 'netcdfjs';
import { refuseAt } from '../../model/input-error.ts';

export type Attributes = Readonly<Partial<Record<string, unknown>>>;

export interface Variable {
  readonly name: string;
  /** The slowest first. */
  readonly dimensions: readonly string[];
  readonly shape: readonly number[];
  readonly attributes: Attributes;
  /** The width of its values, if they are stored as signed integers. */
  readonly bits?: number;
  /** As they are stored: packed, and with the marks of gaps. */
  readonly stored: () => ArrayLike<number>;
}

/** Either generation of the format, seen alike. */
export interface Netcdf {
  readonly format: string;
  readonly variables: readonly Variable[];
}

export const DAMAGED = 'Check that the file is not cut off, or download it again.';

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((product, count) => product * count, 1);
}

export function textOf({ attributes }: Pick<Variable, 'attributes'>, ...names: string[]): string {
  return names.flatMap((name) => (typeof attributes[name] === 'string' ? attributes[name] : [])).join(' ');
}

/** A variable's true value at each place, or NaN, by the CF conventions. */
export function unpacked({ attributes, shape, bits = 0, stored: read }: Variable): (index: number) => number {
  const numbersOf = (name: string): number[] =>
    [attributes[name] ?? []].flat().map((value: unknown) => Number.parseFloat(String(value)));
  const [stored, gain, offset] = [read(), numbersOf('scale_factor')[0] || 1, numbersOf('add_offset')[0] || 0];
  const range = ['valid_min', 'valid_max'].map((name, end) => numbersOf('valid_range').at(end) ?? numbersOf(name)[0]);
  // The classic model has no unsigned integers. An attribute asks for them, or a range that only they can fill.
  const isUnsigned =
    String(attributes._Unsigned).toLowerCase() === 'true' ||
    (range[0] >= 0 && (range[1] < 0 || range[1] >= 2 ** (bits - 1)));
  const meant = (value: number): number =>
    !bits ? Math.fround(value) : isUnsigned && value < 0 ? value + 2 ** bits : value;
  const marks = ['_FillValue', 'missing_value'].flatMap(numbersOf).map(meant);
  // What was never written holds the library's own mark.
  if (attributes._FillValue === undefined && bits > 8) marks.push(1 - 2 ** (bits - 1));
  // An axis may have no gaps, so its range is only a remark.
  const [least = -Infinity, most = Infinity] = shape.length > 1 ? range.map(meant) : [];
  return (index) => {
    const value = meant(stored[index]);
    const isGap = marks.includes(value) || value < least || value > most || Math.abs(value) > 1e30;
    return isGap ? NaN : offset + gain * (bits ? value : stored[index]);
  };
}

export function isClassicNetcdf(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 3)) === 'CDF' && bytes[3] <= 5;
}

const NUMBERS = {
  byte: [1, 'getInt8'],
  short: [2, 'getInt16'],
  int: [4, 'getInt32'],
  float: [4, 'getFloat32'],
  double: [8, 'getFloat64'],
} as const;

function headerOf(bytes: Uint8Array): NetCDFReader['header'] {
  if (bytes[3] === 5) refuseAt(undefined, 'This is CDF-5, which is not read.', 'Convert it with nccopy -k netCDF-4.');
  try {
    return new NetCDFReader(bytes).header;
  } catch {
    return refuseAt(undefined, 'The header of this netCDF file is damaged.', DAMAGED);
  }
}

/** The library gives bytes without their sign. */
function entryOf({ name, type, value }: Attribute): [string, unknown] {
  return [name, type === 'byte' ? Array.from(Int8Array.from(value as unknown as number[])) : value];
}

/** The library reads the header. It would give the values as boxed numbers, several times their size. */
export function readClassicNetcdf(bytes: Uint8Array): Netcdf {
  const { dimensions = [], recordDimension, variables = [] } = headerOf(bytes) as Partial<NetCDFReader['header']>;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numeric = variables.flatMap(({ name, type, offset, record, ...variable }): Variable[] => {
    const axes = variable.dimensions.map(
      (id) => dimensions.at(id) ?? refuseAt(undefined, `${name} has an unknown dimension.`, DAMAGED),
    );
    if (!Object.hasOwn(NUMBERS, type) && axes.length > 0) return [];
    const shape = axes.map(({ size }, axis) => (record && axis === 0 ? (recordDimension?.length ?? 0) : size));
    if (!(sizeOf(shape) <= bytes.length)) refuseAt(undefined, `The file is too short to hold ${name}.`, DAMAGED);
    const stored = (): ArrayLike<number> => {
      const [width, getter] = NUMBERS[type as keyof typeof NUMBERS];
      const [count, run] = [sizeOf(shape), sizeOf(shape.slice(Number(record)))];
      const placeOf = (n: number): number =>
        offset + Math.floor(n / run) * (recordDimension?.recordStep ?? 0) + (n % run) * width;
      if (placeOf(count - 1) + width > bytes.length) refuseAt(undefined, `The file ends within ${name}.`, DAMAGED);
      const values = type === 'float' ? new Float32Array(count) : new Float64Array(count);
      for (let n = 0; n < count; n++) values[n] = view[getter](placeOf(n));
      return values;
    };
    const attributes = Object.fromEntries((variable.attributes as Attribute[]).map(entryOf));
    const bits = { byte: 8, short: 16, int: 32 }[type];
    return [{ name, dimensions: axes.map((axis) => axis.name), shape, attributes, bits, stored }];
  });
  return { format: 'netCDF-3', variables: numeric };
}
