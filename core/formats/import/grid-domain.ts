import { imageOf } from '../../model/regrid.ts';
import type { ModelFiles } from '../../model/schema.ts';
import { rasterIn, volumeIn } from '../grids/grid-file.ts';
import { likelyCoordinates, systemOf } from '../grids/place-raster.ts';
import type { Fields } from '../raw-model.ts';
import type { FileChoice } from './file-use.ts';
import { withDepth } from './fit-domain.ts';

/** Of a wider grid only the middle is taken, since the Earth is not flat. */
const WIDEST_DEGREES = 1.8;
/** A grid's corners turn when it is projected, and would leave those of the domain bare. */
const USED_SHARE = 0.94;

function middleOf([low, high]: readonly number[], widest: number): number[] {
  const half = Math.min(USED_SHARE * (high - low), widest) / 2;
  const digits = Math.max(2 - Math.floor(Math.log10(half)), 0);
  return [-half, half].map((offset) => Number(((low + high) / 2 + offset).toFixed(digits)));
}

/** A domain within a surface or a volume, for a model that has nothing else to go by. */
export function domainWithin({ file, use, variable }: FileChoice, data: Fields, files: ModelFiles): Fields {
  const bytes = files.get(file) ?? new Uint8Array();
  const volume = use === 'volume' ? volumeIn(bytes, file, []) : undefined;
  const raster = volume ? undefined : rasterIn(bytes, file, [], variable);
  const [x, y] = (volume?.axes ?? [raster?.x ?? [], raster?.y ?? []]).map((axis): [number, number] => [
    axis[0],
    axis[axis.length - 1],
  ]);
  const system = raster ? systemOf(raster, {}, true) : (volume?.coordinates ?? likelyCoordinates({ x, y }, true));
  const degrees = typeof system === 'object' ? imageOf({ x, y }, system.toDegrees) : system === 'degrees' && { x, y };
  const area = degrees
    ? { latitude: middleOf(degrees.y, WIDEST_DEGREES), longitude: middleOf(degrees.x, WIDEST_DEGREES) }
    : { x: middleOf(x, Infinity), y: middleOf(y, Infinity) };
  return withDepth(area, 0, data, files);
}
