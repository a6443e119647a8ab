import { typedNumber } from '../../../core/formats/typed-number.ts';

export type Typed = { state: 'number'; value: number } | { state: 'empty' | 'unfinished' | 'wrong' };

/** What a field's text amounts to. `unfinished` is on its way to being a number, like `-` or `1e`. */
export function readTyped(typed: string): Typed {
  if (!typed.trim()) return { state: 'empty' };
  const value = typedNumber(typed);
  if (value !== undefined) return { state: 'number', value: value + 0 };
  return { state: typedNumber(`${typed.trim()}0`) === undefined ? 'wrong' : 'unfinished' };
}

/** Every digit, so that reading the text gives the same number. */
export function exact(value: number): string {
  const size = Math.abs(value);
  return size >= 1e8 || (size > 0 && size < 1e-5) ? value.toExponential().replace('e+', 'e') : String(value);
}

export function rounded(value: number, digits: number = 3): number {
  return Number(value.toPrecision(digits)) + 0;
}

export function brief(value: number, digits: number = 3): string {
  return exact(rounded(value, digits)).replace(/^-/, '−');
}

/** The nearest multiple of a round step, free of binary dust. */
export function snap(value: number, step: number): number {
  return rounded(Math.round(value / step) * step, 14);
}

/** The least of 1, 2, 5, 10, ... that is no smaller. */
export function roundStep(least: number): number {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
}

/** About `count` round values between two limits. */
export function ticks(from: number, to: number, count: number): number[] {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const step = roundStep((high - low) / Math.max(count, 1));
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return length > 0 && length < 1000 ? Array.from({ length }, (_, index) => snap((first + index) * step, step)) : [];
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The value in the largest unit that it reaches. */
function inUnits(value: number, units: Record<string, number>, digits: number): string {
  const entries = Object.entries(units);
  const [unit, size] = entries.findLast(([, least]) => Math.abs(value) >= least) ?? entries[0];
  return `${brief(value / size, digits)} ${unit}`;
}

export function bytesText(bytes: number): string {
  return inUnits(bytes, { B: 1, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12 }, 3);
}

export function secondsText(seconds: number, digits: number): string {
  return inUnits(seconds, { ns: 1e-9, µs: 1e-6, ms: 1e-3, s: 1, min: 60, h: 3600, days: 86400 }, digits);
}

export function metresText(metres: number): string {
  return inUnits(metres, { mm: 1e-3, m: 1, km: 1e3 }, 4);
}

/** The ones and threes of each power of ten in a range, or the ones alone if it is wide. */
export function logTicks(from: number, to: number): number[] {
  const first = Math.floor(Math.log10(from));
  const decades = Array.from({ length: Math.ceil(Math.log10(to)) - first + 1 }, (_, step) => 10 ** (first + step));
  const values = decades.flatMap((decade) => (to / from > 1000 ? [decade] : [decade, 3 * decade]));
  return values.filter((value) => value >= from && value <= to);
}
