import {
  columnsOf,
  flagOf,
  integerOf,
  linesOf,
  numberOf,
  openText,
  refuse,
  refuseCutOff,
  unquote,
  type Line,
  type ReadFile,
  type TextFile,
} from './text.ts';

export const MESH_FOLDER = 'DATA/meshfem3D_files/';

const MAX_SHEETS = 10_000;

interface Axis {
  readonly first: number;
  readonly spacing: number;
  readonly count: number;
}

/** A gridded surface, with the layer of elements under it. */
export interface DeckInterface {
  readonly row: Line;
  /** Whether the grid is in longitude and latitude. */
  readonly degrees: boolean;
  readonly x: Axis;
  readonly y: Axis;
  /** z in metres, x fastest. */
  readonly heights: readonly number[];
  readonly elements: number;
}

function readAxis(count: Line, first: Line, spacing: Line): Axis {
  if (!numberOf(spacing)) refuse(spacing, 'The spacing is zero.', 'Give the distance between points of the grid.');
  return { first: numberOf(first), spacing: numberOf(spacing), count: integerOf(count, 2) };
}

function readHeights(source: TextFile, row: Line, x: Axis, y: Axis): number[] {
  const heights = Array.from(linesOf(source), numberOf);
  if (heights.length === x.count * y.count) return heights;
  return refuse(
    { file: source.file },
    `It holds ${heights.length} heights, but ${row.file}:${row.line} asks for ${x.count} × ${y.count}.`,
    'Give one height a line for every point; if the file is cut off, restore it.',
  );
}

/** Reads the interfaces file and the files of heights that it names; the lowest interface comes first. */
export function readInterfaces(read: ReadFile, namedAt: Line): DeckInterface[] {
  const source = openText(read, MESH_FOLDER + namedAt.text, namedAt);
  const lines = [...linesOf(source)];
  const lineAt = (index: number, what: string): Line => lines[index] ?? refuseCutOff(source.file, lines.at(-1), what);
  const count = integerOf(lineAt(0, 'the number of interfaces'), 1);
  lineAt(3 * count, `the number of elements in each of its ${count} layers`);

  let sheets = 0;
  return Array.from({ length: count }, (_, index): DeckInterface => {
    const [row, name] = lines.slice(1 + 2 * index, 3 + 2 * index);
    const grid = columnsOf(row, ['no_utm', 'nx', 'ny', 'x0', 'y0', 'dx', 'dy']);
    const x = readAxis(grid.nx, grid.x0, grid.dx);
    const y = readAxis(grid.ny, grid.y0, grid.dy);
    const elementsLine = lines[1 + 2 * count + index];
    const elements = integerOf(elementsLine, 1);
    sheets += elements;
    if (sheets > MAX_SHEETS) refuse(elementsLine, `The mesh is over ${MAX_SHEETS} elements deep.`, 'Give fewer.');
    const heights = readHeights(openText(read, MESH_FOLDER + unquote(name.text), name), row, x, y);
    return { row, degrees: !flagOf(grid.no_utm), x, y, heights, elements };
  });
}

function cellOf({ first, spacing, count }: Axis, at: number): [cell: number, fraction: number] {
  const position = Math.min(Math.max((at - first) / spacing, 0), count - 1);
  const cell = Math.min(Math.floor(position), count - 2);
  return [cell, position - cell];
}

/** Bilinear within the grid; beyond it, the value at its edge. */
export function interfaceHeight({ x, y, heights }: DeckInterface, atX: number, atY: number): number {
  const [i, u] = cellOf(x, atX);
  const [j, v] = cellOf(y, atY);
  const along = (first: number): number => heights[first] + u * (heights[first + 1] - heights[first]);
  const south = along(j * x.count + i);
  return south + v * (along((j + 1) * x.count + i) - south);
}
