import { projectionOf } from '../model/geography.ts';
import { InputError, type FieldPath } from '../model/input-error.ts';
import { resolveDomain } from '../model/resolve-places.ts';
import type { Model, ModelFiles, Pulse, Source, Surface, Volume } from '../model/schema.ts';
import { type GridFile, readHeightGrid } from './height-grid.ts';
import { asText, remembering } from './named-file.ts';
import { readPulseSamples } from './pulse-samples.ts';
import { placeSubfaults, readSubfaultTable } from './subfault-table.ts';
import { readVolume } from './volume-file.ts';

const gridIn = remembering(asText(readHeightGrid));
const samplesIn = remembering(asText(readPulseSamples));
const subfaultsIn = remembering(asText(readSubfaultTable));
export const volumeIn = remembering(asText(readVolume));

type Coordinates = NonNullable<GridFile['coordinates']>;

/** Unless it is stated, a file is in degrees if the domain is and its numbers could be degrees. */
function likelyCoordinates({ domain }: Model, east: ArrayLike<number>, north: ArrayLike<number>): Coordinates {
  const within = (values: ArrayLike<number>, limit: number): boolean =>
    Math.max(Math.abs(values[0]), Math.abs(values[values.length - 1])) <= limit;
  return domain.latitude && within(east, 360) && within(north, 90) ? 'degrees' : 'metres';
}

function inlineSurface(model: Model, surface: Surface, files: ModelFiles, field: FieldPath): Surface {
  if (typeof surface === 'number' || !('file' in surface)) return surface;
  const bytes = files.get(surface.file);
  if (!bytes) return surface;
  const { x, y, heights, coordinates } = gridIn(bytes, surface.file, [...field, 'file']);
  const inDegrees = (surface.coordinates ?? coordinates ?? likelyCoordinates(model, x, y)) === 'degrees';
  return inDegrees ? { x: [NaN, NaN], y: [NaN, NaN], longitude: x, latitude: y, heights } : { x, y, heights };
}

function attachVolume(model: Model, volume: Volume, files: ModelFiles, field: FieldPath): Volume {
  const bytes = files.get(volume.file);
  if (!bytes) return volume;
  const data = volumeIn(bytes, volume.file, [...field, 'file']);
  const coordinates = volume.coordinates ?? data.coordinates ?? likelyCoordinates(model, data.axes[0], data.axes[1]);
  return { ...volume, coordinates, data };
}

function attachSubfaults(model: Model, { subfaults }: Source, files: ModelFiles, field: FieldPath): Partial<Source> {
  const bytes = subfaults?.file === undefined ? undefined : files.get(subfaults.file);
  if (!bytes || !subfaults?.file) return {};
  const domain = { ...model.domain };
  const table = subfaultsIn(bytes, subfaults.file, field);
  // A domain that is at fault is reported by validation, before the subfaults are looked at.
  if (resolveDomain(domain)) return {};
  return { subfaults: { ...subfaults, data: placeSubfaults(table, domain, projectionOf({ domain }), field) } };
}

function inlinePulse(pulse: Pulse, files: ModelFiles, field: FieldPath): Pulse {
  if (pulse.shape !== 'samples' || pulse.file === undefined || pulse.values) return pulse;
  const { file, ...rest } = pulse;
  const bytes = files.get(file);
  if (!bytes) return pulse;
  const { values, times } = samplesIn(bytes, file, [...field, 'file']);
  if (!times) return { ...rest, values };
  if (pulse.interval !== undefined && Math.abs(pulse.interval / times.interval - 1) > 1e-3) {
    const message = `The times in ${file} are ${times.interval} s apart, which is not this interval.`;
    throw new InputError({ field: [...field, 'interval'], message, remedy: 'Remove interval.' });
  }
  return { ...rest, values, interval: times.interval, onset: times.first + (pulse.onset ?? 0) };
}

/**
 * Replaces the `file:` of a surface or a pulse by its values, and puts `data` beside those of larger files. One that
 * is not among `files` stays as it is, for validation to report.
 */
export function inlineFiles(model: Model, files: ModelFiles): Model {
  const { terrain, layers, bodies, volumes, sources } = model;
  const surface = (given: Surface, ...field: FieldPath): Surface => inlineSurface(model, given, files, field);
  return {
    ...model,
    ...(terrain !== undefined && { terrain: surface(terrain, 'terrain') }),
    layers: layers.map((layer, index) =>
      layer.bottom === undefined ? layer : { ...layer, bottom: surface(layer.bottom, 'layers', index, 'bottom') },
    ),
    ...(bodies && {
      bodies: bodies.map((body, index) =>
        body.basin
          ? { ...body, basin: { bottom: surface(body.basin.bottom, 'bodies', index, 'basin', 'bottom') } }
          : body,
      ),
    }),
    ...(volumes && { volumes: volumes.map((volume, index) => attachVolume(model, volume, files, ['volumes', index])) }),
    sources: sources.map((source, index) => ({
      ...source,
      ...attachSubfaults(model, source, files, ['sources', index, 'subfaults', 'file']),
      ...(source.pulse && { pulse: inlinePulse(source.pulse, files, ['sources', index, 'pulse']) }),
    })),
  };
}
