import { InputError } from '../model/input-error.ts';
import { quote } from '../model/wording.ts';
import { typedNumber } from './typed-number.ts';

/** A line of a text file that holds something, split into its words. */
export interface WordLine {
  readonly line: number;
  readonly words: readonly string[];
}

/** Words are parted by semicolons, by commas or by spaces: by one kind in a line, so that 2,5 is not taken for two. */
function wordsOf(text: string): string[] {
  const commasPart = text.includes(',') && !/[\d.]\s+[-+\d.]/.test(text);
  const words = text.split(text.includes(';') ? ';' : commasPart ? ',' : /\s+/).map((word) => word.trim());
  while (words.at(-1) === '') words.pop();
  return words.map((word) => word.replace(/^"(.*)"$/, '$1'));
}

/** A spreadsheet's #N/A or #REF! stands for a value, and skipping it would shift those that follow. */
export const COMMENT = /#(?!N\/A|[A-Z/0]+[!?])|[%!]/;

/** The lines of a file, less blank ones and comments, which begin with #, % or !. */
export function* wordLines(text: string): Generator<WordLine> {
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const words = wordsOf(content.split(COMMENT, 1)[0].trim());
    if (words.length > 0) yield { line, words };
  }
}

export function numbersOf({ line, words }: WordLine): number[] {
  return words.map((word) => {
    const value = typedNumber(word);
    if (value !== undefined) return value;
    const remedy = /\d,\d/.test(word)
      ? 'Write numbers with a decimal point and no commas.'
      : 'Give a number for every value, and save the file as plain UTF-8 text.';
    throw new InputError({ line, message: `${quote(word)} is not a number.`, remedy });
  });
}

/** A row whose first value is missing or mistyped is no heading: skipping it would shift those that follow. */
export function isHeading({ words: [first, ...rest] }: WordLine): boolean {
  if (/^[-+−]?(?:\.?\p{Nd}|nan$|inf$|n\/a$|#)/iu.test(first)) return false;
  return !(/^$|\p{Nd}/u.test(first) && rest.length > 0 && rest.every((word) => typedNumber(word) !== undefined));
}

/** Columns of numbers, the line that each row came from, and the words of the last heading above them. */
export interface NumberTable {
  readonly columns: readonly number[][];
  readonly lines: readonly number[];
  readonly heading: readonly string[];
}

/** Reads rows of equal length, below any lines of headings. `layout` says what the rows should hold. */
export function readNumberTable(
  text: string,
  widths: readonly number[],
  mostRows: number,
  layout: string,
): NumberTable {
  const remedy = `Give ${layout} on each line, with decimal points, and check that the file is not cut off.`;
  const lines: number[] = [];
  let columns: number[][] = [];
  let heading: readonly string[] = [];
  for (const row of wordLines(text)) {
    const { line, words } = row;
    if (lines.length === 0 && isHeading(row)) {
      heading = words;
      continue;
    }
    const numbers = numbersOf(row);
    if (lines.length === 0 && widths.includes(numbers.length)) columns = numbers.map(() => []);
    if (numbers.length !== columns.length) {
      const message = `The line has ${numbers.length} values where ${columns.length || widths.join(' or ')} are expected.`;
      throw new InputError({ line, message, remedy });
    }
    if (lines.push(line) > mostRows) {
      const message = `The file passes the limit of ${mostRows.toLocaleString('en-US')} rows.`;
      throw new InputError({ line, message, remedy: 'Crop or thin it.' });
    }
    numbers.forEach((value, column) => columns[column].push(value));
  }
  if (lines.length < 2) {
    throw new InputError({
      message: 'The file has fewer than two rows of numbers.',
      remedy: `Give ${layout} on each line, in plain UTF-8 text.`,
    });
  }
  return { columns, lines, heading };
}

/** The first of some rising values that is off an even spacing by more than their rounding in print would explain. */
export function firstUneven(values: readonly number[]): number {
  const spacing = (values[values.length - 1] - values[0]) / (values.length - 1);
  const jump = values.findIndex(
    (value, i) => i > 0 && !(Math.abs((value - values[i - 1]) / (values[1] - values[0]) - 1) < 0.25),
  );
  if (jump >= 0 || !(spacing > 0)) return Math.max(jump, 1);
  return values.findIndex((value, i) => Math.abs(value - values[0] - i * spacing) > 0.05 * spacing);
}
