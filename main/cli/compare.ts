import type { Recording } from '../../core/formats/trace-formats.ts';
import { InputError } from '../../core/model/input-error.ts';
import { compareTraces, type StationMisfit } from '../io/compare-traces.ts';
import { loadTraces, recordingKey } from '../io/trace-files.ts';
import { formatFigure, print, printJson, table } from './terminal.ts';

export function compare(a: string, b: string, flags: { readonly json?: boolean }): void {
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
  print(`${table([heading, ...stations.map(rowOf)], 2)}\n\nWorst misfit: ${percent(worst)}`);
  if (onlyInA.length > 0) print(`Only in ${a}: ${onlyInA.join(', ')}`);
  if (onlyInB.length > 0) print(`Only in ${b}: ${onlyInB.join(', ')}`);
}

function rowOf({ station, quantity, components, coverage, misfit }: StationMisfit): string[] {
  return [station, quantity, String(components), percent(coverage), percent(misfit)];
}

function percent(fraction: number): string {
  return `${formatFigure(100 * fraction)} %`;
}

function describeSet(traces: readonly Recording[]): string {
  const first = traces.at(0);
  if (!first) return 'no traces';
  const end = first.start + first.interval * (first.values.length - 1);
  return `traces such as ${first.station} ${first.quantity} from ${formatFigure(first.start)} to ${formatFigure(end)} s`;
}
