import type { Model, Quantity } from '../../core/model/schema.ts';
import { emptyTraceSet, insertChunk, traceOf, type TraceSet } from '../../core/model/traces.ts';
import { validateModel } from '../../core/model/validate.ts';
import { openBackend } from '../../core/solver/backend.ts';
import type { RunOptions } from '../../core/solver/run-types.ts';
import { runModel } from '../../core/solver/run.ts';

/** A sponge would make a small model many times larger. */
const boundaries = { sides: 'stacey', bottom: 'stacey' };

/** Runs a model, on the CPU unless a GPU is given, and gathers its traces. */
export async function simulate(input: object, options: RunOptions & { gpu?: GPU } = {}) {
  return simulateModel(validateModel({ lobatto: 1, boundaries, ...input }), options);
}

export async function simulateModel(model: Model, options: RunOptions & { gpu?: GPU } = {}) {
  const backend = await openBackend(options.gpu ? 'gpu' : 'cpu', options.gpu);
  let traces = undefined as unknown as TraceSet;
  const record = await runModel(model, backend, {
    ...options,
    onSetup(setup, header, frames) {
      traces = emptyTraceSet(header, setup.precision);
      return options.onSetup?.(setup, header, frames);
    },
    onTraces: (chunk) => insertChunk(traces, chunk),
  }).finally(() => backend.dispose());
  return { record, traces };
}

export function componentsOf(traces: TraceSet, quantity: Quantity, station: number) {
  return [0, 1, 2].map((component) => traceOf(traces, quantity, station, component));
}
