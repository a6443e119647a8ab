import { csvCell } from '../../../../core/formats/safe-text.ts';
import type { Table } from '../views/view.ts';

/** Enough to give back a single-precision sample exactly, and a time without its binary dust. */
const DIGITS = 12;

export function csvOf({ columns }: Table): string {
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
