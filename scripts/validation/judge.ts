import type { Recording } from '../../core/formats/trace-text.ts';
import { misfit, resample } from '../../core/signal/misfit.ts';
import { compareTraces, type StationMisfit } from '../../main/io/compare-traces.ts';
import { recordingKey } from '../../main/io/trace-files.ts';
import type { Case } from './case.ts';
import type { Judgement, Overlay } from './results.ts';

/** A run whose step is its own may end within a step of the reference. */
const LEAST_COVERAGE = 0.995;
const KEPT_DIGITS = 7;
const AXES = ['east', 'north', 'up'];

function overlayOf(
  { station, quantity }: StationMisfit,
  traces: readonly Recording[],
  reference: readonly Recording[],
  names: readonly string[],
): Overlay {
  const byKey = new Map(traces.map((trace) => [recordingKey(trace), trace]));
  const wanted = reference.filter((trace) => trace.station === station && trace.quantity === quantity);
  const [{ start, interval }] = wanted;
  const kept = (values: Float64Array): number[] =>
    Array.from(values, (value) => Number(value.toPrecision(KEPT_DIGITS)));
  const components = wanted.map((theirs) => {
    const ours = byKey.get(recordingKey(theirs)) as Recording;
    return {
      name: quantity === 'pressure' ? quantity : names[theirs.component],
      ours: kept(resample(ours.values, ours, { start, interval, sampleCount: theirs.values.length })),
      reference: kept(theirs.values),
    };
  });
  return { station, quantity, start, interval, components };
}

/** `base` holds the traces of the case that this one varies, if there is one and it has run. */
export function judge(
  { tolerance, components, varies, score }: Pick<Case, 'tolerance' | 'components' | 'varies' | 'score'>,
  recorded: readonly Recording[],
  reference: readonly Recording[],
  base?: Overlay,
): Judgement {
  const traces = components?.turn(recorded) ?? recorded;
  const { stations: compared, missing } = compareTraces(traces, reference);
  if (missing.length) return { verdict: 'MISS', note: `no ${missing[0].quantity} at ${missing[0].station}` };
  const stations = compared.map((station) => {
    if (!score) return station;
    const all = overlayOf(station, traces, reference, AXES).components;
    const [ours, theirs] = (['ours', 'reference'] as const).map((side) =>
      all.map((one) => Float64Array.from(one[side])),
    );
    return { ...station, misfit: score(ours, theirs) };
  });
  const short = stations.find(({ coverage }) => coverage < LEAST_COVERAGE);
  if (short) return { verdict: 'MISS', note: `${short.station} does not span the reference` };

  const worst = stations.reduce((most, station) => (most.misfit >= station.misfit ? most : station));
  const overlay = overlayOf(worst, traces, reference, components?.names ?? AXES);
  const misfits = components
    ? overlay.components.map(({ ours, reference: theirs }) => misfit([ours], [theirs]))
    : [worst.misfit];
  if (varies && !base) return { verdict: 'FAILED', note: `${varies} must run first`, misfits, overlay };
  const changes = base?.components.map(({ ours }, c) => misfit([ours], [overlay.components[c].ours]));
  const judged = changes ?? [...misfits, ...stations.map((station) => station.misfit)];
  return { verdict: judged.every((value) => value <= tolerance) ? 'pass' : 'MISS', misfits, changes, overlay };
}
