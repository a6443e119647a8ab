import type { Model } from '../model/schema.ts';
import { emptyTraceSet, insertChunk, type TraceSet } from '../model/traces.ts';
import type { Backend } from './backend-types.ts';
import type { RunOptions, RunRecord } from './run-types.ts';
import { runModel } from './run.ts';

/** Runs a model, and holds all its traces in memory. */
export async function collectRun(
  model: Model,
  backend: Backend,
  options: Omit<RunOptions, 'onSetup' | 'onTraces'> = {},
): Promise<{ record: RunRecord; traces: TraceSet }> {
  let traces!: TraceSet;
  const record = await runModel(model, backend, {
    ...options,
    lendsTraces: true,
    onSetup: ({ precision }, header) => void (traces = emptyTraceSet(header, precision)),
    onTraces: (chunk) => insertChunk(traces, chunk),
  });
  return { record, traces };
}
