import { atMostOne, exactlyOne, tooMany } from './common.ts';
import { layFibre } from '../fibre.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { expandReceivers, RECEIVER_KINDS, stationCount } from '../receivers.ts';
import type { Model, Position, Receiver } from '../schema.ts';
import { figure, quote } from '../wording.ts';

function positionProblems(position: Position | undefined, field: FieldPath): Iterable<Problem> {
  return position ? atMostOne(position, ['depth', 'z'], field) : [];
}

function* repeatedQuantities(record: Receiver['record'], field: FieldPath): Generator<Problem> {
  const repeated = record?.findIndex((quantity, index) => record.indexOf(quantity) < index) ?? -1;
  if (!record || repeated < 0) return;
  yield { field: [...field, repeated], message: `${record[repeated]} is listed twice.`, remedy: 'Remove one.' };
}

/** Codes name files, and some file systems do not tell capitals from small letters. */
function* repeatedCodes(model: Model): Generator<Problem> {
  const seen = new Set<string>();
  const reported = new Set<string | number>();
  for (const { network, name, field } of expandReceivers(model)) {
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

function* fibreProblems(model: Model, { fibre }: Receiver, field: FieldPath): Generator<Problem> {
  if (!fibre) return;
  for (const [index, corner] of fibre.path.entries()) yield* positionProblems(corner, [...field, 'path', index]);
  const { length, gauge, channelCount } = layFibre(model, fibre);
  if (channelCount === 0) {
    yield {
      field: [...field, fibre.gauge ? 'gauge' : 'spacing'],
      message: `The cable is ${figure(length)} m long, which is less than one gauge of ${figure(gauge)} m.`,
      remedy: 'Lengthen the path or shorten the gauge; lengths are in metres.',
    };
  }
  const overlap = gauge / fibre.spacing;
  yield* tooMany(
    [...field, 'spacing'],
    overlap,
    LIMITS.channelsInGauge,
    'channels in a gauge',
    'Space them more widely.',
  );
}

/** A fibre's length depends on the terrain. While that is at fault, the ground is taken to be level. */
export function* receiverProblems(given: Model, groundIsSound: boolean): Generator<Problem> {
  const model = groundIsSound ? given : { ...given, terrain: 0 };
  yield* repeatedQuantities(model.record, ['record']);
  for (const [index, receiver] of model.receivers.entries()) {
    const field = ['receivers', index];
    yield* exactlyOne(receiver, RECEIVER_KINDS, field);
    yield* positionProblems(receiver.at, [...field, 'at']);
    yield* positionProblems(receiver.line?.from, [...field, 'line', 'from']);
    yield* positionProblems(receiver.line?.to, [...field, 'line', 'to']);
    yield* fibreProblems(model, receiver, [...field, 'fibre']);
    yield* repeatedQuantities(receiver.record, [...field, 'record']);
  }
  const stations = model.receivers.reduce((sum, receiver) => sum + stationCount(model, receiver), 0);
  const excess = tooMany(['receivers'], stations, LIMITS.stations, 'stations', 'Space them more widely.');
  yield* excess.length > 0 ? excess : repeatedCodes(model);
}
