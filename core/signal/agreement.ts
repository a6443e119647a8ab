import { type Alignment, alignment } from './alignment.ts';
import { misfit, overlap, resample, type TimeAxis } from './misfit.ts';

/** Value n is at `start + n * interval`. Over its gaps, in seconds, nothing is known. */
export interface TimedValues {
  readonly start: number;
  readonly interval: number;
  readonly values: Float32Array | Float64Array;
  readonly gaps?: readonly (readonly number[])[];
}

export interface Agreement extends Partial<Alignment> {
  /** A fraction of the reference's L2 norm. */
  readonly misfit: number;
}

export function axisOf({ start, interval, values }: TimedValues): TimeAxis {
  return { start, interval, sampleCount: values.length };
}

/** Both traces on the samples of the first, over the time that both cover, and both zero in the gaps of the second. */
export function onSharedSamples(own: TimedValues, other: TimedValues): [TimedValues, TimedValues] {
  const { firstSample, ...axis } = overlap(axisOf(own), axisOf(other));
  const { start, interval, sampleCount } = axis;
  const alike = own.start === other.start && own.interval === other.interval;
  const sides = [
    own.values.subarray(firstSample, firstSample + sampleCount),
    alike ? other.values.subarray(0, sampleCount) : resample(other.values, other, axis),
  ];
  const [first, second] = sides.map((shared) => {
    const values = other.gaps?.length ? shared.slice() : shared;
    for (const gap of other.gaps ?? [])
      values.fill(0, ...gap.map((time) => Math.max(Math.round((time - start) / interval), 0)));
    return { start, interval, values };
  });
  return [first, second];
}

/** Of all components together, each against its reference. Undefined if the references have no motion. */
export function agreementOf(
  pairs: readonly (readonly [TimedValues, TimedValues])[],
  withAlignment: boolean,
): Agreement | undefined {
  const shared = pairs.map((pair) => onSharedSamples(...pair));
  const [own, reference] = [0, 1].map((side) => shared.map((pair) => pair[side].values));
  if (!reference.some((values) => values.some((value) => value !== 0))) return undefined;
  return { misfit: misfit(own, reference), ...(withAlignment && alignment(own, reference, shared[0][0].interval)) };
}
