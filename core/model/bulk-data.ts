function lightened(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return typeof value[0] === 'number' ? value : value.map(lightened);
  const entries = Object.entries(value).filter(([key]) => key !== 'data');
  return Object.fromEntries(entries.map(([key, item]) => [key, lightened(item)]));
}

/** A model as it is recorded or written: the names of its large files, without the `data` read from them. */
export function withoutData<T extends object>(model: T): T {
  return lightened(model) as T;
}
