import { refuseAt } from '../../model/input-error.ts';
import { type Instant, parseInstant } from '../../model/utc.ts';
import { quote } from '../../model/wording.ts';
import { typedNumber } from '../typed-number.ts';
import type { Epoch, ListedStation, StationFile } from './listed-station.ts';

/** The columns of each level that are used, by its number of columns. */
const LEVELS: Readonly<Partial<Record<number, { latitude: number; depth?: number }>>> = {
  8: { latitude: 2 },
  17: { latitude: 4, depth: 7 },
};

export function isFdsnText(text: string): boolean {
  return /^(?:[^|\r\n]*\|){6,}\s*(?:StartTime|\d{4}-\d\d)/im.test(text.slice(0, 2000));
}

/** Data centres end an open epoch in some far century. */
export function epochOf(start: string | undefined, end: string | undefined, line?: number): Epoch {
  const read = (text: string | undefined): Instant | undefined =>
    !text || /^(?:2[2-9]|[3-9]\d|1[0-6]|0\d)\d\d-/.test(text)
      ? undefined
      : (parseInstant(text) ?? refuseAt(line, `${quote(text)} is not a time.`, 'Write it as 2003-12-26T01:56:52.'));
  return { start: read(start), end: read(end) };
}

/** The text that FDSN station services give, at the level of stations or of channels. */
export function readFdsnText(text: string): StationFile {
  const rows = text.split(/\r\n?|\n/);
  const firstRow = rows.findIndex(isFdsnText);
  const stations = rows.flatMap((row, index): ListedStation[] => {
    const [line, cells] = [index + 1, row.split('|').map((cell) => cell.trim())];
    const isTitle = cells.filter(Boolean).length < 2 && (index < firstRow || !cells.some(Boolean));
    if (isTitle || /^#|^network$/i.test(cells[0])) return [];
    // A spreadsheet may add empty columns after the last, which is itself empty for a station that is open.
    while (!LEVELS[cells.length] && cells.at(-1) === '') cells.pop();
    const remedy = 'Ask for level=station or level=channel, and check that the file is not cut off.';
    const level =
      LEVELS[cells.length] ?? refuseAt(line, `The line has ${cells.length} columns, and not 8 or 17.`, remedy);
    const number = (column: number): number =>
      typedNumber(cells[column].replace(',', '.')) ??
      refuseAt(line, `${quote(cells[column])} is not a number.`, 'Write it with a decimal point.');
    const [north, east] = [number(level.latitude), number(level.latitude + 1)];
    const vertical = { depth: level.depth && cells[level.depth] ? number(level.depth) : 0 };
    return [
      { line, network: cells[0], name: cells[1], east, north, vertical, ...epochOf(cells.at(-2), cells.at(-1), line) },
    ];
  });
  return { format: 'FDSN text', coordinates: 'degrees', stations, notes: [] };
}
