import { cumsum, sum } from 'd3-array';
import { closeSync, openSync, readSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import { InputError } from '../../core/model/input-error.ts';
import { QUANTITIES } from '../../core/model/schema.ts';
import {
  channelCount,
  emptyTraceSet,
  type Samples,
  type TraceChunk,
  type TraceHeader,
  type TraceSet,
} from '../../core/model/traces.ts';
import type { Precision, RunRecord } from '../../core/solver/run-types.ts';
import { PRECISIONS } from '../../core/solver/precision.ts';
import { entryAt, readFileIfAny } from './files.ts';

/** A run's samples as they are in memory, beside its run.json, so that any format can be made from them later. */
export const SAMPLES_FILE = 'traces.bin';
const MOST_REPORT_BYTES = 2 ** 28;
const MOST_HELD_BYTES = 2 ** 28;

const layoutSchema = z.object({
  start: z.number(),
  interval: z.number().positive(),
  sampleCount: z.int().positive(),
  quantities: z.array(z.enum(QUANTITIES)),
});
export type TraceLayout = z.output<typeof layoutSchema>;

const placed = z.array(z.looseObject({ position: z.array(z.number()).length(3) })).min(1);
const reportSchema = z.looseObject({
  status: z.literal('done'),
  traces: layoutSchema,
  sources: placed,
  receivers: placed,
  model: z.looseObject({ lobatto: z.literal(1) }),
});

/** What a project reads of a run. */
const recordSchema = reportSchema
  .extend({
    ...{ adapter: z.string(), precision: z.enum(PRECISIONS), elements: z.int(), steps: z.int(), band: z.number() },
    ...{ setupSeconds: z.number(), loopSeconds: z.number(), warnings: z.array(z.looseObject({})) },
    receivers: z.array(placed.element.extend({ network: z.string(), name: z.string() })),
  })
  .partial({ traces: true })
  .refine(({ traces, receivers }) => traces !== undefined || receivers.length === 0);

/** Traces that are read from a file of samples one at a time, as they are asked for. */
export function tracesInFile(path: string, header: TraceHeader, precision: Precision): TraceSet {
  const Storage = precision === 'double' ? Float64Array : Float32Array;
  const firsts = [0, ...cumsum(header.quantities, (quantity) => channelCount(header, quantity))];
  const traceBytes = header.sampleCount * Storage.BYTES_PER_ELEMENT;
  if (entryAt(path)?.size !== firsts[header.quantities.length] * traceBytes) {
    const message = 'It is missing, or is not of the size that run.json gives.';
    throw new InputError({ file: path, message, remedy: 'Restore it, or run the model again.' });
  }
  return {
    ...header,
    data: {},
    readChannel(quantity, channel): Samples {
      const [file, samples] = [openSync(path, 'r'), new Storage(header.sampleCount)];
      readSync(file, samples, 0, traceBytes, (firsts[header.quantities.indexOf(quantity)] + channel) * traceBytes);
      closeSync(file);
      return samples;
    },
  };
}

/** What run.json must say for the file to be read. */
export function layoutOf(traces: TraceHeader): TraceLayout {
  return layoutSchema.parse(traces);
}

function readReport(folder: string, schema: z.ZodType): unknown {
  const file = join(folder, 'run.json');
  const text = new TextDecoder().decode(readFileIfAny(file, MOST_REPORT_BYTES));
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    const remedy = 'Give the --out folder of a run that is done and has receivers, or a project.';
    throw new InputError({ file, message: 'This is not the record of a finished run with traces.', remedy });
  }
}

export function readRunReport(folder: string): RunRecord & { readonly traces: TraceLayout } {
  return readReport(folder, reportSchema) as ReturnType<typeof readRunReport>;
}

export function loadRunFolder(folder: string): ExportedRun {
  const { traces: layout, receivers, precision, model, sources, band } = readRunReport(folder);
  return {
    band,
    traces: tracesInFile(join(folder, SAMPLES_FILE), { ...layout, stations: receivers }, precision),
    model,
    sources,
  };
}

/** The same, for one who will go through every trace: they are read at once, unless they are many. */
export async function readRunFolder(folder: string): Promise<ExportedRun> {
  const [run, path] = [loadRunFolder(folder), join(folder, SAMPLES_FILE)];
  const { readChannel, ...header } = run.traces;
  if ((entryAt(path)?.size ?? 0) > MOST_HELD_BYTES) return run;
  const { buffer, byteOffset, byteLength } = await readFile(path);
  const lengths = header.quantities.map((quantity) => channelCount(header, quantity) * header.sampleCount);
  const Storage = byteLength === 8 * sum(lengths) ? Float64Array : Float32Array;
  const [all, ends] = [new Storage(buffer, byteOffset, sum(lengths)), cumsum(lengths)];
  const parts = header.quantities.map(
    (quantity, at) => [quantity, all.subarray(ends[at] - lengths[at], ends[at])] as const,
  );
  return { ...run, traces: { ...header, data: Object.fromEntries(parts) } };
}

/** A finished run for a project, with all its samples in one chunk. It need have no stations. */
export async function readWholeRun(
  folder: string,
): Promise<{ record: RunRecord; header: TraceHeader; chunk: TraceChunk }> {
  type Report = RunRecord & { traces?: TraceLayout; files?: unknown; notes?: unknown; fingerprint?: unknown };
  const { traces: layout, files, notes, fingerprint, ...record } = readReport(folder, recordSchema) as Report;
  const none = { start: 0, interval: record.dt, sampleCount: 1, quantities: [] };
  const header = { ...(layout ?? none), stations: record.receivers };
  const traces = layout ? (await readRunFolder(folder)).traces : emptyTraceSet(header, record.precision);
  const { data } = traces.readChannel ? emptyTraceSet(header, record.precision) : traces;
  for (const quantity of traces.readChannel ? header.quantities : []) {
    for (let channel = 0; channel < channelCount(header, quantity); channel++) {
      data[quantity]?.set(traces.readChannel?.(quantity, channel) ?? [], channel * header.sampleCount);
      await setImmediate();
    }
  }
  return { record, header, chunk: { firstSample: 0, sampleCount: header.sampleCount, data } };
}
