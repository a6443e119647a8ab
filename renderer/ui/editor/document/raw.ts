import type { FieldPath } from '../../../../core/model/input-error.ts';

// The form shows whatever the text holds, valid or not, so nothing about the data's shape can be assumed.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(data: unknown, path: FieldPath): unknown {
  return path.reduce<unknown>(
    (value, key) => (typeof value === 'object' && value ? (value as Record<string, unknown>)[key] : undefined),
    data,
  );
}

export function numberAt(data: unknown, path: FieldPath): number | undefined {
  const value = valueAt(data, path);
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

export function textAt(data: unknown, path: FieldPath): string {
  const value = valueAt(data, path) ?? '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function listAt(data: unknown, path: FieldPath): readonly unknown[] {
  const value = valueAt(data, path);
  return Array.isArray(value) ? value : [];
}

export function startsWith(path: FieldPath, prefix: FieldPath): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => key === path[index]);
}

/** The value of every `file` key in the data. */
export function namedFiles(data: unknown): string[] {
  if (typeof data !== 'object' || !data) return [];
  return Object.entries(data).flatMap(([key, value]) =>
    key === 'file' && typeof value === 'string' ? [value] : namedFiles(value),
  );
}
