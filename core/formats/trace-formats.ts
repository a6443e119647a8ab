import { isCsvTraces, readCsvTraces } from './csv-traces.ts';
import { isShakingTable } from './shaking-tables.ts';
import { isSeismogram, readSeismogram } from './specfem/seismograms.ts';
import type { Recording, TraceFile } from './trace-text.ts';

export type { Recording, TraceFile };

/** The formats that are read as well as written. */
export const TEXT_FORMATS = ['specfem', 'csv'] as const;
export const TRACE_FORMATS = [...TEXT_FORMATS, 'sac', 'mseed', 'segy', 'asdf', 'spectra'] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];
export type TraceFormat = (typeof TRACE_FORMATS)[number];

const FORMATS: Readonly<Record<TraceFormat, { label: string; matches: (fileName: string) => boolean }>> = {
  specfem: { label: 'SPECFEM3D text', matches: isSeismogram },
  csv: { label: 'CSV', matches: (name) => isCsvTraces(name) && !isShakingTable(name) },
  sac: { label: 'SAC', matches: (name) => /\.sac$/i.test(name) },
  mseed: { label: 'miniSEED', matches: (name) => /\.mseed$|^(?:stations|events)\.xml$/i.test(name) },
  segy: { label: 'SEG-Y', matches: (name) => /\.segy$/i.test(name) },
  asdf: { label: 'ASDF', matches: (name) => /\.h5$/i.test(name) },
  spectra: { label: 'Response spectra', matches: isShakingTable },
};

export function traceFormatLabel(format: TraceFormat): string {
  return FORMATS[format].label;
}

export function traceFormatOf(fileName: string): TraceFormat | undefined {
  return TRACE_FORMATS.find((format) => FORMATS[format].matches(fileName));
}

export function readTraces(format: TextFormat, file: TraceFile): Recording[] {
  return format === 'csv' ? readCsvTraces(file) : readSeismogram(file);
}
