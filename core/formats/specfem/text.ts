import { InputError, type Place, type Problem } from '../../model/input-error.ts';
import { quote } from '../../model/wording.ts';
import { typedNumber } from '../typed-number.ts';

/** Gives the bytes of a file by its path from the deck's folder, or nothing if there is no such file. */
export type ReadFile = (relativePath: string) => Uint8Array | undefined;

export interface TextFile {
  readonly file: string;
  readonly text: string;
}

/** A line, or one value on it. `field` names the value. */
export interface Line extends Place {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

export function problemAt({ file, line, field }: Place, message: string, remedy: string): Problem {
  return { file, line, field, message, remedy };
}

export function refuse(place: Place, message: string, remedy: string): never {
  throw new InputError(problemAt(place, message, remedy));
}

export function decode(file: string, bytes: Uint8Array): TextFile {
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0')) refuse({ file }, 'This is not UTF-8 text.', 'Save it as plain text in UTF-8.');
  return { file, text };
}

/** `namedAt` is the line that asks for the file, if there is one. */
export function requireFile(read: ReadFile, file: string, namedAt: Place = { file }): Uint8Array {
  return read(file) ?? refuse(namedAt, `The deck has no ${file}.`, 'Add that file, or correct its name.');
}

/** Those of the named files that there are. */
export function gatherFiles(read: ReadFile, names: readonly string[]): Map<string, Uint8Array> {
  return new Map(
    names.flatMap((name) => {
      const bytes = read(name);
      return bytes ? [[name, bytes]] : [];
    }),
  );
}

export function openText(read: ReadFile, file: string, namedAt?: Place): TextFile {
  return decode(file, requireFile(read, file, namedAt));
}

/** The lines that hold something, trimmed and without what follows a comment mark. */
export function* linesOf({ file, text }: TextFile, comment: RegExp = /#/): Generator<Line> {
  let line = 0;
  for (const whole of text.split(/\r\n?|\n/)) {
    line++;
    const mark = whole.search(comment);
    const content = (mark < 0 ? whole : whole.slice(0, mark)).trim();
    if (content) yield { file, line, text: content };
  }
}

export function refuseCutOff(file: string, last: Line | undefined, missing: string): never {
  refuse({ file, line: last?.line }, `The file ends before ${missing}.`, 'It may be cut off: restore the whole file.');
}

/** A row's values by name. As in Fortran, commas may separate them, quotes may wrap them, and the rest is skipped. */
export function columnsOf<Name extends string>(row: Line, names: readonly Name[]): Record<Name, Line> {
  const spaced = row.text.split(/\s*,\s+|\s+,?|,$/).filter(Boolean);
  const words = spaced.length >= names.length ? spaced : row.text.split(/\s*,\s*|\s+/).filter(Boolean);
  if (words.length < names.length || (words !== spaced && words.length > names.length)) {
    refuse(
      row,
      `This line has ${words.length} value${words.length === 1 ? '' : 's'} where ${names.length} are expected.`,
      `Give ${names.join(', ')}, separated by spaces; if the file is cut off, restore it.`,
    );
  }
  const columns = names.map((name, index) => [name, { ...row, field: [name], text: unquote(words[index]) }]);
  return Object.fromEntries(columns) as Record<Name, Line>;
}

export function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, '$2');
}

/** The value at the start of the text. A remark may follow it, but not a second number, as in `1 000`. */
function firstWord(text: string): string {
  const [word, next] = text.split(/,?\s+|,?!|,$/, 2);
  return next && !text.includes('!') && typedNumber(next) !== undefined ? text : word;
}

/** Fortran drops the letter from an exponent of three digits: 1.0-100. */
export function numberOf(value: Line): number {
  const number = typedNumber(firstWord(value.text).replace(/(\d)([+-]\d{3})$/, '$1e$2'));
  if (number !== undefined) return number;
  return refuse(value, `${quote(value.text)} is not a number.`, 'Write one number, such as 1500, 0.25 or 1.d-3.');
}

export function positiveOf(value: Line): number {
  const number = numberOf(value);
  return number > 0 ? number : refuse(value, `${number} is not positive.`, 'Give a value above zero.');
}

export function integerOf(value: Line, least: number = -Infinity): number {
  const number = numberOf(value);
  if (!Number.isSafeInteger(number)) refuse(value, `${number} is not a whole number.`, 'Give a whole number.');
  return number >= least ? number : refuse(value, `${number} is too small.`, `Give ${least} or more.`);
}

export function parseFlag(text: string): boolean | undefined {
  const match = /^\.?(?:(t|true)|f|false)\.?$/i.exec(firstWord(text));
  return match ? Boolean(match[1]) : undefined;
}

export function flagOf(value: Line): boolean {
  return parseFlag(value.text) ?? refuse(value, `${quote(value.text)} is not a switch.`, 'Write .true. or .false.');
}
