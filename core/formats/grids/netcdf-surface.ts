import { refuseAt } from '../../model/input-error.ts';
import { quote, someOf } from '../../model/wording.ts';
import { scaleOfUnit } from '../ground/rock.ts';
import { type Netcdf, textOf, unpacked, type Variable } from './netcdf.ts';
import { type Axis, axesOf } from './netcdf-axes.ts';
import { cellsOnAxes, type Raster, requireRasterSize } from './raster.ts';

/** The variables that have one value at each place on a map. */
export function surfacesIn(file: Netcdf): { variable: Variable; axes: Axis[] }[] {
  return file.variables.flatMap((variable) => {
    const axes = /^(?:lon|lat)(?:\w*itude)?$/i.test(variable.name) ? undefined : axesOf(file, variable);
    return axes && (axes.at(2)?.values.length ?? 1) === 1 ? [{ variable, axes }] : [];
  });
}

export function netcdfSurface(file: Netcdf, wanted: string | undefined): Raster {
  const all = surfacesIn(file);
  if (all.length === 0)
    refuseAt(
      undefined,
      'No variable lies over longitude and latitude, or x and y, alone.',
      'Give a grid of heights or depths with its two axes.',
    );
  const found = all.find(({ variable }) => (wanted === undefined ? all.length === 1 : variable.name === wanted));
  if (!found) {
    const message = wanted === undefined ? 'The file holds several grids.' : `There is no grid ${quote(wanted)}.`;
    refuseAt(
      undefined,
      message,
      `Give variable one of ${someOf(
        all.map(({ variable }) => quote(variable.name)),
        10,
      )}.`,
    );
  }
  const {
    variable,
    axes: [east, north],
  } = found;
  requireRasterSize(east.values.length, north.values.length);
  const unit = textOf(variable, 'units');
  const length = unit ? scaleOfUnit(unit, 'length') : 1;
  const about = `${variable.name} ${textOf(variable, 'long_name', 'standard_name', 'display_name')}`;
  const positive = textOf(variable, 'positive').toLowerCase();
  const isDepth = positive ? positive === 'down' : /depth/i.test(about) && !/elevation|height|topo/i.test(about);
  const mapping = file.variables.find(({ name }) => name === textOf(variable, 'grid_mapping'));
  const system =
    mapping && east.coordinates !== 'degrees' && (textOf(mapping, 'crs_wkt') || textOf(mapping, 'spatial_ref'));
  const valueAt = unpacked(variable);
  const cells = cellsOnAxes(east.values, north.values, (i, j) => valueAt(east.offsets[i] + north.offsets[j]));
  return {
    ...cells,
    format: file.format,
    coordinates: system ? 'metres' : east.coordinates,
    system: system || undefined,
    scale: (isDepth ? -1 : 1) * (length ?? 1),
    notes: [
      ...cells.notes,
      ...(length
        ? []
        : [`${quote(variable.name)} is in ${quote(unit)}, which is no length, and is taken to be in metres.`]),
    ],
  };
}
