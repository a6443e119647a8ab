type Values = Float32Array | Float64Array | Int32Array | Uint8Array;

/** A file in VTK's XML format, whose arrays follow the text as raw little-endian bytes. */
export class VtkFile {
  readonly #arrays: Values[] = [];
  #offset = 0;

  /** The element that stands for an array. */
  array(name: string, values: Values, components: number = 1): string {
    const type = values.constructor.name.replace('Array', '').replace('Uint', 'UInt');
    const size = `NumberOfComponents="${components}" NumberOfTuples="${values.length / components}"`;
    const element = `<DataArray type="${type}" Name="${name}" ${size} format="appended" offset="${this.#offset}"/>`;
    this.#arrays.push(values);
    this.#offset += 8 + values.byteLength;
    return element;
  }

  bytes(type: string, attributes: string, body: readonly string[]): Uint8Array {
    const [head, tail] = [
      `<?xml version="1.0"?>\n<VTKFile type="${type}" version="1.0" byte_order="LittleEndian" header_type="UInt64">\n<${type} ${attributes}>\n${body.join('\n')}\n</${type}>\n<AppendedData encoding="raw">_`,
      '\n</AppendedData>\n</VTKFile>\n',
    ].map((text) => new TextEncoder().encode(text));
    const bytes = new Uint8Array(head.length + this.#offset + tail.length);
    bytes.set(head);
    let at = head.length;
    for (const { buffer, byteOffset, byteLength } of this.#arrays) {
      new DataView(bytes.buffer).setBigUint64(at, BigInt(byteLength), true);
      bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at + 8);
      at += 8 + byteLength;
    }
    bytes.set(tail, at);
    return bytes;
  }
}
