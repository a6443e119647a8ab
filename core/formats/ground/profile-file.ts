import { refuseAt } from '../../model/input-error.ts';
import { figure, listOf, quote } from '../../model/wording.ts';
import { asText, remembering } from '../named-file.ts';
import { COMMENT } from '../number-table.ts';
import { type CellRow, cellNumber, countNumbers, decimalMarkOf, isNumeric, readCells } from '../station-cells.ts';
import type { Profile, ProfileLayer, Rock } from './profile.ts';
import {
  type Columns,
  columnsByHeader,
  DIMENSIONS,
  isProfileHeader,
  type Role,
  taupColumns,
} from './profile-columns.ts';
import { estimateNote, LEAST_IN_SI, rhoOfVp, vpOfVs, vsOfVp } from './rock.ts';

type Numeric = Exclude<Role, 'name'>;
type Row = Partial<Record<Numeric, number>> & { readonly line: number; readonly name?: string };

const MOST_LENGTH = 2 ** 20;
const HALF_SPACE = /^(?:|-|–|inf(?:inity)?|∞|half.?space|nan|n\/a)$/i;
/** With speeds in km/s and no unit of length, depths up to this many are taken for km. Greater ones may be either. */
const DEEPEST_CRUSTAL_KM = 100;
const STATE_UNITS = 'Put the units in the headings, as in thickness (m) and vp (km/s).';

/** A .tvel file begins with two titles, and a .nd file names some discontinuities on lines of their own. */
function taupTable(all: readonly CellRow[]): { rows: CellRow[]; columns: Columns } {
  const first = all.findIndex((row) => isNumeric(row.cells[0]) && countNumbers(row) >= 3);
  if (first < 0)
    refuseAt(
      undefined,
      'The file has no rows of depth, vp and vs.',
      'Give a .nd or .tvel file, or a table with a header.',
    );
  const width = Math.min(all[first].cells.length, 6);
  let name = '';
  const rows = all.slice(first).flatMap((row) => {
    if (countNumbers(row) === 0 && row.cells.length <= 3) {
      name = row.cells.join(' ');
      return [];
    }
    if (row.cells.length !== width) {
      const message = `The line has ${row.cells.length} values where ${width} are expected.`;
      refuseAt(
        row.line,
        message,
        'Give depth, vp, vs, density, Qp and Qs alike on every line, and check that the file is not cut off.',
      );
    }
    const named = { line: row.line, cells: [...row.cells, name] };
    name = '';
    return named;
  });
  return { rows, columns: { ...taupColumns(width), name: { index: width } } };
}

function headedTable(all: readonly CellRow[], header: CellRow, notes: string[]): { rows: CellRow[]; columns: Columns } {
  const below = all.slice(all.indexOf(header) + 1).filter(({ cells }) => cells[0].search(COMMENT) !== 0);
  const units = below.length > 0 && countNumbers(below[0]) === 0 ? below.shift()?.cells : undefined;
  const cells =
    /^[#%!]+$/.test(header.cells[0]) && header.cells.length > (below.at(0)?.cells.length ?? 0)
      ? header.cells.slice(1)
      : header.cells;
  const { columns, unused } = columnsByHeader(
    { ...header, cells },
    units?.map((unit) => unit.replace(/^-$/, '')) ?? [],
  );
  if (unused.length > 0) notes.push(`Columns not used: ${unused.map(quote).join(', ')}.`);
  const long = below.find((row) => row.cells.length > cells.length);
  if (long)
    refuseAt(long.line, 'The row has more cells than the header.', 'Between commas, write decimals with a point.');
  if (below.length === 0) refuseAt(header.line, 'There are no layers under the header.', 'Add them.');
  return { rows: below, columns };
}

function valuesOf(rows: readonly CellRow[], { name, ...columns }: Columns, delimiter: string): Row[] {
  const entries = Object.entries(columns) as [Numeric, NonNullable<Columns[Role]>][];
  const cellsOf = (chosen: typeof entries): CellRow[] =>
    rows.map(({ line, cells }) => ({ line, cells: chosen.map(([, { index }]) => cells[index] ?? '') }));
  const areSmall = entries.every(([role, { scale }]) => scale === 1000 || !['vp', 'vs', 'rho'].includes(role));
  const mark = decimalMarkOf(cellsOf(entries), delimiter, areSmall);
  return rows.map(({ line, cells }, row) => {
    const values = entries.flatMap(([role, { index }]): [Numeric, number][] => {
      const cell = cells[index] ?? '';
      const mayBeOpen = role[0] === 'q' || (row === rows.length - 1 && (role === 'thickness' || role === 'bottom'));
      if (mayBeOpen && HALF_SPACE.test(cell)) return [];
      const remedy = 'Give a number for each, and check that the file is not cut off.';
      return [
        [role, cellNumber(cell, mark) ?? refuseAt(line, `The ${role}, ${quote(cell)}, is not a number.`, remedy)],
      ];
    });
    return { line, name: (name && cells[name.index]) || undefined, ...Object.fromEntries(values) };
  });
}

/** A column with no unit is judged by its size, and one whose size belies its unit is refused. */
function inSiUnits(rows: readonly Row[], columns: Columns, notes: string[]): Row[] {
  const largest = (...roles: Numeric[]): number =>
    rows.reduce((most, row) => Math.max(most, ...roles.map((role) => row[role] ?? 0)), 0);
  const speedsAreSmall = largest('vp', 'vs') < LEAST_IN_SI;
  const scales = (Object.keys(columns) as Numeric[]).flatMap((role): [Numeric, number][] => {
    const [dimension, stated] = [DIMENSIONS[role], columns[role]?.scale];
    if (!dimension) return [];
    if (dimension === 'length') {
      if (stated ?? !speedsAreSmall) return [[role, stated ?? 1]];
      if (largest(role) > DEEPEST_CRUSTAL_KM)
        refuseAt(undefined, `The speeds are in km/s, and the ${role} may be in m or km.`, STATE_UNITS);
      notes.push(`The ${role} has no unit, and is taken to be in km.`);
      return [[role, 1000]];
    }
    const isSmall = role === 'rho' ? largest(role) < LEAST_IN_SI : speedsAreSmall;
    const [small, large] = role === 'rho' ? ['g/cm³', 'kg/m³'] : ['km/s', 'm/s'];
    if (stated && isSmall !== (stated === 1000)) {
      const message = `The ${role} should be in ${isSmall ? large : small}, but values up to ${figure(largest(role))} look like ${isSmall ? small : large}.`;
      refuseAt(rows[0].line, message, STATE_UNITS);
    }
    if (!stated && isSmall) notes.push(`The ${role} has no unit, and is taken to be in ${small}.`);
    return [[role, isSmall ? 1000 : 1]];
  });
  return rows.map((row) => {
    const scaled = { ...row };
    for (const [role, scale] of scales) scaled[role] &&= Number((scaled[role] * scale).toPrecision(12));
    return scaled;
  });
}

function rockOf(row: Row): Rock {
  const {
    vp = Math.round(vpOfVs(row.vs ?? 0)),
    vs = Math.round(vsOfVp(vp)),
    rho = Math.round(rhoOfVp(vp)),
    qp,
    qs,
  } = row;
  if (!(vp > vs && vs >= 0 && rho > 0)) {
    refuseAt(
      row.line,
      `There is no ground with vp ${figure(vp)}, vs ${figure(vs)} and density ${figure(rho)}.`,
      'See whether columns are swapped.',
    );
  }
  return { vp, vs, rho, ...(vs > 0 && { ...(qp && { qp }), ...(qs && { qs }) }) };
}

/** Values are straight between nodes, and a depth that comes twice is a discontinuity. */
function layersOfNodes(rows: readonly Row[]): ProfileLayer[] {
  return rows.flatMap((row, index) => {
    const [top, next] = [row.depth ?? 0, rows.at(index + 1)];
    return next?.depth === top
      ? []
      : { line: row.line, name: row.name, top, upper: rockOf(row), lower: rockOf(next ?? row) };
  });
}

function layersOfRows(rows: readonly Row[]): ProfileLayer[] {
  let base = 0;
  return rows.map((row) => {
    const top = row.top ?? (row.thickness === undefined && row.bottom === undefined ? row.depth : undefined) ?? base;
    base = row.bottom ?? top + (row.thickness ?? 0);
    return { line: row.line, name: row.name, top, upper: rockOf(row), lower: rockOf(row) };
  });
}

export function holdsProfile(text: string): boolean {
  return readCells(text.slice(0, 3000).replaceAll('"', '')).rows.some(isProfileHeader);
}

/** Reads a .nd or .tvel profile, or a table of layers under a header. */
function readProfile(text: string): Profile {
  if (text.length > MOST_LENGTH)
    refuseAt(undefined, 'The file is larger than the limit of 1 MB for a profile.', 'Thin it.');
  const { rows: all, delimiter } = readCells(
    text.replace(/(?<=[\d \t])[ \t]?(?:#|\/\/).*$/gm, (rest) =>
      /^\s?#/.test(rest) && rest.trim().search(COMMENT) !== 0 ? rest : '',
    ),
  );
  const [header, notes] = [all.find(isProfileHeader), [] as string[]];
  const table = header
    ? headedTable(all, header, notes)
    : taupTable(all.filter(({ cells }) => cells[0].search(COMMENT) !== 0 && !cells[0].startsWith('//')));
  const { columns } = table;
  const rows = inSiUnits(valuesOf(table.rows, columns, delimiter), columns, notes);
  const onlyDepths = !(columns.thickness ?? columns.top ?? columns.bottom);
  const areNodes = onlyDepths && (!header || rows.some(({ depth }, index) => depth === rows[index - 1]?.depth));
  if (onlyDepths && !areNodes) notes.push('No depth comes twice, so each is taken for the top of a uniform layer.');
  const layers = areNodes ? layersOfNodes(rows) : layersOfRows(rows);
  const stray = layers.find(({ top }, index) => index > 0 && !(top > layers[index - 1].top));
  if (stray)
    refuseAt(
      stray.line,
      'This is no deeper than the row above.',
      'List the layers from the top down, with depth positive.',
    );
  const missing = (['vp', 'vs', 'rho'] as const).filter((role) => !columns[role]);
  if (missing.length > 0) notes.push(estimateNote(listOf(missing, 'or')));
  return { format: header ? 'Table of layers' : 'TauP profile', layers, notes };
}

export const profileIn = remembering(asText(readProfile));
