import { answerFiles, answerRecord, recordFile } from '../../../core/exports/response/answer-files.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { Look } from '../../../core/model/schema/responses.ts';
import type { Answer } from '../../../core/response/question.ts';
import { lookFor } from '../answers/choices.svelte.ts';
import type { Workbench } from '../state/workbench.svelte.ts';
import type { NamedBytes } from './file-names.ts';
import { exportName } from './runs.ts';
import { saveFolder } from './saving.ts';

async function* withRecord(model: Model, answer: Answer, look: Look): AsyncGenerator<NamedBytes> {
  const names: string[] = [];
  for await (const file of answerFiles(model, answer, { look })) {
    names.push(file.name);
    yield file;
  }
  yield recordFile(answer, answerRecord(model, answer, names, look));
}

/** The folder that the command line would write for the chosen solve, with the line of sight that is on show. */
export async function exportAnswer(workbench: Workbench): Promise<void> {
  const { run, runSummary } = workbench;
  if (!run || !runSummary) return;
  await run.catchUp(runSummary);
  const name = exportName(workbench) + (runSummary.status === 'stalled' ? ' (not converged)' : '');
  if (run.answer) await saveFolder(name, withRecord(run.model, run.answer, lookFor(run.model)));
}
