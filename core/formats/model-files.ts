import { unreadFile } from '../model/rules/common.ts';
import { projectionOf } from '../model/geography.ts';
import { InputError, type FieldPath, type Problem } from '../model/input-error.ts';
import { resolveDomain } from '../model/resolve-places.ts';
import type { Model, ModelFiles, Pulse, Source, Surface, Volume } from '../model/schema.ts';
import { refuse } from '../model/validate.ts';
import { ruptureIn } from './events/source-file.ts';
import { rasterIn, volumeIn } from './grids/grid-file.ts';
import { likelyCoordinates, placeRaster } from './grids/place-raster.ts';
import { asText, asWarnings, remembering, withinFile } from './named-file.ts';
import { readPulseSamples } from './pulse-samples.ts';
import { placeSubfaults } from './subfault-table.ts';

const samplesIn = remembering(asText(readPulseSamples));

interface Reading {
  /** In metres. */
  readonly domain: Model['domain'];
  readonly files: ModelFiles;
  readonly warnings: Problem[];
}

function inlineSurface(surface: Surface, field: FieldPath, { domain, files, warnings }: Reading): Surface {
  if (typeof surface === 'number' || !('file' in surface)) return surface;
  const bytes = files.get(surface.file);
  if (!bytes) return surface;
  const raster = rasterIn(bytes, surface.file, field, surface.variable);
  const { grid, notes } = withinFile(surface.file, field, () => placeRaster(raster, surface, domain));
  warnings.push(...asWarnings(notes, surface.file, field));
  return { ...grid };
}

function attachVolume(volume: Volume, field: FieldPath, { domain, files, warnings }: Reading): Volume {
  const bytes = files.get(volume.file);
  if (!bytes) return volume;
  const data = volumeIn(bytes, volume.file, field);
  const [x, y] = data.axes;
  const coordinates = volume.coordinates ?? data.coordinates ?? likelyCoordinates({ x, y }, !!projectionOf({ domain }));
  warnings.push(...asWarnings(data.notes ?? [], volume.file, field));
  return { ...(data.datum !== undefined && { datum: data.datum }), ...volume, coordinates, data };
}

function attachSubfaults(
  { subfaults }: Source,
  field: FieldPath,
  { domain, files, warnings }: Reading,
): Partial<Source> {
  const bytes = subfaults?.file === undefined ? undefined : files.get(subfaults.file);
  if (!bytes || !subfaults?.file) return {};
  const rupture = ruptureIn(bytes, subfaults.file, field);
  warnings.push(...asWarnings(rupture.notes, subfaults.file, field));
  return {
    subfaults: { ...subfaults, data: placeSubfaults(rupture.subfaults, domain, projectionOf({ domain }), field) },
  };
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
export function inlineFiles(model: Model, files: ModelFiles, warnings: Problem[] = []): Model {
  const { terrain, layers, bodies, volumes, sources, recordings = [] } = model;
  const reading = { domain: { ...model.domain }, files, warnings };
  // A domain that is at fault is reported by validation, before anything that lies in it is looked at.
  if (resolveDomain(reading.domain)) return model;
  refuse(recordings.flatMap(({ file }, index) => (files.has(file) ? [] : unreadFile(['recordings', index], file))));
  const surface = (given: Surface, ...field: FieldPath): Surface => inlineSurface(given, [...field, 'file'], reading);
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
    ...(volumes && {
      volumes: volumes.map((volume, index) => attachVolume(volume, ['volumes', index, 'file'], reading)),
    }),
    sources: sources.map((source, index) => ({
      ...source,
      ...attachSubfaults(source, ['sources', index, 'subfaults', 'file'], reading),
      ...(source.pulse && { pulse: inlinePulse(source.pulse, files, ['sources', index, 'pulse']) }),
    })),
  };
}
