import { InputError } from '../../model/input-error.ts';
import type { ModelFiles } from '../../model/schema.ts';
import { holdsEvents, holdsRupture } from '../events/source-file.ts';
import { binaryGridIn, isBinaryGrid } from '../grids/decoded-files.ts';
import { isEsriGrid } from '../grids/esri-grid.ts';
import { rasterIn } from '../grids/grid-file.ts';
import { surfacesIn } from '../grids/netcdf-surface.ts';
import { volumesIn } from '../grids/netcdf-volume.ts';
import { holdsProfile } from '../ground/profile-file.ts';
import { headOf } from '../named-file.ts';
import { isHeading, wordLines } from '../number-table.ts';
import { holdsWaveforms } from '../recordings/recording-file.ts';
import { isFdsnText } from '../stations/fdsn-text.ts';
import { isStationXml } from '../stations/inventory.ts';
import { isSpecfemStations } from '../stations/station-file.ts';
import { typedNumber } from '../typed-number.ts';
import type { FileChoice, FileUse } from './file-use.ts';

/** Three columns of numbers are stations if they are few, and a surface if they are this many. */
const LEAST_SURFACE_ROWS = 200;
/** No sea is deeper. */
const DEEPEST_SEA = -11_000;
const SHALLOWEST_SEA = -90;

function useOfText(file: string, text: string): FileUse {
  if (text.trimStart().startsWith('$MeshFormat')) return 'mesh';
  if (holdsEvents(text) || holdsRupture(text)) return 'sources';
  if (isStationXml(text) || isFdsnText(text)) return 'receivers';
  if (isEsriGrid(text)) return 'terrain';
  if (/\.(?:nd|tvel)$/i.test(file)) return 'layers';
  const lines = [...wordLines(text)];
  const rows = lines.filter(({ words }) =>
    words.every((word) => typedNumber(word) !== undefined || /^nan$/i.test(word)),
  );
  const heading = lines
    .filter(isHeading)
    .flatMap(({ words }) => words)
    .join(' ');
  const widths = rows
    .slice(0, 5)
    .map(({ words }) => words.length)
    .join();
  const isOverMap = /\b(?:x|lon\w*|east\w*)\b/i.test(heading);
  if (widths.startsWith('6,3,3,6') || (isOverMap && /\b(?:vs|c11)(?:\b|_)/i.test(heading))) return 'volume';
  if (holdsProfile(text)) return 'layers';
  if (isSpecfemStations(text) || rows.length < lines.length - 5) return 'receivers';
  if (/^(?:(?:6|8|25|27),?){5}$/.test(widths) && !heading) return 'volume';
  return widths.startsWith('3,3') && (rows.length >= LEAST_SURFACE_ROWS || /\.xyz$/i.test(file))
    ? 'terrain'
    : 'receivers';
}

function useOfSurface(file: string, bytes: Uint8Array, variable: string | undefined): FileUse {
  const { values, scale = 1 } = rasterIn(bytes, file, [], variable);
  if (values.some((value) => value * scale < DEEPEST_SEA)) return 'interface';
  return values.some((value) => value * scale < SHALLOWEST_SEA) ? 'seafloor' : 'terrain';
}

function likelyChoice(file: string, bytes: Uint8Array): FileChoice {
  if (holdsWaveforms(bytes)) return { file, use: 'recordings' };
  try {
    const grid = isBinaryGrid(bytes) ? binaryGridIn(bytes) : undefined;
    const netcdf = grid && 'variables' in grid ? grid : undefined;
    if (netcdf && volumesIn(netcdf).length > 0) return { file, use: 'volume' };
    const names = netcdf ? surfacesIn(netcdf).map(({ variable }) => variable.name) : [];
    const variable = names.length > 1 ? names[0] : undefined;
    const use = grid ? 'terrain' : useOfText(file, headOf(bytes));
    return { file, use: use === 'terrain' ? useOfSurface(file, bytes, variable) : use, variable };
  } catch (error) {
    // The preview says what is wrong with it.
    if (error instanceof InputError) return { file, use: 'terrain' };
    throw error;
  }
}

/** What each file is most likely for, by what it holds. StationXML that comes with waveforms and no event is there for its responses. */
export function likelyChoices(files: ModelFiles): FileChoice[] {
  const choices = Array.from(files, ([file, bytes]) => likelyChoice(file, bytes));
  const has = (wanted: FileUse): boolean => choices.some(({ use }) => use === wanted);
  const isInventory = ({ file }: FileChoice): boolean => isStationXml(headOf(files.get(file) ?? new Uint8Array()));
  const lacksStations = has('sources') && choices.every((choice) => choice.use !== 'receivers' || isInventory(choice));
  return choices.map((choice) =>
    has('recordings') && !lacksStations && isInventory(choice) ? { ...choice, use: 'recordings' } : choice,
  );
}
