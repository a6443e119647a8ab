import { InputError, type FieldPath } from '../model/input-error.ts';
import type { Model, ModelFiles, Pulse, Surface } from '../model/schema.ts';
import { readHeightGrid } from './height-grid.ts';
import { remembering } from './named-file.ts';
import { readPulseSamples } from './pulse-samples.ts';

const gridIn = remembering(readHeightGrid);
const samplesIn = remembering(readPulseSamples);

function inlineSurface(surface: Surface, files: ModelFiles, field: FieldPath): Surface {
  if (typeof surface === 'number' || !('file' in surface)) return surface;
  const bytes = files.get(surface.file);
  return bytes ? gridIn(bytes, surface.file, [...field, 'file']) : surface;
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

/** Replaces every `file:` by its data. One that is not among `files` stays, for validation to report. */
export function inlineFiles(model: Model, files: ModelFiles): Model {
  return {
    ...model,
    ...(model.terrain !== undefined && { terrain: inlineSurface(model.terrain, files, ['terrain']) }),
    layers: model.layers.map((layer, index) =>
      layer.bottom === undefined
        ? layer
        : { ...layer, bottom: inlineSurface(layer.bottom, files, ['layers', index, 'bottom']) },
    ),
    sources: model.sources.map((source, index) => ({
      ...source,
      ...(source.pulse && { pulse: inlinePulse(source.pulse, files, ['sources', index, 'pulse']) }),
    })),
  };
}
