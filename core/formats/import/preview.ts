import { withinFile } from '../named-file.ts';
import type { FileChoice, FileUse } from './file-use.ts';
import { previewLayers, previewMesh, previewSurface, previewVolume } from './preview-ground.ts';
import { previewReceivers, previewRecordings, previewSources } from './preview-lists.ts';
import type { Preview } from './preview-parts.ts';

const PREVIEWS: Readonly<Record<FileUse, (bytes: Uint8Array, choice: FileChoice) => Preview>> = {
  sources: previewSources,
  receivers: previewReceivers,
  layers: previewLayers,
  terrain: previewSurface,
  seafloor: previewSurface,
  interface: previewSurface,
  basin: previewSurface,
  volume: previewVolume,
  recordings: previewRecordings,
  mesh: previewMesh,
};

/** Reads a file for a use, without a model. Throws an InputError if it cannot be read as that. */
export function previewFile(bytes: Uint8Array, choice: FileChoice): Preview {
  return withinFile(choice.file, [], () => PREVIEWS[choice.use](bytes, choice));
}
