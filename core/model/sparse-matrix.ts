/** A square matrix by compressed rows: row r has the entries `starts[r]` up to `starts[r + 1]`. Repeats add up. */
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

export function diagonalOf({ size, starts, columns, values }: SparseMatrix): Float64Array {
  const diagonal = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++)
      if (columns[entry] === row) diagonal[row] += values[entry];
  }
  return diagonal;
}
