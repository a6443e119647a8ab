import { firstSamples } from '../../core/formats/trace-pieces.ts';
import {
  emptyTraceSet,
  insertChunk,
  type TraceChunk,
  type TraceHeader,
  type TraceSet,
} from '../../core/model/traces.ts';
import type { Precision } from '../../core/solver/run-types.ts';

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
