import { InputError, type FieldPath } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { Model, ModelFiles, Pulse, Surface } from '../model/schema.ts';
import { readHeightGrid } from './height-grid.ts';
import { readPulseSamples } from './pulse-samples.ts';

type Reader<T> = (text: string) => T;

/** The editor reads a model at every keystroke, so what a file gave is kept for as long as its bytes are. */
function remembering<T>(read: Reader<T>): (bytes: Uint8Array, file: string, field: FieldPath) => T {
  const known = new WeakMap<Uint8Array, T>();
  return (bytes, file, field) => {
    if (bytes.length > LIMITS.namedFileBytes) {
      const message = `${file} is larger than the limit of ${LIMITS.namedFileBytes / 2 ** 20} MB.`;
      throw new InputError({ field, message, remedy: 'Crop or thin it.' });
    }
    try {
      const content = known.get(bytes) ?? read(new TextDecoder().decode(bytes));
      known.set(bytes, content);
      return content;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problems.map((problem) => ({ ...problem, file, field })));
    }
  };
}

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
