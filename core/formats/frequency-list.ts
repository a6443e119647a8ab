import { InputError } from '../model/input-error.ts';
import { MOST_FREQUENCIES } from '../model/schema/responses.ts';
import { quote } from '../model/wording.ts';
import { typedNumber } from './typed-number.ts';

function refusal(message: string): InputError {
  return new InputError({
    message,
    remedy: 'Give frequencies in Hz, as in 0.5, 1, 2, or as FROM:TO:STEP, as in 0.1:2:0.1.',
  });
}

function expanded(word: string): number[] {
  const numbers = word.split(':').map((part) => typedNumber(part) ?? NaN);
  if (!numbers.every((value) => value > 0)) throw refusal(`${quote(word)} is not a frequency above 0.`);
  if (numbers.length === 1) return numbers;
  const [from, to, step] = numbers;
  if (numbers.length !== 3 || to < from) throw refusal(`${quote(word)} is not a rising range with a step.`);
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  return Array.from({ length: Math.min(count, MOST_FREQUENCIES + 1) }, (_, n) =>
    Number((from + n * step).toPrecision(12)),
  );
}

/** Frequencies and ranges of them, as they are typed. It gives each once, in rising order. */
export function readFrequencies(text: string): number[] {
  const words = text
    .replace(/\s*:\s*/g, ':')
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (words.length === 0) throw refusal('No frequency is given.');
  const frequencies = [...new Set(words.flatMap(expanded))];
  if (frequencies.length > MOST_FREQUENCIES)
    throw refusal(`That is more than the limit of ${MOST_FREQUENCIES} frequencies.`);
  return frequencies.sort((a, b) => a - b);
}
