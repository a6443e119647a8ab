import { formatFigure } from '../../core/exports/amounts.ts';
import type { Recording } from '../../core/formats/trace-formats.ts';
import { InputError } from '../../core/model/input-error.ts';
import { percent } from '../../core/model/wording.ts';
import { compareTraces, type StationMisfit } from '../io/compare-traces.ts';
import { loadRecordingFiles } from '../io/load-recordings.ts';
import { loadTraces, recordingKey } from '../io/trace-files.ts';
import { compareRecordings, type RecordingFlags } from './compare-recordings.ts';
import { openRun } from './input.ts';
import { print, printJson, table } from './terminal.ts';

interface CompareFlags extends RecordingFlags {
  readonly response?: readonly string[];
  readonly run?: number;
}

export async function compare(a: string, b: string, flags: CompareFlags): Promise<void> {
  const recordings = await loadRecordingFiles(b, flags.response);
  if (recordings.size > 0) return compareRecordings(await openRun(a, flags.run), recordings, flags);
  const [option] = Object.keys(flags).filter((name) => name !== 'json');
  if (option)
    throw new InputError({
      file: b,
      message: `--${option} is for miniSEED and SAC recordings, and there are none here.`,
      remedy: 'Leave it out.',
    });
  const [traces, reference] = [loadTraces(a), loadTraces(b)];
  const { stations, missing } = compareTraces(traces, reference);
  if (stations.length === 0) {
    throw new InputError({
      message: `${a} has ${describeSet(traces)}, and ${b} has ${describeSet(reference)}: nothing can be compared.`,
      remedy: 'Give two sets that share a station, a quantity and a span of time.',
    });
  }
  const paired = new Set(reference.map(recordingKey));
  for (const trace of missing) paired.delete(recordingKey(trace));
  const onlyInA = traces.map(recordingKey).filter((key) => !paired.has(key));
  const onlyInB = missing.map(recordingKey);
  const worst = stations.reduce((most, { misfit }) => Math.max(most, misfit), 0);

  if (flags.json) return printJson({ worst, stations, onlyInA, onlyInB });
  const heading = ['Station', 'Quantity', 'Components', 'Time covered', 'Misfit'];
  print(`${table([heading, ...stations.map(rowOf)], 2)}\n\nWorst misfit: ${percent(worst, 3)}`);
  if (onlyInA.length > 0) print(`Only in ${a}: ${onlyInA.join(', ')}`);
  if (onlyInB.length > 0) print(`Only in ${b}: ${onlyInB.join(', ')}`);
}

function rowOf({ station, quantity, components, coverage, misfit }: StationMisfit): string[] {
  return [station, quantity, String(components), percent(coverage, 3), percent(misfit, 3)];
}

function describeSet(traces: readonly Recording[]): string {
  const first = traces.at(0);
  if (!first) return 'no traces';
  const end = first.start + first.interval * (first.values.length - 1);
  return `traces such as ${first.station} ${first.quantity} from ${formatFigure(first.start)} to ${formatFigure(end)} s`;
}
