import { refuseAt } from '../../model/input-error.ts';
import { instantOf } from '../../model/utc.ts';
import { quote } from '../../model/wording.ts';
import { type Line, linesOf } from '../specfem/text.ts';
import { type EventFile, type ListedEvent, tensorOfSpherical } from './event.ts';

const REMEDY = 'An NDK event has five lines. Check that the file is not cut off, or download it again.';
const ORIGIN = /(\d{4})\/(\d\d)\/(\d\d)\s+(\d\d):(\d\d):\s?(\d+(?:\.\d*)?)/;
const HALF_DURATION = /(?:TRI|BOX)HD:\s*(\d+\.?\d*)$/i;

/** Columns are fixed, and wide numbers touch. Each has a fixed count of decimals, which tells where it ends. */
const decimals = (...counts: number[]): string => counts.map((count) => `\\s*(-?\\d{0,4}\\.\\d{${count}})`).join('');
const CENTROID = new RegExp(`^CENTROID:${decimals(1, 1, 2, 2, 2, 2, 1, 1)}`, 'i');
const TENSOR = new RegExp(`^(\\d\\d)${decimals(3).repeat(12)}$`);
const AXES = /^V\d\d.{40,}\s-?\d+\s+\d+\s*-?\d+$/i;

function numbersIn({ line, text }: Line, pattern: RegExp, what: string): number[] {
  return pattern.exec(text)?.slice(1).map(Number) ?? refuseAt(line, `${quote(text)} does not give ${what}.`, REMEDY);
}

function readEvent([origin, inversion, centroid, tensor, axes]: readonly Line[]): ListedEvent {
  const time = instantOf(numbersIn(origin, ORIGIN, 'a date and time'));
  if (time === undefined) refuseAt(origin.line, 'The calendar has no such time.', 'Correct it.');
  const [halfDuration] = numbersIn(inversion, HALF_DURATION, 'a half duration');
  const [delay, , north, , east, , depth] = numbersIn(centroid, CENTROID, 'a centroid');
  const [exponent, ...withErrors] = numbersIn(tensor, TENSOR, 'a moment tensor');
  numbersIn(axes, AXES, 'principal axes');
  const strength = {
    tensor: tensorOfSpherical(
      withErrors.filter((_, n) => n % 2 === 0),
      10 ** (exponent - 7),
    ),
  };
  return {
    name: inversion.text.split(/\s/, 1)[0],
    time,
    sources: [{ line: origin.line, east, north, depth: Math.round(1000 * depth), delay, halfDuration, strength }],
  };
}

/** The format of the Global CMT catalogue. */
export function readNdk(text: string): EventFile {
  const lines = [...linesOf({ file: '', text }, /^\s*#/)];
  const events: ListedEvent[] = [];
  do {
    const five = lines.slice(5 * events.length, 5 * events.length + 5);
    if (five.length < 5) refuseAt(five.at(-1)?.line, 'The file ends within an event.', REMEDY);
    events.push(readEvent(five));
  } while (5 * events.length < lines.length);
  return { format: 'NDK', coordinates: 'degrees', events, notes: [] };
}
