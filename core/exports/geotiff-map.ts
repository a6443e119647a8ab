import type { Report } from '../formats/exported-run.ts';
import type { TraceFile } from '../formats/trace-text.ts';
import type { Model } from '../model/schema.ts';
import type { MapGrid } from '../solver/views.ts';

/** GeoTIFF's codes. */
const [PROJECTED, PIXEL_IS_AREA, USER_DEFINED, WGS84, TRANSVERSE_MERCATOR, METRE] = [1, 1, 32767, 4326, 1, 9001];

/** The numbers of GeoTIFF's keys. From `longitude` on, their values are doubles. */
// prettier-ignore
const KEYS = {
  model: 1024, raster: 1025, geographic: 2048, projected: 3072, projection: 3074, method: 3075, unit: 3076,
  longitude: 3080, latitude: 3081, falseEasting: 3082, falseNorthing: 3083, scale: 3092,
};
const DOUBLES_TAG = 34736;
/** TIFF's codes for what the first band is, and the others. */
const [GREY, UNSPECIFIED] = [1, 0];

function geoKeysOf({ origin, utmZone }: Model['domain']): Partial<typeof KEYS> {
  const grid = { model: PROJECTED, raster: PIXEL_IS_AREA, unit: METRE };
  if (utmZone) return { ...grid, projected: (utmZone > 0 ? 32600 : 32700) + Math.abs(utmZone) };
  if (!origin) return { ...grid, model: USER_DEFINED };
  const own = { geographic: WGS84, projected: USER_DEFINED, projection: USER_DEFINED, method: TRANSVERSE_MERCATOR };
  return { ...grid, ...own, ...origin, falseEasting: 0, falseNorthing: 0, scale: 1 };
}

/** The library knows only a few of the keys, so their table is made here. The last key only stops it assuming degrees. */
function geoTagsOf(domain: Model['domain']): object {
  const [values, doubles] = [geoKeysOf(domain), [] as number[]];
  const entries = Object.entries(KEYS).flatMap(([name, key]) => {
    const value = values[name as keyof typeof KEYS];
    if (value === undefined) return [];
    return key < KEYS.longitude ? [key, 0, 1, value] : [key, DOUBLES_TAG, 1, doubles.push(value) - 1];
  });
  return {
    GeoKeyDirectory: [1, 1, 0, entries.length / 4, ...entries],
    ...(doubles.length > 0 && { GeoDoubleParams: doubles }),
    ProjectedCSTypeGeoKey: USER_DEFINED,
  };
}

export function reportIfUnplaced({ domain }: Model, report: Report): void {
  if (!domain.origin && !domain.utmZone)
    report('The model does not say where on Earth it lies, so the maps are in its own metres.');
}

/** A map in the model's own projection, so that nothing is resampled. `values` are laid out [point][band]. */
export async function geoTiffOf(
  stem: string,
  { domain }: Model,
  grid: MapGrid,
  values: Float32Array,
): Promise<TraceFile> {
  const { writeArrayBuffer } = await import('geotiff');
  const { x, y } = grid;
  const [width, height] = grid.size;
  const [dx, dy] = [(x[1] - x[0]) / (width - 1), (y[1] - y[0]) / (height - 1)];
  const pitch = values.length / height;
  const northFirst = values.map((_, n) => values[(height - 1 - Math.floor(n / pitch)) * pitch + (n % pitch)]);
  const placement = { ModelPixelScale: [dx, dy, 0], ModelTiepoint: [0, 0, 0, x[0] - dx / 2, y[1] + dy / 2, 0] };
  // The library would make three bands red, green and blue.
  const bands = {
    PhotometricInterpretation: GREY,
    ExtraSamples: new Array<number>(pitch / width - 1).fill(UNSPECIFIED),
  };
  return {
    name: `${stem}.tif`,
    bytes: new Uint8Array(
      writeArrayBuffer(northFirst, { width, height, ...bands, ...placement, ...geoTagsOf(domain) }),
    ),
  };
}
