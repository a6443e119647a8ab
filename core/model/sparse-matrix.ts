/** A matrix by compressed rows, of which there are `size`: row r has the entries `starts[r]` up to `starts[r + 1]`. Repeats add up. */
export interface SparseMatrix {
  readonly size: number;
  readonly starts: Uint32Array;
  readonly columns: Uint32Array;
  readonly values: Float64Array;
}

/** From entries in any order. */
export function compressRows(
  size: number,
  rows: ArrayLike<number>,
  columns: ArrayLike<number>,
  values: ArrayLike<number>,
): SparseMatrix {
  const starts = new Uint32Array(size + 1);
  for (let at = 0; at < rows.length; at++) starts[rows[at] + 1]++;
  for (let row = 0; row < size; row++) starts[row + 1] += starts[row];
  const matrix = { size, starts, columns: new Uint32Array(rows.length), values: new Float64Array(rows.length) };
  const next = starts.slice();
  for (let at = 0; at < rows.length; at++) {
    matrix.columns[next[rows[at]]] = columns[at];
    matrix.values[next[rows[at]]++] = values[at];
  }
  return matrix;
}

/** Gathers a matrix row by row, without knowing its number of entries. */
export class RowBuilder {
  private readonly starts: Uint32Array;
  private columns: Uint32Array;
  private values: Float64Array;
  private rows: number = 0;
  private count: number = 0;

  /** Room for so many entries a row is set aside at once, which costs nothing until they are written. */
  constructor(size: number, perRow: number = 1) {
    this.starts = new Uint32Array(size + 1);
    this.columns = new Uint32Array(size * perRow + 1);
    this.values = new Float64Array(size * perRow + 1);
  }

  add(column: number, value: number): void {
    if (this.count === this.columns.length) {
      const { columns, values } = this;
      (this.columns = new Uint32Array(2 * this.count)).set(columns);
      (this.values = new Float64Array(2 * this.count)).set(values);
    }
    this.columns[this.count] = column;
    this.values[this.count++] = value;
  }

  endRow(): void {
    this.starts[++this.rows] = this.count;
  }

  get matrix(): SparseMatrix {
    const { rows: size, starts, count } = this;
    return { size, starts, columns: this.columns.subarray(0, count), values: this.values.subarray(0, count) };
  }
}

/** `width` is the number of the matrix's columns. */
export function transposed({ size, starts, columns, values }: SparseMatrix, width: number): SparseMatrix {
  const rows = new Uint32Array(columns.length);
  for (let row = 0; row < size; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) rows[entry] = row;
  }
  return compressRows(width, columns, rows, values);
}

/** The square of a matrix's first rows and columns that has up to about so many entries. */
export function leadingBlock(matrix: SparseMatrix, entries: number): SparseMatrix {
  const { starts, columns, values } = matrix;
  const size = starts.findIndex((start) => start > entries);
  if (size < 0) return matrix;
  const rows = new RowBuilder(size, Math.ceil(starts[size] / size));
  for (let row = 0; row < size; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++)
      if (columns[entry] < size) rows.add(columns[entry], values[entry]);
    rows.endRow();
  }
  return rows.matrix;
}

export function multiplySparse(
  { size, starts, columns, values }: SparseMatrix,
  product: Float32Array | Float64Array,
  x: ArrayLike<number>,
): void {
  for (let row = 0; row < size; row++) {
    let sum = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) sum += values[entry] * x[columns[entry]];
    product[row] = sum;
  }
}

/** For a matrix whose rows and columns are points, and vectors that hold three components of each. */
export function multiplyPoints(
  { size, starts, columns, values }: SparseMatrix,
  product: Float32Array | Float64Array,
  x: ArrayLike<number>,
): void {
  for (let row = 0; row < size; row++) {
    let east = 0;
    let north = 0;
    let up = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const at = 3 * columns[entry];
      east += values[entry] * x[at];
      north += values[entry] * x[at + 1];
      up += values[entry] * x[at + 2];
    }
    product[3 * row] = east;
    product[3 * row + 1] = north;
    product[3 * row + 2] = up;
  }
}

export function diagonalOf({ size, starts, columns, values }: SparseMatrix): Float64Array {
  const diagonal = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++)
      if (columns[entry] === row) diagonal[row] += values[entry];
  }
  return diagonal;
}
