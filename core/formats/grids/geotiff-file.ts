import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { toProj4 } from 'geotiff-geokeys-to-proj4';
import { refuseAt } from '../../model/input-error.ts';
import { scaleOfUnit } from '../ground/rock.ts';
import { cellsOnAxes, heightOrGap, type Raster, requireRasterSize } from './raster.ts';

const WARP = 'Save it as a north-up GeoTIFF of heights in EPSG:4326, as gdalwarp -t_srs EPSG:4326 does.';
const LOCAL_DATUM =
  'Its datum is a local one, which is taken for WGS84: it may lie a few hundred metres off. Save it in EPSG:4326 to avoid that.';
const PIXEL_IS_POINT = 2;
/** The kinds of model that are projected and geographic. Any other is a local grid. */
const ON_EARTH = [1, 2];
/** ArcGIS and GDAL spell out a projection that the keys cannot hold, and call the model user-defined. */
const ESRI_PROJECTION = /^ESRI PE String = (PROJCS\[.*\])/;
const OWN_UNIT = /\+to_meter=(\S+)/;
const FLOAT_PREDICTOR = 3;

/** The coordinates of the first pixel's corner, and the steps to the next column and the next row. */
function placementOf(image: GeoTIFFImage): { corner: number[]; steps: number[] } {
  const tags = image.getFileDirectory();
  const [matrix, tie, scale] = [
    tags.getValue('ModelTransformation'),
    tags.getValue('ModelTiepoint'),
    tags.getValue('ModelPixelScale'),
  ];
  if (tie && scale)
    return { corner: [tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]], steps: [scale[0], -scale[1]] };
  if (!matrix) return refuseAt(undefined, 'This TIFF does not say where it lies.', WARP);
  if (matrix[1] !== 0 || matrix[4] !== 0) refuseAt(undefined, 'The grid is turned against its axes.', WARP);
  return { corner: [matrix[3], matrix[7]], steps: [matrix[0], matrix[5]] };
}

/** `unit` is that of the file's coordinates, in metres or degrees. */
function systemOf(image: GeoTIFFImage): Pick<Raster, 'coordinates' | 'system' | 'scale' | 'notes'> & { unit: number } {
  const keys = image.getGeoKeys();
  if (!keys) return { unit: 1, notes: [] };
  if (!ON_EARTH.includes(Number(keys.GTModelTypeGeoKey))) {
    const system = ESRI_PROJECTION.exec(String(keys.PCSCitationGeoKey))?.[1];
    return { ...(system && { coordinates: 'metres', system }), unit: 1, notes: [] };
  }
  const { proj4, isGCS, errors, conversionParameters } = toProj4(keys);
  const unknown =
    errors.CRSNotSupported ?? errors.conversionNotSupported ?? errors.coordinateTransformationNotSupported;
  if (unknown !== undefined) refuseAt(undefined, `Its coordinate system, code ${unknown}, is not known.`, WARP);
  if (isGCS && conversionParameters.x !== 1) refuseAt(undefined, 'Its coordinates are in an unusual unit.', WARP);
  const isLocalDatum = !/\+a=6378137 |\+ellps=(?:WGS84|GRS80)/.test(proj4) && (isGCS || !proj4.includes('+towgs84'));
  return {
    coordinates: isGCS ? 'degrees' : 'metres',
    system: proj4.replace(OWN_UNIT, ''),
    unit: Number(OWN_UNIT.exec(proj4)?.[1] ?? conversionParameters.x),
    scale: conversionParameters.z,
    notes: isLocalDatum ? [LOCAL_DATUM] : [],
  };
}

/** Reads the heights of a GeoTIFF's first image. */
export async function readGeoTiff(bytes: Uint8Array): Promise<Raster> {
  const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
  const [columns, rows, bands] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  requireRasterSize(columns, rows);
  requireRasterSize(Math.max(image.getTileWidth(), 2), Math.max(image.getTileHeight(), 2));
  if (bands > 2)
    refuseAt(undefined, `It has ${bands} bands, as a picture has.`, 'Give a grid of heights, with one band.');
  // The library would give these with their bytes reversed.
  if (!image.littleEndian && (await image.getFileDirectory().loadValue('Predictor')) === FLOAT_PREDICTOR)
    refuseAt(undefined, 'It is big-endian with a floating-point predictor, which is not read.', WARP);
  const { corner, steps } = placementOf(image);
  if (![...corner, 1 / steps[0], 1 / steps[1], ...steps].every(Number.isFinite))
    refuseAt(undefined, 'Its cells have no size.', WARP);
  const { unit, ...system } = systemOf(image);
  const half = image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0 : 0.5;
  const [xs, ys] = [columns, rows].map((count, axis) =>
    new Float64Array(count).map((_, n) => unit * (corner[axis] + (n + half) * steps[axis])).sort(),
  );
  const [[band], about] = [await image.readRasters({ samples: [0] }), (await image.getGDALMetadata(0)) ?? {}];
  const [gap, gain, offset] = [image.getGDALNoData() ?? undefined, Number(about.SCALE ?? 1), Number(about.OFFSET ?? 0)];
  return {
    format: 'GeoTIFF',
    ...system,
    scale: (typeof about.UNITTYPE === 'string' ? scaleOfUnit(about.UNITTYPE, 'length') : undefined) ?? system.scale,
    ...cellsOnAxes(xs, ys, (i, j) => {
      const pixel = (steps[0] > 0 ? i : columns - 1 - i) + columns * (steps[1] > 0 ? j : rows - 1 - j);
      return offset + gain * heightOrGap(band[pixel], gap);
    }),
    notes: system.notes,
  };
}
