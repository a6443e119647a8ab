import { join } from 'node:path';
import { formatCount, formatFigure, formatSeconds } from '../../core/exports/amounts.ts';
import { stationCode } from '../../core/exports/figure/format.ts';
import { reportIfUnplaced } from '../../core/exports/geotiff-map.ts';
import type { MapFormat } from '../../core/exports/response/answer-files.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Model } from '../../core/model/schema.ts';
import { type Look, look as lookSchema } from '../../core/model/schema/responses.ts';
import { answerQuestion } from '../../core/response/answer.ts';
import { type Answer, type Question, residualText, summarise, wavePrecisionOf } from '../../core/response/question.ts';
import { checkAnswerFolder, STALLED_FOLDER, writeAnswer } from './answer-folder.ts';
import { chooseBackend, type SolverFlags, tuningFor, withBackend } from './device.ts';
import { located, openInput } from './input.ts';
import { RunFailure } from './simulate.ts';
import { SolveProgress } from './solve-progress.ts';
import { print, printJson, say, table, warn } from './terminal.ts';

export interface SolveFlags extends Omit<SolverFlags, 'precision' | 'variant'>, Omit<Question, 'kind'> {
  readonly out: string;
  readonly format?: readonly MapFormat[];
  readonly save?: string;
  readonly look?: Omit<Look, 'wavelength'>;
  readonly wavelength?: number;
}

/** More stations than this are left to the file. */
const MOST_PRINTED = 20;

export async function solve(kind: Question['kind'], path: string, flags: SolveFlags): Promise<void> {
  const { method, frequencies, precision, preconditioner, tolerance, out, save } = flags;
  const question = { kind, method, frequencies, precision, preconditioner, tolerance };
  const device = chooseBackend({ ...flags, precision: wavePrecisionOf(question) });
  checkAnswerFolder(out, kind);
  if (save !== undefined) (await import('./project.ts')).checkSaveTarget(save);
  const input = await openInput(path, flags.model);
  const { model } = input;
  const look = lookOf(model, flags);
  warn(input.warnings);

  const progress = new SolveProgress();
  const solved = await withBackend(device, (backend) => {
    say(`Solving "${model.name}" on ${backend.info.adapter}.`);
    return located(input, () =>
      answerQuestion(model, backend, question, { ...tuningFor({}), onProgress: (now) => progress.update(now) }),
    );
  }).finally(() => progress.clear());
  const warnings = input.locate(solved.warnings);
  warn(warnings);
  const answer = { ...solved, warnings: [...input.warnings, ...warnings] };

  const record = await writeAnswer(out, model, answer, { formats: flags.format, look });
  if (flags.format?.includes('geotiff')) reportIfUnplaced(model, (note) => say(`note: ${note}`));
  if (save !== undefined) {
    await (await import('./project.ts')).saveAnswer(save, input.document, question, answer);
    say(`Saved the result in ${save}.`);
  }
  if (flags.json) printJson(record);
  const { stall } = summarise(answer);
  if (stall) throw new RunFailure(`${stall} What it reached is in ${join(out, STALLED_FOLDER)}.`);
  if (!flags.json) print([stationTable(answer), describeEnd(answer, out)].filter(Boolean).join('\n\n'));
}

function lookOf(model: Model, { look, wavelength }: SolveFlags): Look | undefined {
  if (look ?? model.static?.look)
    return lookSchema.parse({ ...model.static?.look, ...look, ...(wavelength && { wavelength }) });
  if (wavelength === undefined) return undefined;
  throw new InputError({
    message: '--wavelength needs a line of sight.',
    remedy: 'Add --look AZIMUTH,INCIDENCE, or static.look to the model.',
  });
}

function stationTable(answer: Answer): string | undefined {
  const codes = answer.stations.map(stationCode);
  if (codes.length === 0 || codes.length > MOST_PRINTED) return undefined;
  if (answer.kind === 'static') {
    const rows = answer.offsets.map((offset, index) => [codes[index], ...offset.map((part) => part.toExponential(3))]);
    return table([['Station', 'East (m)', 'North (m)', 'Up (m)'], ...rows], 1);
  }
  const rows = codes.map((code, index) => {
    const peak = answer.lines.reduce((best, line) =>
      line.stationAmplification[index] > best.stationAmplification[index] ? line : best,
    );
    return [code, formatFigure(peak.stationAmplification[index]), `${peak.frequency} Hz`];
  });
  return table([['Station', 'Largest amplification', 'At'], ...rows], 1);
}

function describeEnd(answer: Answer, out: string): string {
  const { elements, iterations = 0, residual, precision, seconds } = summarise(answer);
  const work =
    residual === undefined
      ? ''
      : `, ${formatCount(iterations)} iterations in ${precision} precision, to a residual of ${residualText(residual)}`;
  return `Done in ${formatSeconds(seconds)}: ${formatCount(elements)} elements${work}. The results are in ${out}`;
}
