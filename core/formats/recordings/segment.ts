import { tooMany } from '../../model/rules/common.ts';
import { refuseAt } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { type Instant, instantOf } from '../../model/utc.ts';
import { refuse } from '../../model/validate.ts';
import type { Response } from './response.ts';

/** An unbroken stretch of one channel's samples. */
export interface Segment {
  /** Network, station, location and channel. */
  readonly codes: readonly string[];
  readonly start: Instant;
  readonly interval: number;
  readonly values: Int32Array | Float32Array | Float64Array;
  /** What the file itself says: degrees from north and down from the horizontal, and the samples' unit. */
  readonly azimuth?: number;
  readonly dip?: number;
  readonly response?: Response;
}

export const CUT_OR_DAMAGED = 'Check that the file is not cut off, or download it again.';

export function endOf({ start, interval, values }: Segment): Instant {
  return start + 1e6 * interval * (values.length - 1);
}

export function codeAt(bytes: Uint8Array, first: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(first, first + length))
    .replace(/[^ -~].*/s, '')
    .trim();
}

/** From a year, its day from 1, an hour, a minute and seconds. */
export function instantInYear([year, day, ...clock]: readonly number[]): Instant {
  const onFirst = day >= 1 && day <= 366 ? instantOf([year, 1, 1, ...clock]) : undefined;
  if (onFirst === undefined)
    refuseAt(undefined, `There is no such time as day ${day} of ${year} at ${clock.join(':')}.`, CUT_OR_DAMAGED);
  return onFirst + (day - 1) * 86_400e6;
}

export function requireSampleCount(count: number): void {
  refuse(tooMany([], count, LIMITS.recordedSamples, 'samples', 'Cut the recordings to the time of the event.'));
}
