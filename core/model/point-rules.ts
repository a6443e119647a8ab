import { atMostOne, exactlyOne, tooMany, unreadFile } from './common-rules.ts';
import type { FieldPath, Problem } from './input-error.ts';
import { LIMITS } from './limits.ts';
import { expandReceivers, RECEIVER_KINDS, stationCount } from './receivers.ts';
import type { Model, Position, Source } from './schema.ts';
import { createSpline } from './spline.ts';
import { quote } from './wording.ts';

function positionProblems(position: Position | undefined, field: FieldPath): Iterable<Problem> {
  return position ? atMostOne(position, ['depth', 'z'], field) : [];
}

function* sampleProblems({ pulse, force }: Source, field: FieldPath): Generator<Problem> {
  if (pulse.shape !== 'samples') return;
  const { values, file, interval, gives = force ? 'amplitude' : 'rate' } = pulse;
  yield* exactlyOne(pulse, ['values', 'file'], field);
  if (!values) {
    if (file !== undefined) yield unreadFile(field, file);
    return;
  }
  if (!interval) yield { field, message: 'The samples have no interval.', remedy: 'Give interval, in seconds.' };
  yield* tooMany(field, values.length, LIMITS.pulseSamples, 'samples', 'Sample the pulse more coarsely.');
  const size = values.reduce((sum, value) => sum + Math.abs(value), 0);
  if (size === 0) yield { field, message: 'Every sample is zero.', remedy: 'Give the pulse a shape.' };
  else if (gives === 'rate' && createSpline(values).integral(Infinity) < 0.01 * size) {
    yield {
      field,
      message: 'A rate is scaled to unit area, but the area of these samples is negative or close to zero.',
      remedy: 'Add gives: amplitude to use them as they stand.',
    };
  }
}

export function* sourceProblems({ sources }: Model): Generator<Problem> {
  yield* tooMany(['sources'], sources.length, LIMITS.sources, 'sources', 'Merge neighbours.');
  for (const [index, source] of sources.entries()) {
    const field = ['sources', index];
    yield* positionProblems(source.at, [...field, 'at']);
    yield* exactlyOne(source, ['mechanism', 'tensor', 'force'], field);
    if (source.mechanism) yield* exactlyOne(source.mechanism, ['moment', 'magnitude'], [...field, 'mechanism']);
    if (Math.abs(source.mechanism?.magnitude ?? 0) > 12) {
      yield {
        field: [...field, 'mechanism', 'magnitude'],
        message: 'A magnitude lies between −12 and 12.',
        remedy: 'If this is a moment in N·m, give it as moment.',
      };
    }
    for (const key of ['tensor', 'force'] as const) {
      if (source[key] && Object.values(source[key]).every((component) => component === 0)) {
        yield { field: [...field, key], message: `The ${key} is zero.`, remedy: 'Give at least one component.' };
      }
    }
    yield* sampleProblems(source, [...field, 'pulse']);
  }
}

/** Codes name files, and some file systems do not tell capitals from small letters. */
function* repeatedCodes(model: Model): Generator<Problem> {
  const seen = new Set<string>();
  const reported = new Set<string | number>();
  // Codes do not depend on the terrain, which may itself be at fault.
  for (const { network, name, field } of expandReceivers({ receivers: model.receivers })) {
    const code = `${network}.${name}`;
    if (seen.has(code.toLowerCase()) && !reported.has(field[1])) {
      reported.add(field[1]);
      yield {
        field: ['receivers', field[1], 'name'],
        message: `There is already a station ${quote(code)}.`,
        remedy: 'Give each its own name or network, differing by more than capitals.',
      };
    }
    seen.add(code.toLowerCase());
  }
}

export function* receiverProblems(model: Model): Generator<Problem> {
  for (const [index, receiver] of model.receivers.entries()) {
    const field = ['receivers', index];
    yield* exactlyOne(receiver, RECEIVER_KINDS, field);
    yield* positionProblems(receiver.at, [...field, 'at']);
    yield* positionProblems(receiver.line?.from, [...field, 'line', 'from']);
    yield* positionProblems(receiver.line?.to, [...field, 'line', 'to']);
  }
  const stations = model.receivers.reduce((sum, receiver) => sum + stationCount(receiver), 0);
  const excess = tooMany(['receivers'], stations, LIMITS.stations, 'stations', 'Space them more widely.');
  yield* excess.length > 0 ? excess : repeatedCodes(model);
}
