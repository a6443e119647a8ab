import type { Recording } from '../../core/formats/trace-formats.ts';
import { misfit, overlap, resample, type TimeAxis } from '../../core/signal/misfit.ts';
import { recordingKey } from './trace-files.ts';

/** One quantity at one station, over the components and the times that both sets have. */
export interface StationMisfit {
  readonly station: string;
  readonly quantity: Recording['quantity'];
  readonly components: number;
  /** A fraction of the reference's L2 norm. */
  readonly misfit: number;
  /** The share of the reference's samples that were compared. */
  readonly coverage: number;
}

export interface Comparison {
  readonly stations: readonly StationMisfit[];
  /** Traces of the reference that the other set lacks, or has only at other times. */
  readonly missing: readonly Recording[];
}

function axisOf({ start, interval, values }: Recording): TimeAxis {
  return { start, interval, sampleCount: values.length };
}

/** Pairs traces by station, quantity and component, and brings each onto the time axis of its reference. */
export function compareTraces(traces: readonly Recording[], reference: readonly Recording[]): Comparison {
  const byKey = new Map(traces.map((trace) => [recordingKey(trace), trace]));
  const groups = new Map<string, { wanted: Recording; ours: Float64Array; theirs: Float64Array }[]>();
  const missing: Recording[] = [];
  for (const wanted of reference) {
    const found = byKey.get(recordingKey(wanted));
    const shared = found && overlap(axisOf(wanted), axisOf(found));
    if (!shared?.sampleCount || !found) {
      missing.push(wanted);
      continue;
    }
    const theirs = wanted.values.subarray(shared.firstSample, shared.firstSample + shared.sampleCount);
    const key = `${wanted.station} ${wanted.quantity}`;
    groups.set(key, [...(groups.get(key) ?? []), { wanted, ours: resample(found.values, found, shared), theirs }]);
  }
  const stations = [...groups.values()].map((pairs) => ({
    station: pairs[0].wanted.station,
    quantity: pairs[0].wanted.quantity,
    components: pairs.length,
    misfit: misfit(
      pairs.map(({ ours }) => ours),
      pairs.map(({ theirs }) => theirs),
    ),
    coverage: Math.min(...pairs.map(({ wanted, theirs }) => theirs.length / wanted.values.length)),
  }));
  return { stations, missing };
}
