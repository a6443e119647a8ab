import { writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { readModel, type ModelDocument } from '../../core/formats/model-file.ts';
import { withoutData } from '../../core/model/bulk-data.ts';
import { chooseTraces, type TraceChoice } from '../../core/formats/trace-choice.ts';
import type { TraceFormat } from '../../core/formats/trace-formats.ts';
import { outcomeOf } from '../../core/model/error-data.ts';
import { InputError, type Problem } from '../../core/model/input-error.ts';
import type { TraceSet } from '../../core/model/traces.ts';
import type { RunRecord } from '../../core/solver/run-types.ts';
import { loadDocument, loadInput } from '../io/load-input.ts';
import { saveTraces } from '../io/trace-files.ts';

interface Imported {
  readonly name: string;
  readonly document: ModelDocument;
  readonly warnings: readonly Problem[];
}

interface RunExport {
  readonly folder: string;
  readonly formats: readonly TraceFormat[];
  readonly choice: TraceChoice;
  readonly traces: TraceSet;
  readonly sources: RunRecord['sources'];
  readonly document: ModelDocument;
  /** Absent for a run that was interrupted or is still going. */
  readonly record?: RunRecord;
}

const TASKS = {
  /** A model file with faults is taken all the same, since the editor is the place to mend them. */
  importInput(path: string): Imported {
    try {
      const { model, document, warnings } = loadInput(path);
      return { name: model.name, document, warnings };
    } catch (error) {
      const document = error instanceof InputError && /\.(ya?ml|json)$/i.test(path) && loadDocument(path);
      if (!document || !/\blobatto"?\s*:/.test(document.text)) throw error;
      return { name: parse(path).name, document, warnings: error.problems };
    }
  },

  /** The folder has the layout of the command line's `--out`. Gives what the formats could not hold. */
  async exportRun({ folder, formats, choice, traces, sources, document, record }: RunExport): Promise<string[]> {
    const report = record ?? { status: 'unfinished', model: withoutData(readModel(document)) };
    const chosen = chooseTraces({ traces, model: report.model, sources }, choice);
    const { notes } = await saveTraces(join(folder, 'seismograms'), formats, chosen);
    writeFileSync(join(folder, 'run.json'), `${JSON.stringify({ ...report, choice, notes }, null, 2)}\n`);
    return notes;
  },
};

export type FileTasks = typeof TASKS;

const { name, input } = workerData as { name: keyof FileTasks; input: never };
parentPort?.postMessage(await outcomeOf<unknown>(() => TASKS[name](input)));
