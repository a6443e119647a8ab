import { type Attribute, NetCDFReader } from 'netcdfjs';
import { refuseAt } from '../../model/input-error.ts';

export type Attributes = Readonly<Partial<Record<string, unknown>>>;

export interface Variable {
  readonly name: string;
  /** The slowest first. */
  readonly dimensions: readonly string[];
  readonly shape: readonly number[];
  readonly attributes: Attributes;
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
export function unpacked(variable: Variable): (index: number) => number {
  const numberOf = (name: string): number => Number.parseFloat(String(variable.attributes[name]));
  const [stored, gain, offset] = [variable.stored(), numberOf('scale_factor') || 1, numberOf('add_offset') || 0];
  const [fill, missing] = ['_FillValue', 'missing_value'].map((name) => Math.fround(numberOf(name)));
  return (index) => {
    const single = Math.fround(stored[index]);
    return single === fill || single === missing || Math.abs(single) > 1e30 ? NaN : offset + gain * stored[index];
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
    const attributes = Object.fromEntries(
      (variable.attributes as Attribute[]).map((given) => [given.name, given.value]),
    );
    return [{ name, dimensions: axes.map((axis) => axis.name), shape, attributes, stored }];
  });
  return { format: 'netCDF-3', variables: numeric };
}
