import { refuseAt } from '../../model/input-error.ts';
import { quote } from '../../model/wording.ts';
import { type CellRow, countNumbers } from '../station-cells.ts';
import { type Dimension, scaleOfUnit } from './rock.ts';

const HEADINGS = {
  name: /^(?:layer)?(?:name|unit|formation|lithology|description)$/,
  thickness: /^(?:layer)?(?:thick(?:ness)?|h|dz)$/,
  top: /^(?:depth(?:to|of)?|z)?top(?:depth)?$/,
  bottom: /^(?:depth(?:to|of)?|z)?(?:bottom|base|bot)(?:depth)?$/,
  depth: /^(?:depth|dep|z)$/,
  vp: /^(?:vp|p(?:wave)?(?:vel(?:ocity)?|speed)|alpha)$/,
  vs: /^(?:vs|s(?:wave)?(?:vel(?:ocity)?|speed)|beta)$/,
  rho: /^(?:rho|ρ|dens?(?:ity)?)$/,
  qp: /^qp$/,
  qs: /^(?:qs|qmu|q)$/,
};

export type Role = keyof typeof HEADINGS;
export type Columns = Partial<Record<Role, { readonly index: number; readonly scale?: number }>>;

export const DIMENSIONS: Readonly<Partial<Record<Role, Dimension>>> = {
  ...{ thickness: 'length', top: 'length', bottom: 'length', depth: 'length' },
  ...{ vp: 'speed', vs: 'speed', rho: 'density' },
};

/** TauP's files have no heading, and are in km, km/s and g/cm³. */
export function taupColumns(count: number): Columns {
  const roles = ['depth', 'vp', 'vs', 'rho', 'qp', 'qs'] as const;
  return Object.fromEntries(
    roles.slice(0, count).map((role, index) => [role, { index, scale: DIMENSIONS[role] && 1000 }]),
  );
}

function readHeading(cell: string): { role?: Role; unit?: string } {
  const text = cell
    .toLowerCase()
    .slice(0, 80)
    .replace(/^[#%!\s]+/, '');
  const suffix = /[([]([^([]*)[)\]]$|[\s_,/]((?:k?m|ft|k?g)(?:[/_].*|p?s|cc|c?m3)?)$/.exec(text);
  const word = text.slice(0, suffix?.index).replace(/[^\p{L}\d]/gu, '');
  return {
    role: (Object.keys(HEADINGS) as Role[]).find((role) => HEADINGS[role].test(word)),
    unit: suffix?.[1] ?? suffix?.[2],
  };
}

export function isProfileHeader(row: CellRow): boolean {
  const roles = row.cells.map((cell) => readHeading(cell).role);
  return countNumbers(row) < 2 && (roles.includes('vp') || roles.includes('vs'));
}

/** `units` is the row below the header, if that holds the units. */
export function columnsByHeader(
  { line, cells }: CellRow,
  units: readonly string[],
): { columns: Columns; unused: string[] } {
  const columns: Columns = {};
  const unused: string[] = [];
  cells.forEach((cell, index) => {
    const { role, unit = units.at(index) } = readHeading(cell);
    if (!role) return void (cell && unused.push(cell));
    if (columns[role]) refuseAt(line, `Two columns could be the ${role}.`, 'Rename or remove one.');
    const dimension = DIMENSIONS[role];
    const scale = dimension && unit ? scaleOfUnit(unit, dimension) : undefined;
    if (dimension && unit && !scale) {
      refuseAt(line, `${quote(unit)} is not a unit of ${dimension}.`, 'Use m or km, m/s or km/s, and kg/m3 or g/cm3.');
    }
    columns[role] = { index, scale };
  });
  if (!(columns.thickness ?? columns.top ?? columns.bottom ?? columns.depth)) {
    refuseAt(line, 'No column says where the layers are.', 'Head one thickness, top, bottom or depth.');
  }
  return { columns, unused };
}
