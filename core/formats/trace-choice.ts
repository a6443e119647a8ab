import { z } from 'zod';
import { InputError } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import { QUANTITIES, type Quantity } from '../model/schema.ts';
import {
  COMPONENTS,
  emptyTraceSet,
  endingOf,
  quantitiesAt,
  quantityName,
  traceOf,
  type Samples,
} from '../model/traces.ts';
import { listOf, quote } from '../model/wording.ts';
import { axisWithInterval, resampleBandLimited } from '../signal/band-limited.ts';
import { bestSourceOf, convert } from '../signal/calculus.ts';
import { type Filter, makeFilter } from '../signal/filter.ts';
import type { TimeAxis } from '../signal/misfit.ts';
import { radial, radialAzimuth, transverse } from '../signal/rotate.ts';
import { type ExportedRun, isTurned } from './exported-run.ts';

const hertz = z.number().positive().optional();

/** What to export of a run. Whatever is left out is as it was recorded. */
export const traceChoice = z.strictObject({
  /** Each is NAME or NETWORK.NAME, in any case, where * is any text and ? any letter. */
  stations: z.array(z.string().max(200)).max(10_000).optional(),
  quantities: z.array(z.enum(QUANTITIES)).min(1).optional(),
  /** Radial and transverse, from the first source, in place of east and north. */
  rotate: z.boolean().optional(),
  /** The corners of a Butterworth filter. */
  low: hertz,
  high: hertz,
  order: z.int().min(1).max(8).optional(),
  causal: z.boolean().optional(),
  sampleRate: hertz,
});
export type TraceChoice = z.output<typeof traceChoice>;

const FILTER_ORDER = 4;

function refuse(message: string, remedy: string): never {
  throw new InputError({ message, remedy });
}

/** Takes each piece between the stars at its first place, which is enough, and so never backtracks. */
function matcherOf(pattern: string): RegExp {
  const pieces = pattern.split('*').map((piece) => piece.replace(/[\\^$.+()[\]{}|]/g, '\\$&').replaceAll('?', '.'));
  const middle = pieces.slice(1, -1).map((piece, n) => `(?=(?<p${n}>.*?${piece}))\\k<p${n}>`);
  return new RegExp(`^${pieces[0]}${middle.join('')}${pieces.length > 1 ? `.*${pieces.at(-1)}` : ''}$`, 'isu');
}

function stationsMatching({ traces: { stations } }: ExportedRun, patterns: readonly string[]): number[] {
  const matches = patterns.flatMap((pattern) => {
    const matcher = matcherOf(pattern);
    const found = stations.flatMap(({ network, name }, index) =>
      matcher.test(name) || matcher.test(`${network}.${name}`) ? [index] : [],
    );
    const remedy = `Give codes such as ${quote(`${stations[0].network}.${stations[0].name}`)}; * stands for any text.`;
    return found.length > 0 ? found : refuse(`No station matches ${quote(pattern)}.`, remedy);
  });
  return [...new Set(matches)].sort((a, b) => a - b);
}

export function filterOf(
  { low, high, order = FILTER_ORDER, causal }: TraceChoice,
  { interval, sampleCount }: TimeAxis,
  quantity: Quantity,
): Filter | undefined {
  const [least, nyquist] = [0.01 / (sampleCount * interval), 0.5 / interval];
  for (const corner of [low, high]) {
    if (corner === undefined || (corner >= least && corner < nyquist)) continue;
    const remedy = `Give one from ${least.toPrecision(2)} Hz to under ${nyquist.toPrecision(4)} Hz, the Nyquist frequency.`;
    refuse(`These traces cannot be filtered at ${corner} Hz.`, remedy);
  }
  if (low && high && low >= high) refuse(`The low corner, ${low} Hz, is not below the high one.`, 'Swap them.');
  return makeFilter({ low, high, order, zeroPhase: !causal }, interval, endingOf(quantity));
}

function axisAt(recorded: TimeAxis, sampleRate: number): TimeAxis {
  const axis = axisWithInterval(recorded, 1 / sampleRate);
  if (axis.sampleCount < 2) refuse(`At ${sampleRate} Hz the traces have under two samples.`, 'Give a higher rate.');
  if (axis.sampleCount > LIMITS.steps) refuse(`At ${sampleRate} Hz the traces are too long.`, 'Give a lower rate.');
  return axis;
}

/** Selects, converts, rotates, filters and resamples, in that order. */
export function chooseTraces(run: ExportedRun, choice: TraceChoice): ExportedRun {
  if (Object.values(choice).every((value) => !value)) return run;
  const { traces, model, sources } = run;
  const axis = choice.sampleRate ? axisAt(traces, choice.sampleRate) : undefined;
  const wanted = [...new Set(choice.quantities ?? traces.quantities)];
  const filters = new Map(wanted.map((quantity) => [quantity, filterOf(choice, traces, quantity)]));
  const sourceAt = (index: number, quantity: Quantity): Quantity | undefined => {
    const recorded = quantitiesAt(traces, index);
    return choice.quantities || recorded.includes(quantity) ? bestSourceOf(quantity, recorded) : undefined;
  };
  const chosen = (choice.stations?.length ? stationsMatching(run, choice.stations) : [...traces.stations.keys()])
    .map((index) => ({ index, quantities: wanted.filter((quantity) => sourceAt(index, quantity)) }))
    .filter(({ quantities }) => quantities.length > 0);
  const quantities = wanted.filter((quantity) => chosen.some((station) => station.quantities.includes(quantity)));
  const lacking = choice.quantities?.filter((quantity) => !quantities.includes(quantity)) ?? [];
  if (lacking.length > 0) {
    const remedy = `The run has ${listOf(traces.quantities.map(quantityName), 'and')}.`;
    refuse(`No chosen station gives ${listOf(lacking.map(quantityName), 'or')}.`, remedy);
  }

  const { start, interval, sampleCount } = axis ?? traces;
  const stations = chosen.map((station) => ({ ...traces.stations[station.index], quantities: station.quantities }));
  const precision = traceOf(traces, quantitiesAt(traces, 0)[0], 0, 0) instanceof Float64Array ? 'double' : 'single';
  const result = {
    ...run,
    rotated: choice.rotate,
    traces: emptyTraceSet({ start, interval, sampleCount, stations, quantities }, precision),
  };
  for (const [row, { index, quantities: given }] of chosen.entries()) {
    const { position } = stations[row];
    for (const quantity of given) {
      const from = sourceAt(index, quantity) ?? quantity;
      const components: Samples[] = COMPONENTS[quantity].map((_, component) =>
        convert(traceOf(traces, from, index, component), traces.interval, from, quantity),
      );
      if (isTurned(result, quantity)) {
        const azimuth = radialAzimuth(model, sources[0].position, position);
        const [east, north] = components;
        components.splice(0, 2, radial(east, north, azimuth), transverse(east, north, azimuth));
      }
      components.forEach((values, component) => {
        const filtered = filters.get(quantity)?.(values) ?? values;
        traceOf(result.traces, quantity, row, component).set(
          axis ? resampleBandLimited(filtered, traces, axis) : filtered,
        );
      });
    }
  }
  return result;
}
