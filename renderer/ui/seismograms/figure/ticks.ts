import { figures } from '../format.ts';
import { contains, span, type Range } from '../range.ts';
import type { Axis } from './figure.ts';

export interface Tick {
  readonly value: number;
  /** Empty for a minor tick. */
  readonly label: string;
}

/** Round values along an axis, of which about `most` at the most are labelled. */
export function ticksOf({ range, log, nameOf }: Axis, most: number): Tick[] {
  if (log && range[1] / range[0] >= 8) return logTicks(range, most);
  const step = Math.max(roundStep(span(range) / Math.max(most, 1)), nameOf ? 1 : 0);
  if (!(step > 0 && Number.isFinite(step))) return [];
  const first = Math.ceil(range[0] / step - 1e-9);
  const count = Math.floor(range[1] / step + 1e-9) - first + 1;
  return Array.from({ length: Math.max(count, 0) }, (_, index) => {
    const value = (first + index) * step;
    return { value, label: nameOf ? nameOf(value) : stepLabel(value, step) };
  });
}

/** The least of 1, 2 and 5 times a power of ten that is no smaller than `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least * (1 - 1e-9)) ?? 10);
}

/** Gives just the digits that tell one tick from the next, and the same notation along the whole axis. */
function stepLabel(value: number, step: number): string {
  if (value === 0) return '0';
  const place = Math.floor(Math.log10(step) + 1e-9);
  const digits = Math.floor(Math.log10(Math.abs(value)) + 1e-9) - place + 1;
  const plain = place >= -3 || (digits > 3 && place >= -8);
  return plain && place < 5 ? value.toFixed(Math.max(-place, 0)).replace('-', '−') : exponential(value, digits);
}

function exponential(value: number, digits: number): string {
  return value
    .toExponential(digits - 1)
    .replace('e+', 'e')
    .replaceAll('-', '−');
}

function logTicks(range: Range, most: number): Tick[] {
  const decades = Math.log10(range[1] / range[0]);
  const every = Math.ceil(decades / Math.max(most, 1));
  const named = 3 * decades <= most ? [1, 2, 5] : [1];
  const multiples = decades <= 4.5 && decades <= most / 1.5 ? [1, 2, 3, 4, 5, 6, 7, 8, 9] : [1];
  const ticks: Tick[] = [];
  for (let power = Math.floor(Math.log10(range[0])); power <= Math.log10(range[1]) + 1e-9; power++) {
    for (const multiple of multiples) {
      const value = Number(`${multiple}e${power}`);
      const labelled = named.includes(multiple) && power % every === 0;
      if (contains([range[0] * (1 - 1e-9), range[1] * (1 + 1e-9)], value)) {
        ticks.push({ value, label: labelled ? figures(value) : '' });
      }
    }
  }
  return ticks;
}
