import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { InputError } from '../model/input-error.ts';
import { quote } from '../model/wording.ts';
import { typedNumber } from './typed-number.ts';

/** A row that is not blank, without its trailing empty cells. */
export interface CellRow {
  readonly line: number;
  readonly cells: readonly string[];
}

export type DecimalMark = 'point' | 'comma';

const DELIMITERS = ['\t', ';', ',', '|', ' '];
const SAMPLE_CHARACTERS = 20_000;
const GROUPED = {
  point: /^[+−-]?[1-9]\d{0,2}(?:[,'’\s]\d{3})+(?:\.\d*)?$/,
  comma: /^[+−-]?[1-9]\d{0,2}(?:[.'’\s]\d{3})+(?:,\d*)?$/,
};

/** A number as a spreadsheet shows it, thousands marks and all. */
export function cellNumber(cell: string, mark: DecimalMark): number | undefined {
  const [decimal, thousands] = mark === 'point' ? ['.', /[,'’\s]/g] : [',', /[.'’\s]/g];
  const plain = GROUPED[mark].test(cell) ? cell.replace(thousands, '') : cell;
  return mark === 'comma' && plain.includes('.') ? undefined : typedNumber(plain.replace(decimal, '.'));
}

export function isNumeric(cell: string): boolean {
  return (cellNumber(cell, 'point') ?? cellNumber(cell, 'comma')) !== undefined;
}

export function countNumbers({ cells }: CellRow): number {
  return cells.filter(isNumeric).length;
}

function split(text: string, delimiter: string, sample: boolean): CellRow[] {
  const rows: CellRow[] = [];
  // Between spaces, a unit in brackets stays with its heading.
  parse(delimiter === ' ' ? text.replace(/[ \t]+/g, ' ').replace(/^ | (?=[[(])/gm, '') : text, {
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: sample,
    on_record: (record: string[], { lines }) => {
      const cells = record.map((cell) => cell.trim().replace(/^=?"(.*)"$/, '$1'));
      const used = cells.slice(0, cells.findLastIndex(Boolean) + 1);
      if (used.length) rows.push({ line: lines, cells: used });
      return null;
    },
  });
  return rows;
}

/** Splits at the delimiter that gives rows with two numbers in them. */
export function readCells(typed: string): { rows: CellRow[]; delimiter: string } {
  const text = typed.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const scores = DELIMITERS.map((mark) => split(sample, mark, true).filter((row) => countNumbers(row) >= 2).length);
  // The earlier ones are the surer signs, and keep their place though some rows are at fault.
  const delimiter =
    DELIMITERS[scores.findIndex((score) => score > Math.max(...scores) / 2)] ??
    DELIMITERS.find((mark) => sample.includes(mark)) ??
    ',';
  try {
    return { rows: split(text, delimiter, false), delimiter };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const line = text.split('\n').findIndex((row) => row.split('"').length % 2 === 0) + 1 || Number(error.lines);
    throw new InputError({ line, message: 'A quotation mark is not closed.', remedy: 'Close it, or remove it.' });
  }
}

/** The mark that the numbers agree on. 1,500 alone could be either, and is not guessed at unless all are under 1000. */
export function decimalMarkOf(rows: readonly CellRow[], delimiter: string, areSmall: boolean = false): DecimalMark {
  const witnesses: Partial<Record<DecimalMark | 'either', { line: number; cell: string }>> = {};
  for (const { line, cells } of rows) {
    for (const cell of cells.filter((text) => /[.,]/.test(text))) {
      const [point, comma] = [cellNumber(cell, 'point'), cellNumber(cell, 'comma')];
      if (point !== comma)
        witnesses[comma === undefined ? 'point' : point === undefined ? 'comma' : 'either'] ??= { line, cell };
    }
  }
  const { point, comma, either } = witnesses;
  if (point && comma) {
    throw new InputError({
      line: comma.line,
      message: `${quote(comma.cell)} has a decimal comma, but ${quote(point.cell)} on line ${point.line} has a point.`,
      remedy: 'Write all the numbers one way.',
    });
  }
  if (comma) return 'comma';
  if (areSmall && either && !point) return either.cell.includes(',') ? 'comma' : 'point';
  // Only a spreadsheet that writes decimal commas puts points between thousands, and it uses tabs or semicolons.
  if (point || !either || (either.cell.includes('.') && !'\t;'.includes(delimiter))) return 'point';
  const [small, large] = [either.cell.replace(',', '.'), either.cell.replace(/[.,]/, '')];
  throw new InputError({
    line: either.line,
    message: `${quote(either.cell)} could be ${Number(small) || small} or ${large}.`,
    remedy: 'Choose the decimal mark. In a file, give it a fourth decimal or remove the mark.',
  });
}
