import type { Quantity } from '../../model/schema.ts';
import type { Instant } from '../../model/utc.ts';
import { resampleBandLimited } from '../../signal/band-limited.ts';
import { convert, derivativesBetween } from '../../signal/calculus.ts';
import { removeResponse, withoutMean } from '../../signal/instrument.ts';
import { overlap, resample, type TimeAxis } from '../../signal/misfit.ts';
import type { RecordedChannel } from './instruments.ts';

export type Span = readonly [start: number, end: number];

/** A stretch of a run's own samples, which may reach before and after it. */
export interface Motion {
  readonly firstSample: number;
  readonly values: Float64Array;
  /** Seconds over which nothing was recorded, and a straight line stands in. */
  readonly gaps: readonly Span[];
}

/** The segments within a span of time, on the samples of the first, with the gaps bridged. */
function bridged(
  { segments }: RecordedChannel,
  origin: Instant,
  [from, to]: Span,
): { axis: TimeAxis; values: Float64Array; gaps: Span[] } {
  const axes = segments.map(({ start, interval, values }) => ({
    start: (start - origin) / 1e6,
    interval,
    sampleCount: values.length,
  }));
  const last = axes.reduce(
    (end, { start, interval, sampleCount }) => Math.max(end, start + (sampleCount - 1) * interval),
    -Infinity,
  );
  const { start, interval } = axes[0];
  const axis = overlap(
    { start, interval, sampleCount: Math.round((last - start) / interval) + 1 },
    { start: from, interval: to - from, sampleCount: 2 },
  );
  const values = new Float64Array(axis.sampleCount).fill(NaN);
  axes.forEach((own, n) => {
    const [part, used] = [
      overlap(axis, own),
      overlap(own, { start: from - 4 * own.interval, interval: to - from + 8 * own.interval, sampleCount: 2 }),
    ];
    if (part.sampleCount > 0)
      values.set(
        resample(segments[n].values.subarray(used.firstSample, used.firstSample + used.sampleCount), used, part),
        part.firstSample,
      );
  });
  const gaps: Span[] = [];
  for (let first = values.findIndex(Number.isNaN); first >= 0 && first < values.length; first++) {
    if (!Number.isNaN(values[first])) continue;
    let end = first;
    while (Number.isNaN(values[end])) end++;
    const before = first > 0 ? values[first - 1] : (values.at(end) ?? 0);
    const after = values.at(end) ?? before;
    for (let n = first; n < end; n++) values[n] = before + ((after - before) * (n - first + 1)) / (end - first + 1);
    gaps.push([axis.start + (first - 1) * interval, axis.start + end * interval]);
  }
  return { axis, values, gaps };
}

/** A channel as one quantity of the ground, on a run's samples. It is taken from well before to well after, for filters to settle in. */
export function groundMotion(
  channel: RecordedChannel,
  quantity: Quantity,
  run: TimeAxis,
  origin: Instant,
  band: number,
): Motion {
  const wide = {
    start: run.start - run.sampleCount * run.interval,
    interval: run.interval,
    sampleCount: 3 * run.sampleCount,
  };
  const { axis, values, gaps } = bridged(channel, origin, [wide.start, wide.start + wide.sampleCount * wide.interval]);
  const { gain, shape, quantity: sensed } = channel.response;
  const ground = shape
    ? removeResponse(values, axis.interval, shape, derivativesBetween(sensed, quantity), band)
    : convert(channel.inCounts || Math.abs(gain) !== 1 ? withoutMean(values) : values, axis.interval, sensed, quantity);
  const covered = overlap(wide, axis);
  const isAlike = Math.abs(axis.interval / run.interval - 1) < 1e-6;
  return {
    firstSample: covered.firstSample - run.sampleCount,
    values: (isAlike ? resample : resampleBandLimited)(ground, axis, covered).map((value) => value / gain),
    gaps,
  };
}
