import { InputError } from '../model/input-error.ts';
import { quote } from '../model/wording.ts';
import { countNumbers, isNumeric, type CellRow } from './station-cells.ts';

/** The headings that each role goes by, in small letters with all else taken out. */
const HEADINGS = {
  network: /^net(work)?(code|name)?$/,
  name: /^((sta(tion)?|stn|receiver|site|sensor)(name|code|id|no)?|name|code|label)$/,
  /** A name, unless another column is. */
  id: /^(id|no|nr|number|channel)$/,
  x: /^(utm|pos)?(x|e|east(ing)?|xeast(ing)?|east(ing)?x)(coord(inate)?|utm)?$/,
  y: /^(utm|pos)?(y|n|north(ing)?|ynorth(ing)?|north(ing)?y)(coord(inate)?|utm)?$/,
  longitude: /^(lon|long|lng|longitude)$/,
  latitude: /^(lat|latitude)$/,
  depth: /^((sensor|burial)?depth|burial)$/,
  z: /^(z|elev(ation)?|height|alt(itude)?)$/,
};
export type Role = Exclude<keyof typeof HEADINGS, 'id'>;

const METRES_IN: Record<string, number> = {
  m: 1,
  metres: 1,
  meters: 1,
  km: 1000,
  cm: 0.01,
  mm: 0.001,
  ft: 0.3048,
  feet: 0.3048,
};
const DEGREES = /^(°|deg(rees)?) ?[ne]?$/;

export interface Column {
  readonly index: number;
  /** As written, where there is a header. */
  readonly heading?: string;
  readonly unit?: string;
}

export type Columns = Partial<Record<Role, Column>>;

export interface Layout {
  readonly columns: Columns;
  readonly rows: readonly CellRow[];
  /** The most cells that a row may have. */
  readonly width: number;
  /** What was passed over or assumed, for the user to check. */
  readonly notes: readonly string[];
}

const ADD_HEADER = 'Add a first row that names the columns: name, x, y and, if need be, network and depth or z.';

function readHeading(heading: string): { role?: keyof typeof HEADINGS; unit?: string } {
  const text = heading.toLowerCase();
  const suffix = /[([]([^([]*)[)\]]$|[\s_/,](k?m|[cm]m|ft|feet|metres|meters|deg)$/.exec(text);
  const word = text.slice(0, suffix?.index).replace(/[^\p{L}\d]/gu, '');
  const role = (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).find((key) => HEADINGS[key].test(word));
  return { role, unit: (suffix?.[1] ?? suffix?.[2])?.trim() };
}

/** What a column's numbers are multiplied by. */
export function scaleOf({ unit = 'm' }: Column): number {
  return Object.hasOwn(METRES_IN, unit) ? METRES_IN[unit] : 1;
}

function isHeader(row: CellRow): boolean {
  const roles = new Set(row.cells.map((cell) => readHeading(cell).role));
  return (
    countNumbers(row) < 2 && ((roles.has('x') && roles.has('y')) || (roles.has('longitude') && roles.has('latitude')))
  );
}

function skippedNote(titles: readonly CellRow[]): string[] {
  return titles.length
    ? [`Taken for a title, and left out: ${quote(titles.map(({ cells }) => cells.join(' ')).join(' / '))}.`]
    : [];
}

function layoutByHeader(all: readonly CellRow[], at: number): Layout {
  const header = all[at];
  const unitRow = all.at(at + 1)?.cells.map((cell) => cell.toLowerCase().replace(/[()[\]]/g, ''));
  const units = unitRow?.every((unit) => /^-?$/.test(unit) || Object.hasOwn(METRES_IN, unit) || DEGREES.test(unit))
    ? unitRow
    : undefined;
  const found: Columns & { id?: Column } = {};
  for (const [index, heading] of header.cells.entries()) {
    const { role, unit = units?.[index]?.replace('-', '') || undefined } = readHeading(heading);
    if (!role || (role === 'id' && found.id)) continue;
    const fault = (message: string, remedy: string): InputError =>
      new InputError({ line: header.line, message, remedy });
    const twin = found[role]?.heading;
    if (twin) throw fault(`Both ${quote(twin)} and ${quote(heading)} could be the ${role}.`, 'Rename or remove one.');
    const isLength = ['x', 'y', 'z', 'depth'].includes(role);
    if (isLength && unit && !Object.hasOwn(METRES_IN, unit)) {
      throw fault(
        `The unit of ${quote(heading)} is not a known length.`,
        'Use m, km or ft; or head degrees latitude and longitude.',
      );
    }
    found[role] = { index, heading, unit: isLength ? unit : undefined };
  }
  const { network, name = found.id, x, y, longitude, latitude, depth, z } = found;
  const columns = { network, name, ...(x && y ? { x, y } : { longitude, latitude }), ...(depth ? { depth } : { z }) };
  const used = Object.values(columns).map((column) => column?.index);
  const unused = header.cells.filter((cell, index) => cell && !used.includes(index));
  const scaled = Object.values(columns).flatMap((column) => (column && scaleOf(column) !== 1 ? [column] : []));
  return {
    columns,
    rows: all.slice(at + (units ? 2 : 1)).filter(({ cells }) => cells.join() !== header.cells.join()),
    width: header.cells.length,
    notes: [
      ...skippedNote(all.slice(0, at)),
      ...(unused.length ? [`Columns not used: ${unused.map(quote).join(', ')}.`] : []),
      ...scaled.map(({ heading = '', unit }) => `${quote(heading)} is converted from ${unit} to metres.`),
    ],
  };
}

/** With no header: one or two columns of codes, then x, y and perhaps depth. */
function layoutByContent(all: readonly CellRow[]): Layout {
  const start = all.findIndex((row) => countNumbers(row) >= 2);
  if (start < 0)
    throw new InputError({
      line: all[0].line,
      message: 'No row has two numbers, for x and y.',
      remedy: 'Copy the rows with their coordinates.',
    });
  const rows = all.slice(start);
  const [{ line, cells }] = rows;
  const titles = all.slice(0, start);
  const doubtful = titles.find((title) => title.cells.length >= cells.length && title.cells.filter(Boolean).length > 1);
  if (doubtful) {
    const message = `${quote(doubtful.cells.join(' '))} is neither a station nor a header that names x and y.`;
    throw new InputError({ line: doubtful.line, message, remedy: `Correct it. ${ADD_HEADER}` });
  }

  const first = rows.reduce((least, row) => Math.min(least, row.cells.findIndex(Boolean)), Infinity);
  const valuesOf = (index: number): string[] => rows.map((row) => row.cells[index] ?? '');
  let codes = cells.findLastIndex((cell) => !isNumeric(cell)) + 1 - first;
  const width = rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  const counting = (index: number): boolean =>
    rows.length > 1 && valuesOf(index).every((value, row, values) => Number(value) === Number(values[0]) + row);
  if (codes < 2 && cells.length - first - codes === 4 && valuesOf(first + codes).every((value) => /^\d+$/.test(value)))
    codes++;
  const numbers = width - first - codes;
  if (codes > 2 || numbers < 2 || numbers > 3 || (numbers === 3 && counting(first + codes))) {
    throw new InputError({
      line,
      message: `It is not clear which of ${quote(cells.join(' '))} are x and y.`,
      remedy: ADD_HEADER,
    });
  }
  // A network has many stations, and a shorter code.
  const rank = (index: number): number => new Set(valuesOf(index)).size + cells[index].length / 1000;
  const [network, name] =
    codes === 2 ? [first, first + 1].sort((a, b) => rank(a) - rank(b)) : [undefined, codes ? first : undefined];
  const places = {
    network,
    name,
    x: first + codes,
    y: first + codes + 1,
    depth: numbers === 3 ? width - 1 : undefined,
  };
  const order = Object.entries(places).flatMap(([role, index]) => (index === undefined ? [] : [{ role, index }]));
  return {
    columns: Object.fromEntries(order.map(({ role, index }) => [role, { index }])),
    rows,
    width,
    notes: [
      ...skippedNote(titles),
      `There is no header, so the columns are taken to be ${order
        .sort((a, b) => a.index - b.index)
        .map(({ role }) => role)
        .join(', ')}, in metres.`,
    ],
  };
}

function isComment({ cells }: CellRow): boolean {
  return /^#(?!\d)/.test(cells[0]);
}

export function layoutOf(all: readonly CellRow[]): Layout {
  const header = all.find(isHeader);
  const rows = all.filter((row) => row === header || !isComment(row));
  if (!rows.length) throw new InputError({ message: 'There are no rows.', remedy: 'Copy them from a spreadsheet.' });
  const at = header ? rows.indexOf(header) : -1;
  // A lone # either heads a column of row numbers, or makes the header a comment.
  if (header?.cells[0] === '#' && header.cells.length > rows[rows.length - 1].cells.length) {
    rows[at] = { ...header, cells: header.cells.slice(1) };
  }
  const layout = header ? layoutByHeader(rows, at) : layoutByContent(rows);
  const dropped = all.filter((row) => isComment(row) && countNumbers(row) >= 2).map(({ line }) => line);
  const note = `Rows that begin with # are left out: ${dropped.length}, the first on line ${dropped[0]}.`;
  return { ...layout, notes: [...layout.notes, ...(dropped.length ? [note] : [])] };
}
