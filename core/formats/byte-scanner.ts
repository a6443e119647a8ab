import { InputError } from '../model/input-error.ts';
import { quote } from '../model/wording.ts';
import { typedNumber } from './typed-number.ts';

const [NEWLINE, RETURN, SPACE, HASH, COMMA, ZERO] = [10, 13, 32, 35, 44, 48];
const decoder = new TextDecoder();

/** Reads words from files of millions of numbers, in which binary data may lie between the lines. */
export class ByteScanner {
  readonly bytes: Uint8Array;
  /** The offset of the next byte. */
  at: number;
  readonly #file: string | undefined;

  constructor(bytes: Uint8Array, file?: string) {
    this.bytes = bytes;
    this.#file = file;
    this.at = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
    if (bytes.subarray(0, 4).includes(0)) this.fail('This is not UTF-8 text.', 'Save it as plain text in UTF-8.');
  }

  /** Lines are counted only here, which keeps reading quick. */
  fail(message: string, remedy: string): never {
    const { bytes } = this;
    let line = 1;
    for (let at = 0; at < Math.min(this.at, bytes.length - 1); at++) {
      if (bytes[at] === NEWLINE || (bytes[at] === RETURN && bytes[at + 1] !== NEWLINE)) line++;
    }
    throw new InputError({ file: this.#file, line, message, remedy });
  }

  cutOff(): never {
    this.fail('The file ends too soon.', 'It may be cut off: restore the whole file.');
  }

  /** Skips blanks and any comment, and says whether the line holds no more. */
  endsLine(): boolean {
    const { bytes } = this;
    let comment = false;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === NEWLINE || byte === RETURN) break;
      comment ||= byte === HASH;
      if (!comment && byte > SPACE && byte !== COMMA) return false;
    }
    return true;
  }

  /** Moves to the next word, and says whether there is none. */
  endsFile(): boolean {
    while (this.endsLine() && this.at < this.bytes.length) this.at++;
    return this.at >= this.bytes.length;
  }

  /** The rest of the line, whose end is then passed. */
  line(): string {
    const { bytes, at: start } = this;
    while (this.at < bytes.length && bytes[this.at] !== NEWLINE && bytes[this.at] !== RETURN) this.at++;
    const text = decoder.decode(bytes.subarray(start, this.at));
    this.at += bytes[this.at] === RETURN && bytes[this.at + 1] === NEWLINE ? 2 : 1;
    return text.trim();
  }

  number(): number {
    if (this.endsFile()) this.cutOff();
    const { bytes, at: start } = this;
    let whole = 0;
    for (; bytes[this.at] > SPACE && bytes[this.at] !== COMMA; this.at++) {
      const digit = bytes[this.at] - ZERO;
      whole = digit >= 0 && digit <= 9 ? 10 * whole + digit : NaN;
    }
    if (Number.isSafeInteger(whole)) return whole;
    const word = decoder.decode(bytes.subarray(start, this.at));
    return typedNumber(word) ?? this.fail(`${quote(word)} is not a number.`, 'Correct it, or restore the file.');
  }

  integer(): number {
    const value = this.number();
    return Number.isSafeInteger(value)
      ? value
      : this.fail(`${value} is not a whole number.`, 'Correct it, or restore the file.');
  }

  /** A number of items that follow. Each takes at least a byte, which bounds what a damaged file can make us allocate. */
  count(value: number = this.integer()): number {
    if (value >= 0 && value <= this.bytes.length - this.at) return value;
    this.fail(
      `The file is too short for the ${value} items that it announces.`,
      'It may be cut off: restore the whole file.',
    );
  }
}
