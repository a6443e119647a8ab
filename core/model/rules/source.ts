import { atMostOne, exactlyOne, tooMany, unreadFile } from './common.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { pulseOf, usualGives } from '../pulse.ts';
import type { Model, Source, Subfault } from '../schema.ts';
import { listedSubfaults, SOURCE_KINDS } from '../sources.ts';
import { createSpline } from '../spline.ts';

function* sampleProblems(source: Source, field: FieldPath): Generator<Problem> {
  const { pulse } = source;
  if (pulse?.shape !== 'samples') return;
  const { values, file, interval, gives = usualGives(source) } = pulse;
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

function* placeProblems({ at, subfaults, planeWave }: Source, field: FieldPath): Generator<Problem> {
  if (!subfaults && !planeWave) {
    yield* at ? atMostOne(at, ['depth', 'z'], field) : [{ field, message: 'at is missing.', remedy: 'Add it.' }];
  } else if (at) {
    const message = planeWave ? 'A plane wave rises through the whole floor.' : 'Each subfault has its own position.';
    yield { field, message, remedy: 'Remove at.' };
  }
}

function* sizeProblems(source: Source, field: FieldPath): Generator<Problem> {
  const { mechanism, fault, pressure, planeWave } = source;
  if (mechanism) yield* exactlyOne(mechanism, ['moment', 'magnitude'], [...field, 'mechanism']);
  if (fault) yield* exactlyOne(fault, ['slip', 'moment', 'magnitude'], [...field, 'fault']);
  for (const key of ['mechanism', 'fault'] as const) {
    if (Math.abs(source[key]?.magnitude ?? 0) <= 12) continue;
    yield {
      field: [...field, key, 'magnitude'],
      message: 'A magnitude lies between −12 and 12.',
      remedy: 'If this is a moment in N·m, give it as moment.',
    };
  }
  for (const key of ['tensor', 'force'] as const) {
    if (source[key] && Object.values(source[key]).every((component) => component === 0)) {
      yield { field: [...field, key], message: `The ${key} is zero.`, remedy: 'Give at least one component.' };
    }
  }
  if (pressure === 0)
    yield { field: [...field, 'pressure'], message: 'The pressure is zero.', remedy: 'Give it in Pa.' };
  if (source.inflation === 0)
    yield { field: [...field, 'inflation'], message: 'The inflation is zero.', remedy: 'Give it in m³.' };
  if (planeWave?.amplitude === 0) {
    const remedy = 'Give another, or leave it out to use the pulse as it stands.';
    yield { field: [...field, 'planeWave', 'amplitude'], message: 'The amplitude is zero.', remedy };
  }
}

/** A rise time gives the pulse its width, so the pulse must have one to be given. */
function* riseTimeProblems(source: Source, field: FieldPath): Generator<Problem> {
  const pulse = pulseOf(source);
  if (pulse.shape === 'samples' || pulse.shape === 'ricker') {
    const message = `A rise time cannot set the width of ${pulse.shape === 'samples' ? 'samples' : 'a Ricker wavelet'}.`;
    yield { field, message, remedy: 'Remove riseTime, or choose another shape of pulse.' };
    return;
  }
  const width = Object.entries(pulse).find(([key]) => ['sigma', 'frequency', 'duration'].includes(key))?.[0];
  if (width) yield { field, message: `riseTime and the pulse’s ${width} are given together.`, remedy: 'Keep one.' };
}

/** The area under a subfault's slip rate, which is straight between its samples, in metres. */
export function slipUnder({ slipRate = [], interval = 0 }: Pick<Subfault, 'slipRate' | 'interval'>): number {
  const ends = slipRate.length > 0 ? (slipRate[0] + slipRate[slipRate.length - 1]) / 2 : 0;
  return interval * (slipRate.reduce((sum, rate) => sum + rate, 0) - ends);
}

/** What is wrong with one subfault, whether from a list or from a row of a file. */
export function* subfaultProblems(subfault: Subfault, field: FieldPath): Generator<Problem> {
  const { moment, slip, opening, area, slipRate, interval } = subfault;
  yield* atMostOne(subfault.at, ['depth', 'z'], [...field, 'at']);
  yield* atMostOne(subfault, ['moment', 'slip'], field);
  yield* atMostOne(subfault, ['slipRate', 'riseTime'], field);
  const sized = (moment ?? slip ?? opening) !== undefined;
  if (!sized && !slipRate) yield { field, message: 'There is no moment, slip or slipRate.', remedy: 'Give one.' };
  else if (area === undefined && (moment === undefined || opening)) {
    yield { field, message: 'The subfault slips but has no area.', remedy: 'Give area, in m².' };
  }
  if (!slipRate) return;
  if (!interval) yield { field, message: 'The slip rates have no interval.', remedy: 'Give interval, in seconds.' };
  else if ([moment, slip, opening].some(Boolean) && slipUnder(subfault) === 0) {
    yield { field, message: 'The slip rates add up to no slip.', remedy: 'Correct them, or leave them out.' };
  }
}

/** The editor checks a model at every keystroke, and a file's list is long but stays the same. */
const knownLists = new WeakMap<readonly Subfault[], { hasRiseTimes: boolean; slips: boolean }>();

function* listProblems(source: Source, field: FieldPath): Generator<Problem> {
  const { subfaults } = source;
  if (!subfaults) return;
  yield* exactlyOne(subfaults, ['list', 'file'], field);
  if (subfaults.file !== undefined && !subfaults.data) yield unreadFile(field, subfaults.file);
  const list = listedSubfaults(source);
  if (list.length === 0) return;
  for (const [index, subfault] of subfaults.list?.entries() ?? []) {
    yield* subfaultProblems(subfault, [...field, 'list', index]);
  }
  const facts = knownLists.get(list) ?? {
    hasRiseTimes: list.some(({ riseTime }) => riseTime),
    slips: list.some(({ moment, slip, opening, slipRate }) =>
      (moment ?? slip ?? opening) === undefined ? slipRate?.some(Boolean) : [moment, slip, opening].some(Boolean),
    ),
  };
  knownLists.set(list, facts);
  if (facts.hasRiseTimes) yield* riseTimeProblems(source, field);
  if (!facts.slips) yield { field, message: 'No subfault slips.', remedy: 'Give slip in metres, or moment in N·m.' };
}

function* planeWaveProblems({ boundaries }: Model, { planeWave }: Source, field: FieldPath): Generator<Problem> {
  if (!planeWave) return;
  if (planeWave.wave === 'P' && planeWave.polarisation !== undefined) {
    const message = 'A rising P wave moves the ground up and down.';
    yield { field: [...field, 'polarisation'], message, remedy: 'Remove polarisation.' };
  }
  if (String(boundaries?.sides ?? 'periodic') !== 'periodic') {
    const message = 'A plane wave needs periodic sides: any others would send false waves inwards.';
    yield { field: ['boundaries', 'sides'], message, remedy: 'Write periodic, or leave sides out.' };
  }
  if (boundaries?.bottom === 'free') {
    const message = 'A plane wave needs an absorbing floor, through which its echoes can leave.';
    yield { field: ['boundaries', 'bottom'], message, remedy: 'Leave bottom out.' };
  }
}

export function* sourceProblems(model: Model): Generator<Problem> {
  const points = model.sources.reduce((sum, source) => sum + (listedSubfaults(source).length || 1), 0);
  const things = points > model.sources.length ? 'subfaults and other sources' : 'sources';
  yield* tooMany(['sources'], points, LIMITS.sources, things, 'Merge neighbours.');
  for (const [index, source] of model.sources.entries()) {
    const field = ['sources', index];
    yield* placeProblems(source, [...field, 'at']);
    yield* exactlyOne(source, SOURCE_KINDS, field);
    yield* sizeProblems(source, field);
    if (source.fault?.riseTime) yield* riseTimeProblems(source, [...field, 'fault', 'riseTime']);
    yield* listProblems(source, [...field, 'subfaults']);
    yield* planeWaveProblems(model, source, [...field, 'planeWave']);
    yield* sampleProblems(source, [...field, 'pulse']);
  }
}
