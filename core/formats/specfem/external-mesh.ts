import type { ListedMesh } from '../../mesh/imported-geometry.ts';
import type { MeshGroup, Role } from '../../model/imported-mesh.ts';
import { ByteScanner } from '../byte-scanner.ts';
import { requireFile, type ReadFile } from './text.ts';

/** The file by which a model names an external mesh. The others lie beside it. */
export const MESH_FILE = 'mesh_file';
export const NODES_FILE = 'nodes_coords_file';
export const MATERIALS_FILE = 'materials_file';

export const SURFACES: readonly { name: string; role: Role; file: string }[] = [
  ...['xmin', 'xmax', 'ymin', 'ymax'].map((name) => ({
    name,
    role: 'sides' as const,
    file: `absorbing_surface_file_${name}`,
  })),
  { name: 'bottom', role: 'bottom', file: 'absorbing_surface_file_bottom' },
  { name: 'top', role: 'top', file: 'free_or_absorbing_surface_file_zmax' },
];

/** For each node in SPECFEM3D's order, its place in ours. */
export const NODE_ORDERS: Readonly<Record<number, readonly number[]>> = {
  8: [0, 1, 3, 2, 4, 5, 7, 6],
  27: [0, 2, 8, 6, 18, 20, 26, 24, 1, 5, 7, 3, 9, 11, 17, 15, 19, 23, 25, 21, 4, 10, 14, 16, 12, 22, 13],
};

/** The folder, with its last slash, if the path is that of an external mesh. */
export function externalFolder(path: string): string | undefined {
  return /(?:^|[/\\])mesh_file$/.test(path) ? path.slice(0, -MESH_FILE.length) : undefined;
}

/** The files that go with the one that a model names, if it is an external mesh. Those of surfaces may be absent. */
export function companionFiles(path: string): string[] {
  const folder = externalFolder(path);
  const names = [NODES_FILE, MATERIALS_FILE, ...SURFACES.map(({ file }) => file)];
  return folder === undefined ? [] : names.map((name) => folder + name);
}

/** Gives `take` each of `count` rows, which must all have one of the `widths`. Nothing may follow them. */
function readRows(scanner: ByteScanner, count: number, widths: readonly number[], take: (row: number[]) => void): void {
  let allowed = widths;
  for (let left = count; left > 0; left--) {
    const row = [scanner.number()];
    while (!scanner.endsLine()) row.push(scanner.number());
    if (!allowed.includes(row.length)) {
      const remedy = 'Part the values by spaces and write decimal points; if the file is cut off, restore it.';
      scanner.fail(`The line has ${row.length} values where ${allowed.join(' or ')} are expected.`, remedy);
    }
    allowed = [row.length];
    take(row);
  }
  if (!scanner.endsFile()) scanner.fail(`The file has more than the ${count} rows expected.`, 'Correct the count.');
}

function indexOf(scanner: ByteScanner, what: string, number: number, count: number): number {
  if (Number.isInteger(number) && number >= 1 && number <= count) return number - 1;
  return scanner.fail(`There is no ${what} ${number}.`, `Number the ${what}s from 1 to ${count}.`);
}

/** Rows that begin with the number of a node or an element, and may come in any order. */
function readNumbered(
  scanner: ByteScanner,
  what: string,
  count: number,
  widths: readonly number[],
  take: (index: number, row: number[]) => void,
): void {
  if (count === 0) scanner.fail(`The file has no ${what}s.`, 'Export the mesh again.');
  const seen = new Uint8Array(count);
  readRows(scanner, count, widths, (row) => {
    const index = indexOf(scanner, what, row[0], count);
    if (seen[index]++) scanner.fail(`This ${what}, ${row[0]}, is listed twice.`, `List each ${what} once.`);
    take(index, row);
  });
}

function readVolumes(scanner: ByteScanner, count: number): MeshGroup[] {
  const lists = new Map<number, number[]>();
  readNumbered(scanner, 'element', count, [2], (element, [, id]) => {
    if (!lists.has(id)) lists.set(id, []);
    lists.get(id)?.push(element);
  });
  return [...lists].sort(([a], [b]) => a - b).map(([id, members]) => ({ id, members: Uint32Array.from(members) }));
}

/** A row gives an element and the nodes of its face, corners first. */
function readSurface(scanner: ByteScanner, nodeCount: number): Uint32Array {
  const members: number[] = [];
  readRows(scanner, scanner.count(), [5, 10], (row) => {
    members.push(...row.slice(1, 5).map((node) => indexOf(scanner, 'node', node, nodeCount)));
  });
  return Uint32Array.from(members);
}

const countFromOne = (length: number): Uint32Array => new Uint32Array(length).map((_, index) => index + 1);

/** Reads the files that SPECFEM3D's decomposer takes. `folder` ends with its slash. */
export function readExternalMesh(read: ReadFile, folder: string): ListedMesh {
  const open = (name: string): ByteScanner => new ByteScanner(requireFile(read, folder + name), folder + name);
  const nodeFile = open(NODES_FILE);
  const nodeCount = nodeFile.count();
  const coordinates = new Float64Array(3 * nodeCount);
  readNumbered(nodeFile, 'node', nodeCount, [4], (node, row) => coordinates.set(row.slice(1), 3 * node));

  const elementFile = open(MESH_FILE);
  const count = elementFile.count();
  let nodes = new Uint32Array();
  readNumbered(elementFile, 'element', count, [9, 28], (element, row) => {
    const order = NODE_ORDERS[row.length - 1];
    if (nodes.length === 0) nodes = new Uint32Array(elementFile.count(order.length * (count - 1)) + order.length);
    order.forEach((place, node) => {
      nodes[order.length * element + place] = indexOf(elementFile, 'node', row[node + 1], nodeCount);
    });
  });

  return {
    coordinates,
    nodeNumbers: countFromOne(nodeCount),
    nodes,
    numbers: countFromOne(count),
    volumes: readVolumes(open(MATERIALS_FILE), count),
    surfaces: SURFACES.filter(({ file }) => read(folder + file)).map(({ name, role, file }) => ({
      name,
      role,
      members: readSurface(open(file), nodeCount),
    })),
  };
}
