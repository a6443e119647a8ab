import { ModelYaml } from '../../core/formats/model-yaml.ts';
import { headOf } from '../../core/formats/named-file.ts';
import { fieldsOf } from '../../core/formats/raw-model.ts';
import { holdsWaveforms, recordingFiles } from '../../core/formats/recordings/recording-file.ts';
import { isStationXml } from '../../core/formats/stations/inventory.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { ModelFiles } from '../../core/model/schema.ts';
import { filesAt, readFile, readHead } from './files.ts';
import { isModelPath } from './input-paths.ts';
import { loadDocument } from './load-input.ts';

/** The recordings at a path: a file, those in a folder with the StationXML beside them, or those that a model names. */
async function recordingsAt(path: string): Promise<ModelFiles> {
  if (isModelPath(path)) {
    const { text, files } = await loadDocument(path);
    return recordingFiles(fieldsOf(new ModelYaml(text).data()), files);
  }
  const heads = filesAt(path).map((file) => ({ file, head: readHead(file) }));
  if (!heads.some(({ head }) => holdsWaveforms(head))) return new Map();
  const used = heads.filter(({ head }) => holdsWaveforms(head) || isStationXml(headOf(head)));
  return new Map(used.map(({ file }) => [file, readFile(file, LIMITS.namedFileBytes)]));
}

/** Those recordings, if there are any, with StationXML from elsewhere. */
export async function loadRecordingFiles(path: string, responses: readonly string[] = []): Promise<ModelFiles> {
  const recordings = await recordingsAt(path);
  if (recordings.size === 0) return recordings;
  const added = responses.flatMap(filesAt).map((file) => [file, readFile(file, LIMITS.namedFileBytes)] as const);
  return new Map([...recordings, ...added]);
}
