import { XMLBuilder, XMLParser, XMLValidator } from 'fast-xml-parser';
import { refuseAt } from '../../model/input-error.ts';
import { quote } from '../../model/wording.ts';
import { typedNumber } from '../typed-number.ts';

const builder = new XMLBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  format: true,
  suppressBooleanAttributes: false,
  tagValueProcessor: (_, value) => allowed(value),
  attributeValueProcessor: (_, value) => allowed(value),
});

/** XML has no way to write control characters. */
function allowed(value: unknown): string {
  return String(value).replace(/\p{Cc}|\p{Cs}|[\uFFFE\uFFFF]/gu, ' ');
}

/** Keys that begin with @ are attributes, and a list repeats its key. */
export function xmlText(tree: object): string {
  return builder.build({ '?xml': { '@version': '1.0', '@encoding': 'UTF-8' }, ...tree });
}

// Nothing is taken for a number, since location 00 is not location 0.
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  removeNSPrefix: true,
  parseTagValue: false,
  // Without this, XML's own references such as &#233; are left as they stand.
  htmlEntities: true,
});

/** An element of a parsed document. Paths are names with slashes between them, and @ marks an attribute. */
export class XmlElement {
  readonly #node: unknown;

  constructor(node: unknown) {
    this.#node = node;
  }

  all(path: string): XmlElement[] {
    const childrenOf = (node: unknown, name: string): unknown =>
      typeof node === 'object' && node && Object.hasOwn(node, name) ? Reflect.get(node, name) : [];
    return path
      .split('/')
      .reduce<unknown[]>((nodes, name) => nodes.flatMap((node) => childrenOf(node, name)), [this.#node])
      .map((node) => new XmlElement(node));
  }

  first(path: string): XmlElement | undefined {
    return this.all(path).at(0);
  }

  text(path?: string): string | undefined {
    if (path) return this.first(path)?.text();
    return typeof this.#node === 'string' ? this.#node : this.text('#text');
  }

  number(path?: string): number | undefined {
    const text = this.text(path);
    if (!text) return undefined;
    return (
      typedNumber(text) ?? refuseAt(undefined, `${path ?? 'A value'}, ${quote(text)}, is not a number.`, 'Correct it.')
    );
  }
}

export function readXml(text: string): XmlElement {
  const remedy = 'Check that the file is not cut off, or download it again.';
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true)
    refuseAt(verdict.err.line, `This is not well-formed XML: ${verdict.err.msg.slice(0, 120)}`, remedy);
  try {
    return new XmlElement(parser.parse(text));
  } catch (error) {
    return refuseAt(undefined, `The XML cannot be read: ${(error as Error).message.slice(0, 120)}`, remedy);
  }
}
