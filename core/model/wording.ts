import type { Vec3 } from './vector.ts';

/** A number for a message: four significant digits, with thousands separated. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e10 || (size < 1e-4 && size > 0)) return value.toExponential(2);
  return size >= 1000 ? Math.round(value).toLocaleString('en-US') : String(Number(value.toPrecision(4)));
}

/** A user's text in quotes, shortened so that a message stays one line. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** "a, b or c" */
export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

export function describePosition([x, y, z]: Vec3): string {
  return `x = ${figure(x)}, y = ${figure(y)}, z = ${figure(z)}`;
}

/** "1 station", "2 stations" */
export function countOf(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first of a long list, and how many more there are. */
export function someOf(words: readonly string[], most: number): string {
  return listOf(words.length > most ? [...words.slice(0, most), `${figure(words.length - most)} more`] : words, 'and');
}

export function percent(fraction: number, digits: number = 2): string {
  return `${Number((100 * fraction).toPrecision(digits))} %`;
}
