import type { Model } from '../../model/schema.ts';
import { traceOf, type TraceSet } from '../../model/traces.ts';
import { textOfFileName } from '../safe-text.ts';
import {
  readSampleTable,
  sampleRows,
  stationStem,
  textFile,
  timeColumn,
  type Recording,
  type TraceFile,
} from '../trace-text.ts';

const KINDS: Readonly<Record<string, Recording['quantity']>> = {
  d: 'displacement',
  v: 'velocity',
  a: 'acceleration',
  p: 'pressure',
};

const FILE_NAME = /^(.+)\.[A-Z]{2}([XYZENP])\.sem([dvap])$/;
const COMPONENTS: Readonly<Record<string, number>> = { X: 0, E: 0, Y: 1, N: 1, Z: 2, P: 0 };

/** The SEED band code. SPECFEM3D takes it from the time step, however few of the steps are kept. */
export function bandLetter(step: number): string {
  if (step <= 0.001) return 'F';
  if (step <= 0.004) return 'C';
  if (step <= 0.0125) return 'H';
  if (step <= 0.1) return 'B';
  return step < 1 ? 'M' : 'L';
}

export function* writeSeismograms(traces: TraceSet, model: Model): Generator<TraceFile> {
  const band = bandLetter(model.time?.step ?? traces.interval / (model.time?.sampleEvery ?? 1));
  const axes = model.domain.utmZone ? ['E', 'N', 'Z'] : ['X', 'Y', 'Z'];
  const times = timeColumn(traces);
  for (const [index, station] of traces.stations.entries()) {
    for (const quantity of traces.quantities) {
      for (const [component, axis] of axes.entries()) {
        const rows = sampleRows(times, [traceOf(traces, quantity, index, component)], ' ');
        yield textFile(`${stationStem(station)}.${band}X${axis}.sem${quantity[0]}`, rows);
      }
    }
  }
}

export function isSeismogram(fileName: string): boolean {
  return FILE_NAME.test(fileName);
}

export function readSeismogram({ name, bytes }: TraceFile): Recording[] {
  const [, stem, axis, kind] = FILE_NAME.exec(name) ?? [];
  const { start, interval, columns } = readSampleTable(new TextDecoder().decode(bytes), 2, 'a time and a value');
  const [values] = columns;
  return [
    { station: textOfFileName(stem), quantity: KINDS[kind], component: COMPONENTS[axis], start, interval, values },
  ];
}
