import { InputError, refuseAt } from '../../model/input-error.ts';
import type { ModelFiles } from '../../model/schema.ts';
import { DAMAGED, isClassicNetcdf, type Netcdf, readClassicNetcdf } from './netcdf.ts';
import type { Raster } from './raster.ts';

type Decoded = Raster | Netcdf;

// Each library is loaded only when a file needs it.
const DECODERS: readonly (readonly [
  name: string,
  signs: readonly string[],
  decode: (bytes: Uint8Array) => Promise<Decoded>,
])[] = [
  [
    'GeoTIFF',
    ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'],
    async (bytes) => (await import('./geotiff-file.ts')).readGeoTiff(bytes),
  ],
  ['netCDF-4', ['\x89HDF'], async (bytes) => (await import('./netcdf4.ts')).readNetcdf4(bytes)],
];

const outcomes = new WeakMap<Uint8Array, Decoded | InputError>();

function decoderOf(bytes: Uint8Array): (typeof DECODERS)[number] | undefined {
  const sign = String.fromCharCode(...bytes.subarray(0, 4));
  return DECODERS.find(([, signs]) => signs.includes(sign));
}

/** Must be awaited before a model that names GeoTIFF or netCDF-4 files is read. Their faults are reported by that reading. */
export async function decodeFiles(files: ModelFiles): Promise<void> {
  for (const bytes of files.values()) {
    const [name, , decode] = decoderOf(bytes) ?? [];
    if (!decode || outcomes.has(bytes)) continue;
    const damaged = new InputError({
      message: `This ${name} file is damaged, or packed in a way that is not read.`,
      remedy: DAMAGED,
    });
    outcomes.set(bytes, await decode(bytes).catch((error: unknown) => (error instanceof InputError ? error : damaged)));
  }
}

export function isBinaryGrid(bytes: Uint8Array): boolean {
  return isClassicNetcdf(bytes) || !!decoderOf(bytes);
}

/** What a GeoTIFF or netCDF file holds. */
export function binaryGridIn(bytes: Uint8Array): Decoded {
  if (isClassicNetcdf(bytes)) return readClassicNetcdf(bytes);
  const outcome =
    outcomes.get(bytes) ??
    refuseAt(undefined, 'The file has not been decoded.', 'Await decodeFiles before reading the model.');
  if (outcome instanceof InputError) throw outcome;
  return outcome;
}
