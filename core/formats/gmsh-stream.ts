import { quote } from '../model/wording.ts';
import { ByteScanner } from './byte-scanner.ts';

const RESAVE = 'Save the mesh from Gmsh again, in version 2.2 or 4.1.';

/** The values of a Gmsh file, whether it holds them as text or in binary. */
export class GmshStream {
  readonly text: ByteScanner;
  readonly version: 2 | 4;
  readonly binary: boolean;
  readonly #view: DataView;
  readonly #sizeBytes: number;
  readonly #littleEndian: boolean = true;

  constructor(bytes: Uint8Array) {
    const text = (this.text = new ByteScanner(bytes));
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    let first = this.nextSection();
    for (; first === 'Comments'; first = this.nextSection()) this.skipSection(first);
    if (first !== 'MeshFormat') text.fail('This is not a Gmsh mesh: it does not begin with $MeshFormat.', RESAVE);
    const version = text.number();
    if (version !== 4.1 && Math.floor(version) !== 2) text.fail(`Gmsh's format ${version} is not supported.`, RESAVE);
    this.version = version < 3 ? 2 : 4;
    this.binary = text.integer() === 1;
    this.#sizeBytes = text.integer();
    text.line();
    if (this.binary) this.#littleEndian = this.int() === 1;
    this.endSection('MeshFormat');
  }

  /** The next section's name, without its $. Text between sections is skipped, as Gmsh skips it. */
  nextSection(): string | undefined {
    while (!this.text.endsFile()) {
      const line = this.text.line();
      if (line.startsWith('$')) return line.slice(1);
    }
    return undefined;
  }

  endSection(name: string): void {
    if (this.text.endsFile()) this.text.cutOff();
    const start = this.text.at;
    const line = this.text.line();
    if (line === `$End${name}`) return;
    this.text.at = start;
    this.text.fail(
      `${quote(line)} stands where $End${name} belongs.`,
      `The file is cut off or its counts are wrong. ${RESAVE}`,
    );
  }

  skipSection(name: string): void {
    while (this.text.line() !== `$End${name}`) if (this.text.at >= this.text.bytes.length) this.text.cutOff();
  }

  int(): number {
    return this.binary ? this.#view.getInt32(this.#take(4), this.#littleEndian) : this.text.integer();
  }

  /** A tag or a count: in version 4 they are as wide as the header says. */
  size(): number {
    if (!this.binary || this.version === 2 || this.#sizeBytes === 4) return this.int();
    return Number(this.#view.getBigUint64(this.#take(8), this.#littleEndian));
  }

  count(): number {
    return this.text.count(this.size());
  }

  double(): number {
    const value = this.binary ? this.#view.getFloat64(this.#take(8), this.#littleEndian) : this.text.number();
    return Number.isFinite(value) ? value : this.text.fail(`A coordinate is ${value}.`, RESAVE);
  }

  /** A count that stands as text on a line of its own, even in a binary file. */
  countLine(): number {
    const count = this.text.count();
    this.text.line();
    return count;
  }

  #take(length: number): number {
    if (this.text.at + length > this.text.bytes.length) this.text.cutOff();
    return (this.text.at += length) - length;
  }
}
