import type { Problem } from '../../model/input-error.ts';
import { readCoordinates, type Coordinates } from './coordinates.ts';
import { materialId, readMaterials, type DeckMaterial } from './materials.ts';
import type { ParFile } from './par-file.ts';
import { Settings, splitSetting, type Vocabulary } from './settings.ts';
import {
  columnsOf,
  flagOf,
  integerOf,
  linesOf,
  numberOf,
  problemAt,
  refuse,
  type Line,
  type ReadFile,
  type TextFile,
} from './text.ts';

export type Range = [first: number, last: number];

/** Elements counted from 1 at the west, south and bottom. */
export interface DeckRegion {
  readonly row: Line;
  readonly x: Range;
  readonly y: Range;
  readonly z: Range;
  readonly material: DeckMaterial;
}

/** The internal mesher's settings. */
export interface MeshParFile {
  readonly settings: Settings;
  readonly coordinates: Coordinates;
  readonly x: Range;
  readonly y: Range;
  readonly floor: number;
  readonly columns: [x: number, y: number];
  /** The parts into which SPECFEM3D's processes divide the columns. */
  readonly slices: [x: number, y: number];
  readonly regions: readonly DeckRegion[];
  /** The lines that place the doublings. */
  readonly doublings: readonly Line[];
}

const MAX_COLUMNS = 4096 * 4096;
const MAX_DOUBLINGS = 20;

/** In the order in which SPECFEM3D reads them. */
const REQUIRED = [
  ...['LATITUDE_MIN', 'LATITUDE_MAX', 'LONGITUDE_MIN', 'LONGITUDE_MAX', 'DEPTH_BLOCK_KM', 'UTM_PROJECTION_ZONE'],
  ...['SUPPRESS_UTM_PROJECTION', 'INTERFACES_FILE', 'NEX_XI', 'NEX_ETA', 'NPROC_XI', 'NPROC_ETA', 'USE_REGULAR_MESH'],
  ...['NMATERIALS', 'NREGIONS'],
];

const KEYS: Vocabulary = {
  required: REQUIRED,
  optional: [
    ...['CAVITY_FILE', 'NDOUBLINGS', 'LOCAL_PATH', 'SAVE_MESH_AS_CUBIT'],
    ...['ABAQUS', 'DX', 'VTK'].map((format) => `CREATE_${format}_FILES`),
    ...['X', 'Y', 'Z'].map((axis) => `THICKNESS_OF_${axis}_PML`),
    ...Array.from({ length: MAX_DOUBLINGS }, (_, index) => `NZ_DOUBLING_${index + 1}`),
  ],
};

/** The rows under a key that gives their number. SPECFEM3D does not read past the last region that it counts. */
function tableUnder(count: Line, lines: readonly Line[], spare: 'refused' | 'skipped'): Line[] {
  const after = lines.filter(({ line }) => line > count.line);
  const end = after.findIndex(({ text }) => text.includes('='));
  const rows = end < 0 ? after : after.slice(0, end);
  const expected = integerOf(count, 1);
  if (rows.length < expected || (rows.length > expected && spare === 'refused')) {
    refuse(
      count,
      `It is ${expected}, but the table under it has ${rows.length} row${rows.length === 1 ? '' : 's'}.`,
      'Make the two agree; if the file is cut off, restore it.',
    );
  }
  return rows;
}

/** SPECFEM3D numbers ordinary materials by their place in the table, whatever their rows say. */
function numberMaterials(listed: readonly DeckMaterial[], warnings: Problem[]): Map<number, DeckMaterial> {
  const materials = new Map<number, DeckMaterial>();
  let place = 0;
  for (const material of listed) {
    const id = materialId(material.row, 'internal');
    materials.set(id < 0 ? id : ++place, material);
    if (id < 0 || id === place) continue;
    const message = `This row says ${id}, but it is material ${place}, as SPECFEM3D counts rows.`;
    warnings.push(problemAt(material.row, message, 'List the materials in the order of their numbers.'));
  }
  return materials;
}

/** A last element of −1 stands for the last one that there is. */
function elementRange(first: Line, last: Line, count?: number): Range {
  const from = integerOf(first, 1);
  const to = count && integerOf(last) === -1 ? count : integerOf(last, from);
  if (count && Math.max(from, to) > count) {
    refuse(last, `The mesh has only ${count} elements this way.`, 'Keep the region within NEX_XI and NEX_ETA.');
  }
  return [from, to];
}

function readRegion(row: Line, columns: Range, materials: ReadonlyMap<number, DeckMaterial>): DeckRegion {
  const { x1, x2, y1, y2, z1, z2, material } = columnsOf(row, ['x1', 'x2', 'y1', 'y2', 'z1', 'z2', 'material']);
  return {
    row,
    x: elementRange(x1, x2, columns[0]),
    y: elementRange(y1, y2, columns[1]),
    z: elementRange(z1, z2),
    material:
      materials.get(integerOf(material)) ??
      refuse(material, `There is no material ${material.text}.`, `Give one of ${[...materials.keys()].join(', ')}.`),
  };
}

function readDoublings(settings: Settings): Line[] {
  const regular = settings.get('USE_REGULAR_MESH');
  if (flagOf(regular)) return [];
  const lineOf = (key: string): Line =>
    settings.find(key) ?? refuse(regular, `The file lacks ${key}.`, 'Add it, or set USE_REGULAR_MESH = .true.');
  const count = Math.min(integerOf(lineOf('NDOUBLINGS'), 0), MAX_DOUBLINGS + 1);
  return Array.from({ length: count }, (_, index) => lineOf(`NZ_DOUBLING_${index + 1}`));
}

/** SPECFEM3D goes by a line's place and never looks at its name, so the two readings agree only in its order. */
function checkOrder(settings: Settings): void {
  REQUIRED.slice(1).forEach((key, index) => {
    if (settings.get(key).line > settings.get(REQUIRED[index]).line) return;
    refuse(settings.get(key), 'SPECFEM3D reads this file in a fixed order.', `Put it after ${REQUIRED[index]}.`);
  });
}

function readBox(settings: Settings, coordinates: Coordinates): { x: Range; y: Range } {
  const [min, max] = ['MIN', 'MAX'].map((end) =>
    coordinates.toMetres(settings.get(`LONGITUDE_${end}`), settings.get(`LATITUDE_${end}`)),
  );
  const [x, y] = ['LONGITUDE', 'LATITUDE'].map((name, axis): Range => {
    if (min[axis] < max[axis]) return [min[axis], max[axis]];
    const message = `The box has no width: it runs from ${min[axis]} m to ${max[axis]} m.`;
    return refuse(settings.get(`${name}_MAX`), message, `Give more than ${name}_MIN.`);
  });
  return { x, y };
}

export function readMeshParFile(read: ReadFile, source: TextFile, par: ParFile): MeshParFile {
  const lines = [...linesOf(source)].map((line) => ({ ...line, text: line.text.replace(/^NSUBREGIONS/, 'NREGIONS') }));
  const isSetting = ({ text }: Line): boolean => text.includes('=');
  const settings = new Settings(source.file, lines.filter(isSetting), KEYS);
  lines.filter((line) => line.line < settings.get('NMATERIALS').line && !isSetting(line)).forEach(splitSetting);
  checkOrder(settings);

  const counts = (key: string): Range => [
    integerOf(settings.get(`${key}_XI`), 1),
    integerOf(settings.get(`${key}_ETA`), 1),
  ];
  const columns = counts('NEX');
  if (columns[0] * columns[1] > MAX_COLUMNS) {
    const message = `${columns.join(' × ')} columns are more than the limit of ${MAX_COLUMNS}.`;
    refuse(settings.get('NEX_XI'), message, 'Lower NEX_XI or NEX_ETA.');
  }
  const materialRows = tableUnder(settings.get('NMATERIALS'), lines, 'refused');
  const materials = numberMaterials(readMaterials(read, materialRows, 'internal', par), settings.warnings);
  const regionCount = integerOf(settings.get('NREGIONS'));
  const regionRows = tableUnder(settings.get('NREGIONS'), lines, 'skipped');
  const spare = regionRows.at(regionCount);
  if (spare) settings.warnings.push(problemAt(spare, 'This row is past NREGIONS and is not used.', 'Raise NREGIONS.'));
  const regions = regionRows.slice(0, regionCount).map((row) => readRegion(row, columns, materials));
  const coordinates = readCoordinates(settings);
  return {
    settings,
    coordinates,
    ...readBox(settings, coordinates),
    floor: -1000 * Math.abs(numberOf(settings.get('DEPTH_BLOCK_KM'))),
    columns,
    slices: counts('NPROC'),
    regions,
    doublings: readDoublings(settings),
  };
}
