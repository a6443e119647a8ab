import { InputError } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import { firstUneven, readNumberTable } from './number-table.ts';

export interface PulseSamples {
  readonly values: number[];
  /** Present if the file has a column of times. */
  readonly times?: { readonly first: number; readonly interval: number };
}

const TIME = /^t(?:ime)?(?:_s|\s*[([]s[)\]])?$/i;

/** Reads one value a line, or a time and a value. */
export function readPulseSamples(text: string): PulseSamples {
  const layout = 'a value, or a time and a value,';
  const { columns, lines, heading } = readNumberTable(text, [1, 2], LIMITS.pulseSamples, layout);
  if (columns.length === 1) {
    if (heading.length > 2 || !TIME.test(heading[0] ?? '')) return { values: columns[0] };
    throw new InputError({ line: lines[0], message: 'The file has times and no values.', remedy: 'Add the values.' });
  }
  const [times, values] = heading.length === 2 && TIME.test(heading[1]) ? columns.toReversed() : columns;
  const uneven = firstUneven(times);
  if (uneven >= 0) {
    throw new InputError({
      line: lines[uneven],
      message: `The time ${times[uneven]} s breaks the even rise of the times.`,
      remedy: 'Sample the pulse at one interval, and write numbers with a decimal point.',
    });
  }
  return { values, times: { first: times[0], interval: (times[times.length - 1] - times[0]) / (times.length - 1) } };
}
