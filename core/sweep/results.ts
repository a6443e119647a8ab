import { group } from 'd3-array';
import type { ExportedRun, Report } from '../formats/exported-run.ts';
import { SurveyWriter } from '../formats/seismic/segy-survey.ts';
import { textFile } from '../formats/trace-text.ts';
import { countOf } from '../model/wording.ts';
import { peaksOf, PeakTally } from './peaks.ts';
import type { SweepOutline, SweepRun } from './sweep.ts';
import { peakRows, PEAKS_HEADING, runsTable, type RunState, spreadTable } from './tables.ts';

/** A sweep's runs, wherever they are kept. */
export interface SweepResults {
  readonly outline: SweepOutline;
  /** It may wait for the run to end, so that the results are written while the sweep goes on. */
  readonly stateOf: (run: SweepRun) => RunState | Promise<RunState>;
  /** Asked only of a run that is done and has stations. */
  readonly load: (run: SweepRun) => ExportedRun | Promise<ExportedRun>;
}

/** To be added to the end of the file that it names. With no bytes, that file is to be deleted. */
export interface ResultPiece {
  readonly name: string;
  readonly bytes?: Uint8Array;
}

/** Whether a file is one that `writeResults` could give. */
export function isResultFile(name: string): boolean {
  return /^(runs|peaks|peaks-by-run)\.csv$|^survey(-\d+)?(-channels\.csv|(-part-\d+)?\.segy)$/.test(name);
}

function headingOf(shots: readonly SweepRun[]): number[] {
  const [from = [0, 0], to = from] = [shots[0].shot?.at, shots.at(-1)?.shot?.at];
  return [to[0] - from[0], to[1] - from[1]];
}

/** The table of runs, their peaks with the median and spread, and SEG-Y for each survey that is whole. One run is held at a time. */
export async function* writeResults(
  { outline, stateOf, load }: SweepResults,
  report: Report,
): AsyncGenerator<ResultPiece> {
  const [tally, states] = [new PeakTally(), [] as RunState[]];
  const surveys = group(outline.runs, ({ shot }) => shot?.survey);
  for (const [number, runs] of surveys) {
    const stem = surveys.size > 1 ? `survey-${number}` : 'survey';
    const survey = { stem, name: outline.name, shots: runs.length, heading: headingOf(runs) };
    let [writer, written] = [undefined as SurveyWriter | undefined, 0];
    for (const run of runs) {
      const { status, stations } = (states[run.number - 1] = await stateOf(run));
      if (status !== 'done' || !stations) continue;
      const loaded = await load(run);
      const peaks = peaksOf(loaded.traces);
      yield textFile('peaks-by-run.csv', (tally.isEmpty ? PEAKS_HEADING : '') + peakRows(run.number, peaks));
      tally.add(peaks);
      if (run.shot?.number !== written + 1) continue;
      writer ??= new SurveyWriter(survey, loaded, report);
      if (writer.accepts(loaded)) {
        yield* writer.add(loaded);
        written++;
      } else {
        report(`There is no ${stem}.segy, since shot ${written + 1} has other stations or sample times than shot 1.`);
      }
    }
    // A part of a survey would pass for the whole.
    if (written < runs.length) yield* (writer?.files ?? []).map((name) => ({ name }));
    const lacking = runs.filter((run) => run.shot && states[run.number - 1].status !== 'done').length;
    if (lacking > 0) report(`${stem}.segy waits for ${countOf(lacking, 'more shot')}.`);
  }
  if (!tally.isEmpty) yield textFile('peaks.csv', spreadTable(tally.spreads()));
  yield textFile('runs.csv', runsTable(outline, states));
}
