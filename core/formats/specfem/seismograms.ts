import { QUANTITIES, type Quantity } from '../../model/schema.ts';
import { quantitiesAt, traceOf } from '../../model/traces.ts';
import { type ExportedRun, isTurned } from '../exported-run.ts';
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

const AXES = ['?XX', '?XY', '?XZ'];

/**
 * How each component's file name ends, with ? for the band's letter. SPECFEM3D has no rotation or fibre, which take
 * SEED's instrument letters J and S.
 */
const ENDINGS: Readonly<Record<Quantity, readonly string[]>> = {
  displacement: AXES.map((code) => `${code}.semd`),
  velocity: AXES.map((code) => `${code}.semv`),
  acceleration: AXES.map((code) => `${code}.sema`),
  pressure: ['?XP.semp'],
  strain: ['SEE', 'SNN', 'SZZ', 'SEN', 'SEZ', 'SNZ'].map((code) => `${code}.semd`),
  rotation: ['?JX.semd', '?JY.semd', '?JZ.semd'],
  strainRate: ['?SF.semv'],
};

/** On a map, the axes x and y are called E and N. */
function onMap(ending: string): string {
  return ending.replace('X.', 'E.').replace('Y.', 'N.');
}

const KINDS = new Map(
  QUANTITIES.flatMap((quantity) =>
    ENDINGS[quantity].flatMap((ending, component) =>
      [ending, onMap(ending)].map((key) => [key, { quantity, component }] as const),
    ),
  ),
);

function parseName(fileName: string): Pick<Recording, 'station' | 'quantity' | 'component'> | undefined {
  const [, stem = '', ending = ''] = /^(.+)\.([A-Z]{3}\.sem[a-z])$/.exec(fileName) ?? [];
  // SPECFEM3D's relatives write H or Y for the instrument.
  const kind = [ending, `?${ending.slice(1)}`, `?X${ending.slice(2)}`].map((key) => KINDS.get(key)).find(Boolean);
  return kind && { station: textOfFileName(stem), ...kind };
}

/** The SEED band code. SPECFEM3D takes it from the time step, however few of the steps are kept. */
export function bandLetter(step: number): string {
  if (step <= 0.001) return 'F';
  if (step <= 0.004) return 'C';
  if (step <= 0.0125) return 'H';
  if (step <= 0.1) return 'B';
  return step < 1 ? 'M' : 'L';
}

export function* writeSeismograms(run: ExportedRun): Generator<TraceFile> {
  const { traces, model } = run;
  const band = bandLetter(model.time?.step ?? traces.interval / (model.time?.sampleEvery ?? 1));
  const times = timeColumn(traces);
  for (const [index, station] of traces.stations.entries()) {
    for (const quantity of quantitiesAt(traces, index)) {
      for (const [component, ending] of ENDINGS[quantity].entries()) {
        const turned = isTurned(run, quantity) ? ending.replace('X.', 'R.').replace('Y.', 'T.') : ending;
        const name = `${stationStem(station)}.${(model.domain.utmZone ? onMap(turned) : turned).replace('?', band)}`;
        yield textFile(name, sampleRows(times, [traceOf(traces, quantity, index, component)], ' '));
      }
    }
  }
}

export function isSeismogram(fileName: string): boolean {
  return parseName(fileName) !== undefined;
}

export function readSeismogram({ name, bytes }: TraceFile): Recording[] {
  const subject = parseName(name);
  const { start, interval, columns } = readSampleTable(new TextDecoder().decode(bytes), 2, 'a time and a value');
  return subject ? [{ ...subject, start, interval, values: columns[0] }] : [];
}
