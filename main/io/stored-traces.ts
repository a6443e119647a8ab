import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import { InputError } from '../../core/model/input-error.ts';
import { QUANTITIES } from '../../core/model/schema.ts';
import { channelCount, emptyTraceSet, type Samples, type TraceSet } from '../../core/model/traces.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import { entryAt, readFileIfAny } from './files.ts';

/** A run's samples as they are in memory, beside its run.json, so that any format can be made from them later. */
export const SAMPLES_FILE = 'traces.bin';
const MOST_REPORT_BYTES = 2 ** 28;
const PIECE_VALUES = 2 ** 24;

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

/** In pieces, since one call to the system moves at most 2 GB. */
function* piecesOf({ quantities, data }: TraceSet): Generator<Samples> {
  for (const samples of quantities.flatMap((quantity) => data[quantity] ?? [])) {
    for (let first = 0; first < samples.length; first += PIECE_VALUES)
      yield samples.subarray(first, first + PIECE_VALUES);
  }
}

/** Gives what run.json must say for the file to be read. */
export function storeTraces(folder: string, traces: TraceSet): TraceLayout {
  const file = openSync(join(folder, SAMPLES_FILE), 'w');
  try {
    for (const piece of piecesOf(traces)) writeFileSync(file, piece);
  } finally {
    closeSync(file);
  }
  return layoutSchema.parse(traces);
}

export function readRunReport(folder: string): RunRecord & { readonly traces: TraceLayout } {
  const file = join(folder, 'run.json');
  const text = new TextDecoder().decode(readFileIfAny(file, MOST_REPORT_BYTES));
  try {
    return reportSchema.parse(JSON.parse(text)) as unknown as ReturnType<typeof readRunReport>;
  } catch {
    const remedy = 'Give the --out folder of a run that is done and has receivers, or a project.';
    throw new InputError({ file, message: 'This is not the record of a finished run with traces.', remedy });
  }
}

export function loadRunFolder(folder: string): ExportedRun {
  const { traces: layout, receivers, precision, model, sources } = readRunReport(folder);
  const header = { ...layout, stations: receivers };
  const path = join(folder, SAMPLES_FILE);
  const channels = layout.quantities.reduce((sum, quantity) => sum + channelCount(header, quantity), 0);
  if (entryAt(path)?.size !== channels * layout.sampleCount * (precision === 'double' ? 8 : 4)) {
    const message = 'It is missing, or is not of the size that run.json gives.';
    throw new InputError({ file: path, message, remedy: 'Restore it, or run the model again.' });
  }
  const traces = emptyTraceSet(header, precision);
  const file = openSync(path, 'r');
  try {
    for (const piece of piecesOf(traces)) readSync(file, piece);
  } finally {
    closeSync(file);
  }
  return { traces, model, sources };
}
