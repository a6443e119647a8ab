import { writeCsvTraces } from './csv-traces.ts';
import type { ExportedRun, Report } from './exported-run.ts';
import { writeAsdf } from './seismic/asdf.ts';
import { writeMiniSeed } from './seismic/miniseed.ts';
import { writeSac } from './seismic/sac.ts';
import { writeSegy } from './seismic/segy.ts';
import { writeShakingTables } from './shaking-tables.ts';
import { writeSeismograms } from './specfem/seismograms.ts';
import type { TraceFile, TraceFormat } from './trace-formats.ts';

type Writer = (run: ExportedRun, report: Report) => Iterable<TraceFile> | Promise<Iterable<TraceFile>>;

const WRITERS: Readonly<Record<TraceFormat, Writer>> = {
  specfem: writeSeismograms,
  csv: writeCsvTraces,
  sac: writeSac,
  mseed: writeMiniSeed,
  segy: writeSegy,
  asdf: writeAsdf,
  spectra: writeShakingTables,
};

/** Makes one file at a time, so that a large set is never held twice. The names hold no folder. */
export async function* writeTraces(format: TraceFormat, run: ExportedRun, report: Report): AsyncGenerator<TraceFile> {
  yield* await WRITERS[format](run, report);
}
