import { unplacedDegrees } from '../model/rules/common.ts';
import { type FieldPath, InputError, refuseAt } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { Model, Subfault } from '../model/schema.ts';
import { subfault as subfaultSchema } from '../model/schema/sources.ts';
import { likeliest } from '../model/shape-problems.ts';
import { subfaultProblems } from '../model/rules/source.ts';
import type { Projection } from '../model/utm.ts';
import { listOf, quote } from '../model/wording.ts';
import { isHeading, numbersOf, type WordLine, wordLines } from './number-table.ts';

const PLACE = ['x', 'y', 'latitude', 'longitude', 'depth', 'z'];
const NAMES = [...PLACE, ...Object.keys(subfaultSchema.shape).filter((key) => key !== 'at')];
const SHORT_NAMES: Readonly<Record<string, string>> = { lat: 'latitude', lon: 'longitude', east: 'x', north: 'y' };
const HEADING_REMEDY = `Begin the file with a line that names its columns, from: ${NAMES.join(', ')}.`;

function readHeading({ line, words }: WordLine): string[] {
  const names = words.map((word) => {
    const plain = word.toLowerCase().replace(/[_\s]/g, '');
    const name = NAMES.find((known) => known.toLowerCase() === plain) ?? SHORT_NAMES[plain];
    if (Object.hasOwn(SHORT_NAMES, plain) || NAMES.includes(name)) return name;
    const meant = likeliest(word, NAMES);
    return refuseAt(line, `There is no column ${quote(word)}.`, meant ? `Did you mean ${meant}?` : HEADING_REMEDY);
  });
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) refuseAt(line, `${twice} is named twice.`, 'Keep one.');
  const across = names.includes('latitude') || names.includes('longitude') ? ['latitude', 'longitude'] : ['x', 'y'];
  const missing = [...across, names.includes('z') ? 'z' : 'depth', 'strike', 'dip', 'rake'].filter(
    (name) => !names.includes(name),
  );
  if (missing.length > 0) refuseAt(line, `The heading lacks ${listOf(missing, 'and')}.`, 'Add the column.');
  if (names.slice(0, -1).includes('slipRate')) refuseAt(line, 'slipRate takes the rest of each row.', 'Put it last.');
  return names;
}

function readRow(row: WordLine, names: readonly string[]): Subfault {
  const numbers = numbersOf(row);
  const hasRates = names.at(-1) === 'slipRate';
  if (hasRates ? numbers.length <= names.length : numbers.length !== names.length) {
    const message = `The line has ${numbers.length} values where ${hasRates ? 'more than ' : ''}${names.length} are expected.`;
    refuseAt(row.line, message, 'Give a value under each heading, and check that the file is not cut off.');
  }
  const at: Record<string, number> = {};
  const fields: Record<string, unknown> = { at };
  names.forEach((name, column) => {
    if (PLACE.includes(name)) at[name] = numbers[column];
    else fields[name] = name === 'slipRate' ? numbers.slice(column) : numbers[column];
  });
  const { data, error } = subfaultSchema.safeParse(fields);
  if (!data)
    refuseAt(row.line, `${String(error.issues[0].path[0])}: ${error.issues[0].message}.`, 'Correct it; units are SI.');
  if (Math.abs(at.latitude) > 90)
    refuseAt(row.line, `There is no latitude ${at.latitude}.`, 'See whether columns are swapped.');
  for (const { message, remedy } of subfaultProblems(data, [])) refuseAt(row.line, message, remedy);
  return data;
}

/** Reads a heading that names the columns as a subfault's keys are named, and then a row for each subfault. */
export function readSubfaultTable(text: string): Subfault[] {
  let names: string[] | undefined;
  const list: Subfault[] = [];
  // A heading is often written as a comment.
  const rows = wordLines(text.replace(/^[#%!]+(?=.*\bstrike\b.*\brake\b(?!.*[.:]))/im, ''));
  let title: WordLine | undefined;
  for (const row of rows) {
    if (!names && isHeading(row) && !row.words.some((word) => /^(?:strike|dip|rake)$/i.test(word))) title = row;
    else if (!names) names = readHeading(isHeading(row) ? row : (title ?? row));
    else if (list.push(readRow(row, names)) > LIMITS.sources) {
      refuseAt(
        row.line,
        `The file passes the limit of ${LIMITS.sources.toLocaleString('en-US')} subfaults.`,
        'Merge neighbours.',
      );
    }
  }
  return list.length > 0 ? list : refuseAt(undefined, 'The file lists no subfault.', HEADING_REMEDY);
}

const placed = new WeakMap<readonly Subfault[], { key: string; list: Subfault[] }>();

/** The subfaults in metres. */
export function placeSubfaults(
  table: Subfault[],
  domain: Model['domain'],
  map: Projection | undefined,
  field: FieldPath,
): Subfault[] {
  if (table[0].at.latitude === undefined) return table;
  if (!map) throw new InputError(unplacedDegrees(field));
  const key = JSON.stringify([domain.origin, domain.utmZone]);
  const known = placed.get(table);
  if (known?.key === key) return known.list;
  const list = table.map(({ at: { latitude = 0, longitude = 0, ...vertical }, ...rest }): Subfault => {
    const [x, y] = map.toMetres(longitude, latitude);
    return { ...rest, at: { ...vertical, x, y } };
  });
  placed.set(table, { key, list });
  return list;
}
