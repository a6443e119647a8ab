import {
  COMPONENT_COUNT,
  emptyTraceSet,
  insertChunk,
  traceOf,
  type TraceChunk,
  type TraceHeader,
  type TraceSet,
} from '../../core/model/traces.ts';
import type { Precision } from '../../core/solver/run-types.ts';

/** Gathers a run's traces as they come. */
export class Recording {
  readonly #traces: TraceSet;
  readonly #precision: Precision;
  #samplesReady = 0;

  constructor(header: TraceHeader, precision: Precision) {
    this.#traces = emptyTraceSet(header, precision);
    this.#precision = precision;
  }

  add(chunk: TraceChunk): void {
    insertChunk(this.#traces, chunk);
    this.#samplesReady = chunk.firstSample + chunk.sampleCount;
  }

  /** What has come so far: a run that stopped early gives shorter traces, never ones padded with zeros. */
  traces(): TraceSet {
    const sampleCount = this.#samplesReady;
    if (sampleCount === this.#traces.sampleCount) return this.#traces;
    const shorter = emptyTraceSet({ ...this.#traces, sampleCount }, this.#precision);
    for (const quantity of shorter.quantities) {
      for (let station = 0; station < shorter.stations.length; station++) {
        for (let component = 0; component < COMPONENT_COUNT; component++) {
          const whole = traceOf(this.#traces, quantity, station, component);
          traceOf(shorter, quantity, station, component).set(whole.subarray(0, sampleCount));
        }
      }
    }
    return shorter;
  }
}
