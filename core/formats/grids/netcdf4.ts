import { Dataset, File, ready } from 'h5wasm';
import { tooMany } from '../../model/rules/common.ts';
import { LIMITS } from '../../model/limits.ts';
import { refuse } from '../../model/validate.ts';
import { type Netcdf, sizeOf, type Variable } from './netcdf.ts';

const NAME = 'input.nc';
/** HDF5's classes of numbers. */
const [INTEGER, FLOAT] = [0, 1];
const USED_ATTRIBUTES =
  /^(?:_FillValue|_Unsigned|missing_value|valid_\w+|scale_factor|add_offset|units|positive|axis|\w+_name|grid_mapping|crs_wkt|spatial_ref)$/;

/** Even a single text or number may come as a list. */
function plainOf(value: unknown): unknown {
  return Array.isArray(value) && value.length === 1 ? value[0] : value;
}

function variableOf(name: string, dataset: Dataset): Variable {
  const [shape, { type, signed, size }] = [dataset.shape ?? [], dataset.metadata];
  const value = shape.length > 0 ? dataset.value : [];
  const values =
    value instanceof BigInt64Array || value instanceof BigUint64Array
      ? Float64Array.from(value as ArrayLike<bigint>, Number)
      : value;
  const attributes = Object.entries(dataset.attrs).filter(([key]) => USED_ATTRIBUTES.test(key));
  return {
    name,
    shape,
    dimensions: shape.map((_, axis) => dataset.get_attached_scales(axis).at(0)?.slice(1) ?? name),
    attributes: Object.fromEntries(attributes.map(([key, { json_value }]) => [key, plainOf(json_value)])),
    bits: type === INTEGER && signed ? 8 * size : undefined,
    stored: () => values as ArrayLike<number>,
  };
}

/** Reads the variables of the root group, all at once, so that the file can leave the library's memory. */
export async function readNetcdf4(bytes: Uint8Array): Promise<Netcdf> {
  const library = await ready;
  library.activate_throwing_error_handler();
  library.FS.writeFile(NAME, bytes);
  let file: File | undefined;
  try {
    file = new File(NAME, 'r');
    const datasets = file
      .keys()
      .map((name) => [name, file?.get(name)] as const)
      .flatMap(([name, entity]) =>
        entity instanceof Dataset && ([INTEGER, FLOAT].includes(entity.metadata.type) || !entity.shape?.length)
          ? [{ name, entity }]
          : [],
      );
    const values = datasets.reduce((sum, { entity }) => sum + sizeOf(entity.shape ?? []), 0);
    refuse(
      tooMany([], values, 2 * LIMITS.rasterCells, 'values', 'Crop it, or keep only the variables that are needed.'),
    );
    return { format: 'netCDF-4', variables: datasets.map(({ name, entity }) => variableOf(name, entity)) };
  } finally {
    file?.close();
    library.FS.unlink(NAME);
    library.deactivate_throwing_error_handler();
  }
}
