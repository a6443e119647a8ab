import { InputError } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import { firstUneven, readNumberTable } from './number-table.ts';

export interface PulseSamples {
  readonly values: number[];
  /** Present if the file has a column of times. */
  readonly times?: { readonly first: number; readonly interval: number };
}

/** Reads one value a line, or a time and a value. */
export function readPulseSamples(text: string): PulseSamples {
  const { columns, lines } = readNumberTable(text, [1, 2], LIMITS.pulseSamples, 'a value, or a time and a value,');
  if (columns.length === 1) return { values: columns[0] };
  const [times, values] = columns;
  const uneven = firstUneven(times);
  if (uneven >= 0) {
    throw new InputError({
      line: lines[uneven],
      message: `The time ${times[uneven]} s breaks the even rise of the first column.`,
      remedy: 'Sample the pulse at one interval, and write numbers with a decimal point.',
    });
  }
  return { values, times: { first: times[0], interval: (times[times.length - 1] - times[0]) / (times.length - 1) } };
}
