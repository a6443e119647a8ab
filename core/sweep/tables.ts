import { rollups } from 'd3-array';
import { listOf } from '../model/wording.ts';
import { csvCell } from '../formats/safe-text.ts';
import { asciiUnit } from '../model/traces.ts';
import type { RunRecord } from '../solver/run-types.ts';
import type { Cell } from './axes.ts';
import type { Peak, PeakChannel, PeakSpread } from './peaks.ts';
import type { SweepOutline } from './sweep.ts';

const FIGURES = ['adapter', 'precision', 'elements', 'steps', 'dt', 'setupSeconds', 'loopSeconds', 'error'] as const;

/** How far a run has come. */
export interface RunState extends Partial<Pick<RunRecord, (typeof FIGURES)[number]>> {
  readonly status: string;
  readonly stations?: number;
}

/** "4 done, 1 failed and 1 to run" */
export function tallyOf(states: readonly Pick<RunState, 'status'>[]): string {
  const counts = rollups(
    states,
    ({ length }) => length,
    ({ status }) => status,
  );
  return listOf(
    counts.map(([status, count]) => `${count} ${status === 'missing' ? 'to run' : status}`),
    'and',
  );
}

function csvRows(rows: readonly (readonly (Cell | undefined)[])[]): string {
  const cell = (value: Cell | undefined): string => (typeof value === 'string' ? csvCell(value) : String(value ?? ''));
  return rows.map((row) => `${row.map(cell).join(',')}\n`).join('');
}

function rounded(value: number | undefined): number | undefined {
  return value && Number(value.toPrecision(7));
}

/** `states` are in the order of the runs. */
export function runsTable({ columns, runs }: SweepOutline, states: readonly RunState[]): string {
  const rows = runs.map(({ number, cells }, index) => {
    const figures = FIGURES.map((key) => states[index][key]);
    return [
      number,
      ...cells,
      states[index].status,
      ...figures.map((value) => (typeof value === 'number' ? rounded(value) : value)),
    ];
  });
  return csvRows([['run', ...columns, 'status', ...FIGURES], ...rows]);
}

const CHANNEL_COLUMNS = ['network', 'station', 'quantity', 'direction', 'unit'];

function channelCells({ network, station, quantity, direction }: PeakChannel): string[] {
  return [network, station, quantity, direction, asciiUnit(quantity)];
}

export const PEAKS_HEADING = csvRows([['run', ...CHANNEL_COLUMNS, 'peak']]);

export function peakRows(run: number, peaks: readonly Peak[]): string {
  return csvRows(peaks.map((peak) => [run, ...channelCells(peak), rounded(peak.value)]));
}

export function spreadTable(spreads: readonly PeakSpread[]): string {
  const rows = spreads.map((spread) => {
    const { runs, median, low, high, least, most, sigmaLn } = spread;
    return [...channelCells(spread), runs, ...[median, low, high, least, most, sigmaLn].map(rounded)];
  });
  return csvRows([[...CHANNEL_COLUMNS, 'runs', 'median', 'p16', 'p84', 'least', 'most', 'sigmaLn'], ...rows]);
}
