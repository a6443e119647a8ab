import { isPositiveDefinite } from '../model/anisotropy.ts';
import { refuseAt } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import { speedsFault } from '../model/rules/material.ts';
import { STIFFNESS_KEYS } from '../model/schema/material.ts';
import { standInSpeeds, type VolumeData } from '../model/volume.ts';
import { nodeValues } from '../model/volume-survey.ts';
import { figure, listOf, quote } from '../model/wording.ts';
import { coordinatesNamed } from './grids/raster.ts';
import { isHeading, numbersOf, type WordLine, wordLines } from './number-table.ts';

/** The columns of a file without a heading, by their number. */
const LAYOUTS: Readonly<Record<number, readonly string[]>> = {
  6: ['x', 'y', 'z', 'vp', 'vs', 'rho'],
  8: ['x', 'y', 'z', 'vp', 'vs', 'rho', 'qp', 'qs'],
  25: ['x', 'y', 'z', ...STIFFNESS_KEYS, 'rho'],
  27: ['x', 'y', 'z', ...STIFFNESS_KEYS, 'rho', 'qp', 'qs'],
};
const SPELLINGS: readonly (readonly [string, RegExp])[] = [
  ['x', /^(x$|east|lon)/],
  ['y', /^(y$|north|lat)/],
  ['z', /^(z$|dep|elev|height)/],
  ['rho', /^(rho|dens)/],
];
const LAYOUT_REMEDY = 'Give x, y, z, vp, vs and rho on each line, or name the columns in a heading.';
/** The lengths of the four lines with which SPECFEM3D's files begin. */
const SPECFEM_HEADER = '6,3,3,6';

type Columns = ReadonlyMap<string, number[]>;

function namesOf(heading: WordLine | undefined, first: WordLine): readonly string[] {
  if (!heading)
    return (
      LAYOUTS[first.words.length] ?? refuseAt(first.line, `The line has ${first.words.length} values.`, LAYOUT_REMEDY)
    );
  const inKilo = heading.words.find((word) => /km|g\/c|gpa/i.test(word));
  if (inKilo)
    refuseAt(heading.line, `${quote(inKilo)} is not in SI units.`, 'Convert the file to m, m/s, kg/m³ and Pa.');
  const names = heading.words
    .map((word) => word.toLowerCase().replace(/\s*[_([].*/, ''))
    .filter(Boolean)
    .map((word) => SPELLINGS.find(([, pattern]) => pattern.test(word))?.[0] ?? word);
  const missing = LAYOUTS[names.includes('c11') ? 25 : 6].filter((name) => !names.includes(name));
  return missing.length > 0
    ? refuseAt(heading.line, `The heading lacks ${listOf(missing, 'and')}.`, LAYOUT_REMEDY)
    : names;
}

/** Each row's node in a grid whose axes rise, the first running fastest. */
type Grid = Pick<VolumeData, 'axes'> & { readonly nodeOf: (row: number) => number };

/** SPECFEM3D goes by its header and the order of the rows, and not by their coordinates. */
function gridOfHeader(header: readonly WordLine[], rows: number): Grid {
  const [first, spacings, counts] = header.map(numbersOf);
  if (!counts.every((count, axis) => Number.isInteger(count) && count > 0 && (count === 1 || spacings[axis] !== 0))) {
    refuseAt(
      header[2].line,
      'The header does not describe a grid.',
      'Give three spacings other than 0, and three counts.',
    );
  }
  if (rows !== counts[0] * counts[1] * counts[2]) {
    const message = `The header promises ${counts.join(' × ')} nodes, and the file has ${figure(rows)}.`;
    refuseAt(header[2].line, message, 'Make the two agree; if the file is cut off, restore it.');
  }
  const [u, v, w] = counts.map((count, axis) =>
    new Float64Array(count).map((_, n) => first[axis] + n * spacings[axis]).sort(),
  );
  const strides = [1, counts[0], counts[0] * counts[1]];
  const place = (row: number, axis: number): number => {
    const index = Math.floor(row / strides[axis]) % counts[axis];
    return strides[axis] * (spacings[axis] < 0 ? counts[axis] - 1 - index : index);
  };
  return { axes: [u, v, w], nodeOf: (row) => place(row, 0) + place(row, 1) + place(row, 2) };
}

function gridOfRows(columns: Columns, lines: readonly number[]): Grid {
  const places = ['x', 'y', 'z'].map((name) => columns.get(name) ?? []);
  const [u, v, w] = places.map((values) => Float64Array.from(new Set(values)).sort());
  const [i, j, k] = [u, v, w].map((axis) => new Map(Array.from(axis, (value, index) => [value, index])));
  const nodeOf = (row: number): number =>
    Number(i.get(places[0][row])) +
    u.length * (Number(j.get(places[1][row])) + v.length * Number(k.get(places[2][row])));
  const seen = new Set<number>();
  lines.forEach((line, row) => {
    if (seen.size === seen.add(nodeOf(row)).size) refuseAt(line, 'This node is listed twice.', 'Keep one.');
  });
  if (seen.size < u.length * v.length * w.length) {
    let gap = 0;
    while (seen.has(gap)) gap++;
    const at = [u[gap % u.length], v[Math.floor(gap / u.length) % v.length], w[Math.floor(gap / u.length / v.length)]];
    const remedy = 'Give every node of a rectangular grid, and check that the file is not cut off.';
    refuseAt(undefined, `There is no node at (${at.join(', ')}).`, remedy);
  }
  return { axes: [u, v, w], nodeOf };
}

function checkNode(data: VolumeData, node: number, line: number, where: () => string): void {
  const { vp, vs, rho } = nodeValues(data, node);
  if (data.stiffness && !isPositiveDefinite(data.stiffness.subarray(21 * node, 21 * node + 21))) {
    refuseAt(line, `The stiffness is not positive definite${where()}.`, 'Check the constants, and their order.');
  }
  if (!(vp > 0 && vs >= 0 && rho > 0)) {
    refuseAt(
      line,
      `A speed or the density is not positive${where()}.`,
      'Fill gaps and air with the nearest real values.',
    );
  }
  const fault = !data.stiffness && speedsFault({ vp, vs }) && speedsFault({ vp, vs }, where());
  if (fault) refuseAt(line, fault.message, fault.remedy);
}

function readRows(text: string): { columns: Columns; lines: number[]; header: WordLine[]; heading?: WordLine } {
  const rows = wordLines(
    text.replace(/^[#%!]+(?=(?:[^\w\n]*[a-z][\w/^()[\]]*){6,}\s*$)(?=.*\b(?:vs|c11)(?:\b|_))/im, ''),
  );
  let heading: WordLine | undefined;
  const opening: WordLine[] = [];
  for (let next = rows.next(); !next.done && opening.length < 5; next = opening.length < 5 ? rows.next() : next) {
    if (opening.length === 0 && isHeading(next.value)) heading = next.value;
    else opening.push(next.value);
  }
  const isSpecfem =
    opening
      .slice(0, 4)
      .map(({ words }) => words.length)
      .join() === SPECFEM_HEADER;
  const header = isSpecfem ? opening.splice(0, 4) : [];
  if (opening.length === 0) refuseAt(undefined, 'The file has no rows of numbers.', LAYOUT_REMEDY);
  const names = namesOf(isSpecfem ? undefined : heading, opening[0]);
  const columns = names.map((): number[] => []);
  const lines: number[] = [];
  for (const part of [opening, rows]) {
    for (const row of part) {
      if (row.words.length !== names.length) {
        const message = `The line has ${row.words.length} values where ${names.length} are expected.`;
        refuseAt(row.line, message, 'Write numbers with decimal points, and check that the file is not cut off.');
      }
      if (lines.push(row.line) > LIMITS.volumeNodes) {
        refuseAt(row.line, `The file passes the limit of ${figure(LIMITS.volumeNodes)} nodes.`, 'Crop or thin it.');
      }
      numbersOf(row).forEach((value, column) => columns[column].push(value));
    }
  }
  return {
    columns: new Map(names.map((name, at) => [name, columns[at]])),
    lines,
    header,
    ...(!isSpecfem && { heading }),
  };
}

/** Reads a gridded model: SPECFEM3D's xyz file, or a table with a row for each node, in any order. */
export function readVolume(text: string): VolumeData {
  const { columns, lines, header, heading } = readRows(text);
  const { axes, nodeOf } = header.length > 0 ? gridOfHeader(header, lines.length) : gridOfRows(columns, lines);
  const nodes = Uint32Array.from(lines, (_, row) => nodeOf(row));
  const gather = (...names: string[]): Float32Array => {
    const values = new Float32Array(names.length * nodes.length);
    names.forEach((name, at) =>
      columns.get(name)?.forEach((value, row) => (values[names.length * nodes[row] + at] = value)),
    );
    return values;
  };
  const limits = header.length > 0 ? numbersOf(header[3]) : undefined;
  const words = heading?.words ?? [];
  const data: VolumeData = {
    axes,
    coordinates: limits ? 'metres' : coordinatesNamed(words),
    vertical: words.some((word) => /^dep/i.test(word)) ? 'depth' : 'z',
    vp: gather('vp'),
    vs: gather('vs'),
    rho: gather('rho'),
    ...(columns.has('qp') && { qp: gather('qp') }),
    ...(columns.has('qs') && { qs: gather('qs') }),
    ...(columns.has('c11') && { stiffness: gather(...STIFFNESS_KEYS) }),
    ...(limits && { limits: { vp: [limits[0], limits[1]], vs: [limits[2], limits[3]], rho: [limits[4], limits[5]] } }),
  };
  nodes.forEach((node, row) => {
    const speeds =
      data.stiffness && standInSpeeds(data.stiffness.subarray(21 * node, 21 * node + 21), data.rho[node], !!limits);
    if (speeds) [data.vp[node], data.vs[node]] = [speeds.vp, speeds.vs];
    checkNode(
      data,
      node,
      lines[row],
      () => ` at (${['x', 'y', 'z'].map((name) => columns.get(name)?.[row]).join(', ')})`,
    );
  });
  return data;
}
