import { stationCode } from '../exports/figure/format.ts';
import type { Size } from '../exports/figure/layout.ts';
import { csvCell, safeFileName } from '../formats/safe-text.ts';
import type { Table, ViewRequest } from './views/view.ts';
import { VIEWS } from './views/views.ts';

/** On a smaller one, a caption and legend may be cut short. */
export const LEAST_PAGE: Size = { width: 1000, height: 560 };

/** Enough to give back a single-precision sample exactly, and a time without its binary dust. */
const DIGITS = 12;

/** What the files of a view are called, less their endings. */
export function stemOf({ study, display, station }: ViewRequest): string {
  const subject = VIEWS[display.view].stacked
    ? study.channelAt(display.channel).code
    : stationCode(study.stations[station]);
  const what = display.view === 'response' ? display.ordinate : study.processing.quantity;
  const words = [study.run.model.name ?? '', subject, what, display.view].join(' ');
  return safeFileName(words.replace(/[^\p{L}\p{N}._]+/gu, '-').replace(/^[-.]+/, ''));
}

export function tableFile(request: ViewRequest, table: Table): { name: string; bytes: Uint8Array } {
  return { name: `${stemOf(request)}${table.suffix}.csv`, bytes: new TextEncoder().encode(csvOf(table)) };
}

function csvOf({ columns }: Table): string {
  const data = columns.map((column) => ({ offset: column.offset ?? 0, values: column.values() }));
  // Units are written in plain ASCII, which every spreadsheet opens alike.
  const lines = [columns.map(({ heading }) => csvCell(heading.replace(/\([^(]*\)$/, asciiUnit))).join(',')];
  for (let row = 0; row < data[0].values.length; row++) {
    lines.push(data.map(({ offset, values }) => cellOf(values, row - offset)).join(','));
  }
  return `${lines.join('\n')}\n`;
}

function asciiUnit(unit: string): string {
  return unit.replace('²', '^2').replace('·', ' ');
}

function cellOf(values: ArrayLike<number | string>, index: number): string {
  if (index < 0 || index >= values.length) return '';
  const value = values[index];
  return typeof value === 'string' ? csvCell(value) : String(Number(value.toPrecision(DIGITS)));
}
