import { firstSamples } from '../../core/formats/trace-pieces.ts';
import {
  emptyTraceSet,
  insertChunk,
  type TraceChunk,
  type TraceHeader,
  type TraceSet,
} from '../../core/model/traces.ts';
import type { Precision, RunRecord } from '../../core/solver/run-types.ts';
import type { PeakMaps } from '../../core/solver/views.ts';

export interface RunOutcome {
  readonly record: RunRecord;
  readonly traces: TraceSet;
  readonly peaks?: PeakMaps;
}

/** Gathers a run's traces as they come. */
export class Recording {
  readonly #traces: TraceSet;
  #samplesReady = 0;

  constructor(header: TraceHeader, precision: Precision) {
    this.#traces = emptyTraceSet(header, precision);
  }

  add(chunk: TraceChunk): void {
    insertChunk(this.#traces, chunk);
    this.#samplesReady = chunk.firstSample + chunk.sampleCount;
  }

  /** What has come so far: a run that stopped early gives shorter traces, never ones padded with zeros. */
  traces(): TraceSet {
    return firstSamples(this.#traces, this.#samplesReady);
  }
}
