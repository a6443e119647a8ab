// What a script gets from `import ... from 'lobatto'`: all of core's public face, and Node's files and devices.
import type { ExportedRun } from '../core/formats/exported-run.ts';
import type { TraceFormat } from '../core/formats/trace-formats.ts';
import type { Model } from '../core/model/schema.ts';
import { answerQuestion } from '../core/response/answer.ts';
import { type Answer, describeStall, type Question, wavePrecisionOf } from '../core/response/question.ts';
import type { ResponseOptions } from '../core/response/results.ts';
import { collectRun } from '../core/solver/collect.ts';
import type { Precision, RunOptions, RunRecord } from '../core/solver/run-types.ts';
import { chooseBackend, tuningFor, withBackend } from './cli/device.ts';
import { openInput } from './cli/input.ts';
import { saveTraces } from './io/trace-files.ts';
import { writeWholeInto } from './io/whole-files.ts';

export * from '../core/index.ts';
export { loadRunFolder as loadRun } from './io/stored-traces.ts';
export { loadTraces } from './io/trace-files.ts';

export interface SimulateOptions extends Pick<RunOptions, 'signal' | 'variant' | 'onProgress'> {
  readonly backend?: 'auto' | 'gpu' | 'cpu';
  readonly precision?: Precision;
  readonly threads?: number;
}

export interface FinishedRun extends ExportedRun {
  readonly record: RunRecord;
}

/** Reads a model file, a SPECFEM3D folder, or the model of a project that `name` gives. */
export async function loadModel(path: string, name?: string): Promise<Model> {
  return (await openInput(path, name)).model;
}

/** Runs a model on a device chosen as the command line does. Rejects unless every step was taken. */
export async function simulate(model: Model, options: SimulateOptions = {}): Promise<FinishedRun> {
  const { record, traces } = await withBackend(
    chooseBackend({ ...options, backend: options.backend ?? 'auto' }),
    (backend) => collectRun(model, backend, { ...options, ...tuningFor(options) }),
  );
  if (record.status !== 'done') throw new Error(record.error ?? 'The run was cancelled.', { cause: record });
  return { record, traces, model: record.model, sources: record.sources, band: record.band };
}

/** Finds the permanent displacement or the steady response, on a device chosen likewise. Rejects if it did not converge. */
export async function solve<Kind extends Question['kind']>(
  model: Model,
  question: Question & { readonly kind: Kind },
  options: Pick<SimulateOptions, 'backend' | 'threads'> & Pick<ResponseOptions, 'signal' | 'onProgress'> = {},
): Promise<Answer & { readonly kind: Kind }> {
  const { backend = 'auto', threads, ...watch } = options;
  const answer = await withBackend(
    chooseBackend({ backend, threads, precision: wavePrecisionOf(question) }),
    (device) => answerQuestion(model, device, question, { ...watch, ...tuningFor({}) }),
  );
  const stall = describeStall(answer);
  if (stall) throw new Error(stall, { cause: answer });
  return answer as Answer & { kind: Kind };
}

/** Writes traces into a folder, over any files of the same names. Gives their names, and what the formats could not hold. */
export function saveRun(
  folder: string,
  formats: readonly TraceFormat[],
  run: ExportedRun,
): Promise<{ files: string[]; notes: string[] }> {
  return writeWholeInto(folder, (stage) => saveTraces(stage, formats, run));
}
