import { InputError, type Problem } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { Position } from '../model/schema.ts';
import type { Projection } from '../model/utm.ts';
import { refuse } from '../model/validate.ts';
import { figure, quote } from '../model/wording.ts';
import { cellNumber, decimalMarkOf, readCells, type CellRow, type DecimalMark } from './station-cells.ts';
import { layoutOf, scaleOf, type Columns, type Layout, type Role } from './station-columns.ts';

export interface TableStation {
  readonly line: number;
  readonly network?: string;
  /** Absent if the table has no column of names. */
  readonly name?: string;
  readonly at: Position;
}

export interface StationTable {
  readonly stations: readonly TableStation[];
  /** What was passed over, converted or assumed, as sentences. */
  readonly notes: readonly string[];
}

export interface TableOptions {
  /** Settles numbers like 1,500 where the table does not. */
  readonly decimalMark?: DecimalMark;
  /** The domain's zone, without which latitude and longitude are refused. */
  readonly projection?: Projection;
}

const NUMERIC_ROLES = ['x', 'y', 'longitude', 'latitude', 'depth', 'z'] as const;

/** Reads stations as copied from a spreadsheet or saved as CSV. Throws an InputError that names each line at fault. */
export function readStationTable(text: string, { decimalMark, projection }: TableOptions = {}): StationTable {
  const { stations, notes, columns } = readStationRows(text, decimalMark);
  if (!columns.longitude) return { stations, notes };
  const map = projectionFor(projection, stations[0].line);
  return {
    stations: stations.map(({ at, ...station }) => {
      const [x, y] = map.toMetres(at.x, at.y).map((metres) => Number(metres.toFixed(3)));
      return { ...station, at: { ...at, x, y } };
    }),
    notes: [...notes, 'Latitude and longitude are projected onto the domain’s map.'],
  };
}

/** The same before projection: if the columns are in degrees, then so are x and y. */
export function readStationRows(text: string, decimalMark?: DecimalMark): StationTable & { columns: Columns } {
  const tooLong = (what: string): InputError =>
    new InputError({ message: `The table has more than the limit of ${what}.`, remedy: 'Use fewer stations.' });
  if (text.length > LIMITS.modelBytes) throw tooLong(`${LIMITS.modelBytes / 2 ** 20} MB`);
  if ((text.match(/^[^\d\r\n]*\d/gm)?.length ?? 0) > LIMITS.stations + 100)
    throw tooLong(`${figure(LIMITS.stations)} rows`);
  const { rows, delimiter } = readCells(text);
  const layout = layoutOf(rows);
  if (!layout.rows.length)
    throw new InputError({
      line: rows.at(-1)?.line,
      message: 'There are no stations under the header.',
      remedy: 'Copy their rows too.',
    });

  const { columns } = layout;
  const numeric = NUMERIC_ROLES.flatMap((role) => columns[role]?.index ?? []);
  const numbersOnly = layout.rows.map(({ line, cells }) => ({
    line,
    cells: numeric.map((index) => cells[index] ?? ''),
  }));
  const mark = decimalMark ?? decimalMarkOf(numbersOnly, delimiter, !!columns.longitude);
  refuse(rowProblems(layout, mark));
  return {
    columns,
    stations: layout.rows.map((row) => stationIn(row, columns, mark)),
    notes: [...layout.notes, ...(mark === 'comma' ? ['Commas are read as decimal marks.'] : [])],
  };
}

function projectionFor(map: Projection | undefined, line: number): Projection {
  if (map) return map;
  const message = 'The positions are latitudes and longitudes, but the domain is not placed on the Earth.';
  throw new InputError({
    line,
    message,
    remedy: 'Give the domain an origin or a UTM zone, or give x and y in metres.',
  });
}

function cellOf({ cells }: CellRow, columns: Columns, role: Role): string {
  return cells[columns[role]?.index ?? -1] ?? '';
}

function* rowProblems({ rows, columns, width }: Layout, mark: DecimalMark): Generator<Problem> {
  const seen = new Map<string, number>();
  for (const row of rows) {
    const { line, cells } = row;
    if (cells.length > width) {
      const message = `The row has ${cells.length} cells and the header has ${width}: ${quote(cells.join(' | '))}.`;
      yield { line, message, remedy: 'Name every column. Between commas, write decimals with a point.' };
      continue;
    }
    if (cells.some((cell) => /^(?:grand )?totals?:?$|^average:?$/i.test(cell))) {
      yield {
        line,
        message: `${quote(cells.join(' ').trim())} looks like a sum, not a station.`,
        remedy: 'Remove the row.',
      };
      continue;
    }
    for (const role of NUMERIC_ROLES.filter((key) => columns[key])) {
      const cell = cellOf(row, columns, role);
      const value = cellNumber(cell, mark);
      if (!cell && role !== 'depth' && role !== 'z') {
        yield {
          line,
          message: `${quote(cells.join(' ').trim())} has no ${role}.`,
          remedy: 'Fill it in, or remove the row.',
        };
        break;
      } else if (cell && value === undefined) {
        yield {
          line,
          message: `The ${role}, ${quote(cell)}, is not a number.`,
          remedy: `Write it in digits, with a decimal ${mark}.`,
        };
      } else if (
        (role === 'latitude' || role === 'longitude') &&
        Math.abs(value ?? 0) > (role === 'latitude' ? 84 : 360)
      ) {
        yield {
          line,
          message: `${quote(cell)} is not a ${role} that the map covers.`,
          remedy: 'See whether the two columns are swapped.',
        };
      }
    }
    if (!columns.name) continue;
    const code = [cellOf(row, columns, 'network'), cellOf(row, columns, 'name')].filter(Boolean).join('.');
    const earlier = seen.get(code.toLowerCase());
    if (!cellOf(row, columns, 'name')) yield { line, message: 'The station has no name.', remedy: 'Fill it in.' };
    else if (earlier)
      yield { line, message: `${quote(code)} is also on line ${earlier}.`, remedy: 'Give each station its own name.' };
    else seen.set(code.toLowerCase(), line);
  }
}

function stationIn(row: CellRow, columns: Columns, mark: DecimalMark): TableStation {
  const [x = 0, y = 0, longitude = 0, latitude = 0, depth = 0, z] = NUMERIC_ROLES.map((role) => {
    const [column, value] = [columns[role], cellNumber(cellOf(row, columns, role), mark)];
    return column && value !== undefined ? Number((value * scaleOf(column)).toPrecision(15)) : undefined;
  });
  const [east, north] = columns.longitude ? [longitude, latitude] : [x, y];
  const [network, name] = [cellOf(row, columns, 'network'), cellOf(row, columns, 'name')];
  return {
    line: row.line,
    ...(network && { network }),
    ...(name && { name }),
    at: { x: east, y: north, ...(z === undefined ? { depth } : { z }) },
  };
}
