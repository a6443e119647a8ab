import { XMLBuilder } from 'fast-xml-parser';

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
