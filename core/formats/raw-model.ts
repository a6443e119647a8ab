// A model's data as it was written, of which nothing can be assumed until it has been validated.

export type Fields = Readonly<Record<string, unknown>>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value && !Array.isArray(value) ? (value as Fields) : {};
}

export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function namesFile(item: unknown): item is Fields & { readonly file: string } {
  return typeof fieldsOf(item).file === 'string';
}
