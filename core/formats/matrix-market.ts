import { LIMITS } from '../model/limits.ts';
import { compressRows, type SparseMatrix } from '../model/sparse-matrix.ts';
import { quote } from '../model/wording.ts';
import { ByteScanner } from './byte-scanner.ts';

const BANNER = /^\s*%%?MatrixMarket\s+matrix\s+(\S+)\s+(\S+)\s+(\S+)\s*$/i;
const FIELDS = ['real', 'double', 'integer', 'pattern'];
/** What an entry's mirror image is, as a multiple of it. */
const MIRRORS: Readonly<Record<string, number | undefined>> = { general: 0, symmetric: 1, 'skew-symmetric': -1 };
const PERCENT = 37;

/** A square matrix in Matrix Market's coordinate format, and whether the file says that it is symmetric. */
export function readMatrixMarket(bytes: Uint8Array, file?: string): { matrix: SparseMatrix; symmetric: boolean } {
  const scanner: ByteScanner = new ByteScanner(bytes, file);
  scanner.endsFile();
  const start = scanner.at;
  const [, layout, field, symmetry] = BANNER.exec(scanner.line().toLowerCase()) ?? [];
  const mirror = Object.hasOwn(MIRRORS, symmetry) ? MIRRORS[symmetry] : undefined;
  if (layout !== 'coordinate' || !FIELDS.includes(field) || mirror === undefined) {
    scanner.at = start;
    scanner.fail(
      layout
        ? `A matrix that is ${quote(`${layout} ${field} ${symmetry}`)} is not read.`
        : 'This is not a Matrix Market file.',
      'It must begin with "%%MatrixMarket matrix coordinate real general", or with symmetric for general.',
    );
  }
  const endsFile = (): boolean => {
    while (!scanner.endsFile() && bytes[scanner.at] === PERCENT) scanner.line();
    return scanner.endsFile();
  };
  function numberInLine(): number {
    if (scanner.endsLine()) scanner.fail('The line has too few numbers.', 'Check that the file is whole.');
    return scanner.number();
  }
  function endLine(): void {
    if (!scanner.endsLine() && bytes[scanner.at] !== PERCENT)
      scanner.fail('The line has too many numbers.', 'Write decimal points, and no commas within a number.');
  }
  function wholeUpTo(most: number, what: string): number {
    const value = numberInLine();
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    scanner.fail(`${what} is ${value}.`, `It must be a whole number from 1 to ${most.toLocaleString('en-US')}.`);
  }

  if (endsFile()) scanner.cutOff();
  const size = wholeUpTo(LIMITS.matrixEntries, 'The number of rows');
  if (numberInLine() !== size) scanner.fail('The matrix is not square.', 'Give the matrix of a linear system.');
  const count = wholeUpTo(LIMITS.matrixEntries, 'The number of entries');
  endLine();
  // An entry takes four bytes at least.
  if (4 * count > bytes.length) scanner.cutOff();
  const room = mirror ? 2 * count : count;
  const [rows, columns, values] = [new Uint32Array(room), new Uint32Array(room), new Float64Array(room)];
  let filled = 0;
  function add(row: number, column: number, value: number): void {
    rows[filled] = row - 1;
    columns[filled] = column - 1;
    values[filled++] = value;
  }
  let side = 0;
  for (let entry = 0; entry < count; entry++) {
    if (endsFile()) scanner.cutOff();
    const row = wholeUpTo(size, 'The row');
    const column = wholeUpTo(size, 'The column');
    const value = field === 'pattern' ? 1 : numberInLine();
    side ||= Math.sign(row - column);
    if (mirror && side * (row - column) < 0)
      scanner.fail(
        'The file has entries on both sides of the diagonal.',
        `List one side, or write general for ${symmetry}.`,
      );
    endLine();
    add(row, column, value);
    if (mirror && row !== column) add(column, row, mirror * value);
  }
  if (!endsFile())
    scanner.fail(`There are more than the ${count} entries that the file announces.`, 'Correct their number.');
  return { matrix: compressRows(size, rows.subarray(0, filled), columns, values), symmetric: mirror === 1 };
}
