import { clamp } from './box.ts';

/** A unit to write values in: the number to write is the SI value over `size`. */
export interface DisplayUnit {
  readonly size: number;
  readonly name: string;
}

const PREFIXES: Record<number, string | undefined> = { 0: '', '-3': 'm', '-6': 'µ', '-9': 'n', '-12': 'p' };

function superscript(exponent: number): string {
  return String(exponent).replace(/./g, (digit) => (digit === '-' ? '⁻' : '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]));
}

/** The multiple of `unit` in which `value` is a short number of at least 1. */
export function displayUnit(value: number, unit: string): DisplayUnit {
  if (value === 0 || unit === '%' || (value >= 1 && value < 1e5)) return { size: 1, name: unit };
  const exponent = 3 * Math.floor(Math.log10(value) / 3);
  const prefix = unit.startsWith('m/') ? PREFIXES[exponent] : undefined;
  const name = prefix === undefined ? `× 10${superscript(exponent)} ${unit.replace(/^1\/s$/, 's⁻¹')}` : prefix + unit;
  return { size: 10 ** exponent, name };
}

export function lengthUnit(span: number): DisplayUnit {
  return span >= 3000 ? { size: 1000, name: 'km' } : { size: 1, name: 'm' };
}

/** Drops the noise of binary fractions, and writes a true minus sign. */
export function formatNumber(value: number, digits: number = 10): string {
  return String(Number(value.toPrecision(digits))).replace('-', '−');
}

export function formatQuantity(value: number, unit: string): string {
  const { size, name } = displayUnit(value, unit);
  return `${formatNumber(value / size, 3)} ${name}`;
}

/** With just enough decimals to tell apart two values that are `step` apart. */
function formatToStep(value: number, step: number): string {
  const decimals = clamp(Math.ceil(-Math.log10(step) - 1e-9), 0, 12);
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace('-', '−');
}

export function formatTime(seconds: number, interval: number): string {
  return `${formatToStep(seconds, interval / 2)} s`;
}

/** A coordinate along an axis that is `span` metres long. */
export function formatCoordinate(metres: number, span: number): string {
  const { size, name } = lengthUnit(span);
  return `${formatToStep(metres / size, span / size / 200)} ${name}`;
}

/** The largest of 1, 2, 5, 10, 20... that is no more than `value`. */
export function roundDown(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([5, 2].find((leading) => leading * decade <= value) ?? 1);
}
