import { readModel } from '../../core/formats/model-file.ts';
import { packData } from '../../core/formats/packed-data.ts';
import { piecesOf } from '../../core/formats/pieces.ts';
import { loadDocument } from '../../core/formats/stored-document.ts';
import { describeProblem } from '../../core/model/input-error.ts';
import { answerQuestion } from '../../core/response/answer.ts';
import { type AnswerSummary, summarise } from '../../core/response/question.ts';
import type { ResponseProgress } from '../../core/response/results.ts';
import type { Backend } from '../../core/solver/backend.ts';
import type { SolveJob } from '../../main/app/ipc/messages.ts';
import type { Client } from '../../main/app/ipc/table.ts';
import { measurementsOf } from './device.ts';

const PROGRESS_INTERVAL_MS = 50;

/** One static or harmonic solve, with its progress and its result passed on to the main process. */
export async function solve(job: SolveJob, backend: Backend, main: Client<'engine'>): Promise<AnswerSummary> {
  const model = readModel(await loadDocument(job.document, main.getPiece));
  // A project that can take no more will refuse the result.
  const onLog = (message: string): void => void main.log(message).catch(() => undefined);
  let reported = { stage: '', time: 0 };
  const onProgress = (progress: ResponseProgress): void => {
    if (progress.stage === reported.stage && performance.now() - reported.time < PROGRESS_INTERVAL_MS) return;
    reported = { stage: progress.stage, time: performance.now() };
    void main.solving(progress);
  };
  // The 16-bit modes are for seismograms, and a solve has a precision of its own.
  const device = backend.info.backend === 'gpu' ? backend.inPrecision('single') : backend;
  const watch = { onLog, onProgress, onTuning: onLog, measurements: measurementsOf(main) };
  const answer = await answerQuestion(model, device, job.question, watch);
  for (const warning of answer.warnings) onLog(`Warning: ${describeProblem(warning)}`);
  let index = 0;
  for (const piece of piecesOf(packData(answer))) await main.answerPiece({ index: index++, piece });
  return summarise(answer);
}
