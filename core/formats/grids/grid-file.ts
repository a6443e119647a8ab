import { type FieldPath, refuseAt } from '../../model/input-error.ts';
import { remembering, withinFile } from '../named-file.ts';
import { readVolume } from '../volume-file.ts';
import { binaryGridIn, isBinaryGrid } from './decoded-files.ts';
import { isEsriGrid, readEsriGrid } from './esri-grid.ts';
import { netcdfSurface } from './netcdf-surface.ts';
import { netcdfVolume } from './netcdf-volume.ts';
import type { Raster } from './raster.ts';
import { readXyzGrid } from './xyz-grid.ts';

function readTextGrid(bytes: Uint8Array): Raster {
  // GDAL and GMT write NaN for a gap. It becomes another of the customary marks.
  const text = new TextDecoder().decode(bytes).replace(/-?\bnan\b/gi, '-9e99');
  return isEsriGrid(text) ? readEsriGrid(text) : readXyzGrid(text);
}

const gridsIn = remembering((bytes) => ({
  content: isBinaryGrid(bytes) ? binaryGridIn(bytes) : readTextGrid(bytes),
  byVariable: new Map<string | undefined, Raster>(),
}));

/** The surface in a GeoTIFF, netCDF, ESRI ASCII or XYZ file. */
export function rasterIn(bytes: Uint8Array, file: string, field: FieldPath, variable?: string): Raster {
  const { content, byVariable } = gridsIn(bytes, file, field);
  if ('values' in content) return content;
  const raster = byVariable.get(variable) ?? withinFile(file, field, () => netcdfSurface(content, variable));
  byVariable.set(variable, raster);
  return raster;
}

export const volumeIn = remembering((bytes) => {
  if (!isBinaryGrid(bytes)) return readVolume(new TextDecoder().decode(bytes));
  const content = binaryGridIn(bytes);
  return 'values' in content
    ? refuseAt(undefined, 'A GeoTIFF holds a surface.', 'Give a netCDF file or a table of nodes.')
    : netcdfVolume(content);
});
