import { figures } from './format.ts';
import { contains, span, type Range } from './range.ts';
import type { Axis, Tick } from './figure.ts';

/** Round values along an axis, of which about `most` at the most are labelled. */
export function ticksOf({ range, log, ticks }: Axis, most: number): Tick[] {
  if (ticks) return ticks(range, most);
  return log && range[1] / range[0] >= 8 ? logTicks(range, most) : linearTicks(range, most);
}

export function linearTicks(range: Range, most: number, leastStep: number = 0): Tick[] {
  const step = Math.max(roundStep(span(range) / Math.max(most, 1)), leastStep);
  if (!(step > 0 && Number.isFinite(step))) return [];
  const first = Math.ceil(range[0] / step - 1e-9);
  const count = Math.floor(range[1] / step + 1e-9) - first + 1;
  return Array.from({ length: Math.max(count, 0) }, (_, index) => tickAt((first + index) * step, step));
}

/** For a range about zero. However low the panel, a tick on either side gives the scale. */
export function amplitudeTicks(range: Range, most: number): Tick[] {
  const reach = 0.8 * range[1];
  const round = linearTicks(range, most);
  if (round.some(({ value }) => value > 0 && value <= reach)) return round;
  const power = 10 ** Math.floor(Math.log10(reach));
  return [-1, 0, 1].map((side) => tickAt(side * Math.floor(reach / power) * power, power));
}

/** The least of 1, 2 and 5 times a power of ten that is no smaller than `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least * (1 - 1e-9)) ?? 10);
}

/** The label has just the digits that tell one tick from the next. */
function tickAt(value: number, step: number): Tick {
  if (value === 0) return { value, label: '0' };
  const place = Math.floor(Math.log10(step) + 1e-9);
  const digits = Math.floor(Math.log10(Math.abs(value)) + 1e-9) - place + 1;
  const plain = place < 5 && (place >= -3 || Math.abs(value) >= 0.01);
  const text = plain ? value.toFixed(Math.max(-place, 0)) : value.toExponential(digits - 1).replace('e+', 'e');
  return { value, label: text.replaceAll('-', '−') };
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
