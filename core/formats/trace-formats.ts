import type { Model } from '../model/schema.ts';
import type { TraceSet } from '../model/traces.ts';
import { isCsvTraces, readCsvTraces, writeCsvTraces } from './csv-traces.ts';
import { isSeismogram, readSeismogram, writeSeismograms } from './specfem/seismograms.ts';
import type { Recording, TraceFile } from './trace-text.ts';

export type { Recording, TraceFile };

export const TRACE_FORMATS = ['specfem', 'csv'] as const;
export type TraceFormat = (typeof TRACE_FORMATS)[number];

interface Codec {
  readonly label: string;
  readonly write: (traces: TraceSet, model: Model) => Iterable<TraceFile>;
  readonly matches: (fileName: string) => boolean;
  readonly read: (file: TraceFile) => Recording[];
}

const CODECS: Readonly<Record<TraceFormat, Codec>> = {
  specfem: { label: 'SPECFEM3D text', write: writeSeismograms, matches: isSeismogram, read: readSeismogram },
  csv: { label: 'CSV', write: writeCsvTraces, matches: isCsvTraces, read: readCsvTraces },
};

export function traceFormatLabel(format: TraceFormat): string {
  return CODECS[format].label;
}

/** Makes one file at a time, so that a large set is never held as text. The names hold no folder. */
export function writeTraces(format: TraceFormat, traces: TraceSet, model: Model): Iterable<TraceFile> {
  return CODECS[format].write(traces, model);
}

export function traceFormatOf(fileName: string): TraceFormat | undefined {
  return TRACE_FORMATS.find((format) => CODECS[format].matches(fileName));
}

export function readTraces(format: TraceFormat, file: TraceFile): Recording[] {
  return CODECS[format].read(file);
}
