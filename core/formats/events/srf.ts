import { refuseAt } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Subfault } from '../../model/schema.ts';
import { slipUnder } from '../../model/rules/source.ts';
import { countOf, figure, quote } from '../../model/wording.ts';
import { wordLines } from '../number-table.ts';
import { typedNumber } from '../typed-number.ts';

export interface Rupture {
  readonly format: string;
  readonly subfaults: Subfault[];
  readonly segments: number;
  readonly notes: readonly string[];
}

const CUT_OFF = 'Check that the file is not cut off, and that its counts are right.';
const NUMBERS_OF_A_PLANE = 11;

/** The format is a stream of words, in which line ends mean nothing. */
class Words {
  line = 1;
  readonly #words: Iterator<readonly [string, number], undefined>;
  #next: readonly [string, number] | undefined;

  constructor(text: string) {
    this.#words = wordLines(text).flatMap(({ line, words }) => words.map((word) => [word, line] as const));
    this.#next = this.#words.next().value;
  }

  get ended(): boolean {
    return !this.#next;
  }

  word(): string {
    const [word, line] = this.#next ?? refuseAt(this.line, 'The file ends early.', CUT_OFF);
    [this.line, this.#next] = [line, this.#words.next().value];
    return word;
  }

  /** Passes a keyword, if it comes next. */
  passes(keyword: string): boolean {
    return this.#next?.[0].toUpperCase() === keyword && !!this.word();
  }

  numbers(count: number): number[] {
    const values: number[] = [];
    while (values.length < count) {
      const word = this.word();
      values.push(typedNumber(word) ?? refuseAt(this.line, `${quote(word)} is not a number.`, CUT_OFF));
    }
    return values;
  }

  count(value: number = this.numbers(1)[0]): number {
    return Number.isInteger(value) && value >= 0 ? value : refuseAt(this.line, `${value} is not a count.`, CUT_OFF);
  }
}

const tidy = (value: number): number => Number(value.toPrecision(12));

/** Rates in m/s that rise from 0 and fall to it, so that each sample counts in full as it does in the file. */
function historyOf(centimetres: readonly number[], onset: number, interval: number): Partial<Subfault> {
  const early = centimetres[0] ? [0] : [];
  const slipRate = [...early, ...centimetres.map((rate) => tidy(rate / 100)), ...(centimetres.at(-1) ? [0] : [])];
  const history = { slipRate, interval, onset: onset - early.length * interval };
  return slipUnder(history) === 0 ? { onset } : history;
}

/** A point slips along its rake, across it and apart. Each that is not zero is a subfault. */
function readPoint(words: Words, version: number): Subfault[] {
  const [longitude, latitude, depth, strike, dip, area, onset, interval] = words.numbers(8);
  const { line } = words;
  const [vs = 0, density = 0] = words.numbers(version < 2 ? 0 : 2);
  const [rake, ...slipsAndCounts] = words.numbers(7);
  if (Math.abs(latitude) > 90 || Math.abs(longitude) > 360) {
    refuseAt(line, `There is no place at latitude ${latitude}, longitude ${longitude}.`, 'Longitude comes first.');
  }
  if (!(area > 0 && dip >= 0 && dip <= 180)) refuseAt(line, 'The area or the dip is impossible.', CUT_OFF);
  // A dip past the vertical is the same plane seen from its other side.
  const [turn, sense] = dip > 90 ? [180, -1] : [0, 1];
  return [0, 1, 2].flatMap((part) => {
    const slip = tidy(slipsAndCounts[2 * part] / 100);
    const rates = words.numbers(words.count(slipsAndCounts[2 * part + 1]));
    if (rates.length > 0 && !(interval > 0)) refuseAt(line, 'The slip rates have no interval.', 'Give DT above 0.');
    if (slip === 0) return [];
    return {
      at: { x: NaN, y: NaN, latitude, longitude, depth: tidy(1000 * depth) },
      strike: strike + turn,
      dip: turn + sense * dip,
      rake: sense * (rake + (part === 1 ? 90 : 0)),
      ...(part < 2 ? { slip } : { opening: slip }),
      area: tidy(area / 1e4),
      ...(vs > 0 && density > 0 && { rigidity: tidy(0.1 * density * vs ** 2) }),
      ...historyOf(rates, onset, interval),
    };
  });
}

export function isSrf(text: string): boolean {
  return /^[ \t]*(?:PLANE|POINTS)[ \t]+\d/im.test(text.slice(0, 20_000));
}

/** The Standard Rupture Format, versions 1 and 2, whose units are km, cm and g. */
export function readSrf(text: string): Rupture {
  const words = new Words(text);
  const [version] = words.numbers(1);
  if (version !== 1 && version !== 2) refuseAt(words.line, `This is SRF ${version}.`, 'Save it as version 1.0 or 2.0.');
  const planes = words.passes('PLANE') ? words.count() : 0;
  let declared = 0;
  for (let plane = 0; plane < planes; plane++) {
    const [, , along, down] = words.numbers(NUMBERS_OF_A_PLANE);
    declared += along * down;
  }
  const subfaults: Subfault[] = [];
  let [blocks, points, still] = [0, 0, 0];
  while (words.passes('POINTS')) {
    blocks++;
    for (let left = words.count(); left > 0; left--, points++) {
      const parts = readPoint(words, version);
      if (parts.length === 0) still++;
      if (subfaults.push(...parts) > LIMITS.sources) {
        refuseAt(words.line, `The file passes the limit of ${figure(LIMITS.sources)} subfaults.`, 'Merge neighbours.');
      }
    }
  }
  if (blocks === 0) refuseAt(words.line, `${quote(words.word())} stands where POINTS belongs.`, CUT_OFF);
  if (subfaults.length === 0) refuseAt(undefined, 'No point slips.', 'Check the file.');
  const notes = [
    planes > 0 &&
      declared !== points &&
      `The header declares ${countOf(declared, 'point')}, and the file has ${figure(points)}: it may be only a part.`,
    !words.ended &&
      `The ${countOf(points, 'point')} that POINTS counts end on line ${words.line}. What follows is not read.`,
    still > 0 && `Left out for having no slip: ${countOf(still, 'point')}.`,
    subfaults.some(({ slipRate }) => !slipRate) && 'Points that slip but give no rates take the source’s pulse.',
  ];
  return {
    format: `SRF ${version}.0`,
    subfaults,
    segments: planes || blocks,
    notes: notes.filter((note) => note !== false),
  };
}
