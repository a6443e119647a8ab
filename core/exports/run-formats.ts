import { TRACE_FORMATS, type TraceFormat } from '../formats/trace-formats.ts';

/** What can be written of a run besides its traces, each into a folder of its own name. */
export const FOLDER_FORMATS = ['paraview', 'geotiff', 'deck'] as const;
export const RUN_FORMATS = [...TRACE_FORMATS, ...FOLDER_FORMATS] as const;
export type FolderFormat = (typeof FOLDER_FORMATS)[number];
export type RunFormat = (typeof RUN_FORMATS)[number];

export const FOLDER_LABELS: Readonly<Record<FolderFormat, string>> = {
  paraview: 'ParaView',
  geotiff: 'GeoTIFF',
  deck: 'SPECFEM3D folder',
};

export function isTraceFormat(format: RunFormat): format is TraceFormat {
  return TRACE_FORMATS.some((known) => known === format);
}

export function isFolderFormat(format: RunFormat): format is FolderFormat {
  return !isTraceFormat(format);
}
