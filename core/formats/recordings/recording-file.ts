import { refuseAt } from '../../model/input-error.ts';
import type { ModelFiles } from '../../model/schema.ts';
import { headOf, remembering } from '../named-file.ts';
import { type Fields, itemsOf, namesFile } from '../raw-model.ts';
import { isStationXml, readStationXml, type Sensor } from '../stations/inventory.ts';
import { isMiniSeed, readMiniSeed } from './miniseed-file.ts';
import { isSac, readSac } from './sac-file.ts';
import type { Segment } from './segment.ts';

/** Waveforms, and what is known of the instruments that made them. */
export interface Recordings {
  readonly segments: readonly Segment[];
  readonly sensors: readonly Sensor[];
}

export function holdsWaveforms(bytes: Uint8Array): boolean {
  return isMiniSeed(bytes) || isSac(bytes);
}

export const recordingsIn = remembering((bytes): Recordings & { readonly format: string } => {
  if (isMiniSeed(bytes)) return { format: 'miniSEED', segments: readMiniSeed(bytes), sensors: [] };
  if (isSac(bytes)) return { format: 'SAC', segments: [readSac(bytes)], sensors: [] };
  const text = new TextDecoder().decode(bytes);
  if (isStationXml(text)) return { format: 'StationXML', segments: [], sensors: readStationXml(text).sensors };
  return refuseAt(
    undefined,
    'This is not miniSEED, binary SAC or StationXML.',
    'Convert it to one of those, or check that it is not cut off.',
  );
});

export function readRecordings(files: ModelFiles): Recordings {
  const all = Array.from(files, ([file, bytes]) => recordingsIn(bytes, file, []));
  return { segments: all.flatMap(({ segments }) => segments), sensors: all.flatMap(({ sensors }) => sensors) };
}

/** The files that a model's data names as recordings, and any StationXML among its receivers, which may hold their responses. */
export function recordingFiles({ recordings, receivers }: Fields, files: ModelFiles): ModelFiles {
  const named = (list: unknown): [string, Uint8Array][] =>
    itemsOf(list)
      .filter(namesFile)
      .flatMap(({ file }) => {
        const bytes = files.get(file);
        return bytes ? [[file, bytes]] : [];
      });
  const inventories = named(receivers).filter(([, bytes]) => isStationXml(headOf(bytes)));
  return new Map(itemsOf(recordings).length > 0 ? [...named(recordings), ...inventories] : []);
}
