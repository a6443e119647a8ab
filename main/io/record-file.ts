// A file of records, each after its length and a CRC-32 that runs on from the last, so that none can be changed, moved
// or left out unseen.
import type { FileHandle } from 'node:fs/promises';
import { crc32 } from 'node:zlib';

const HEAD_BYTES = 8;

export class RecordFile {
  readonly handle: FileHandle;
  /** Where the next record is read or written. */
  position: number = 0;
  #crc: number = 0;

  constructor(handle: FileHandle) {
    this.handle = handle;
  }

  /** Gives the place of the record's content in the file. */
  async write(...parts: readonly ArrayBufferView[]): Promise<number> {
    const content = parts.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength));
    const length = content.reduce((sum, part) => sum + part.length, 0);
    const crc = content.reduce((sum, part) => (part.length > 0 ? crc32(part, sum) : sum), this.#crc);
    let at = this.position;
    for (const part of [Buffer.from(Uint32Array.of(length, crc).buffer), ...content]) {
      // A disk that fills takes part of a write, and refuses only the next.
      for (let done = 0; done < part.length;)
        done += (await this.handle.write(part, done, undefined, at + done)).bytesWritten;
      at += part.length;
    }
    [this.position, this.#crc] = [at, crc];
    return at - length;
  }

  /** Nothing if the record is missing or damaged. */
  async read(): Promise<Uint8Array | undefined> {
    const head = new Uint32Array(HEAD_BYTES / 4);
    await this.handle.read(head, 0, HEAD_BYTES, this.position);
    const [length, crc] = head;
    const end = this.position + HEAD_BYTES + length;
    if (length === 0 || length >= 2 ** 31 || end > (await this.handle.stat()).size) return undefined;
    const content = new Uint8Array(length);
    await this.handle.read(content, 0, length, end - length);
    if (crc32(content, this.#crc) !== crc) return undefined;
    [this.position, this.#crc] = [end, crc];
    return content;
  }
}
