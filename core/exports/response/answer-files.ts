import { textFile, type TraceFile } from '../../formats/trace-text.ts';
import { withoutData } from '../../model/bulk-data.ts';
import type { Model } from '../../model/schema.ts';
import type { Look } from '../../model/schema/responses.ts';
import { type Answer, describeStall } from '../../response/question.ts';
import { svgOf } from '../figure/svg-surface.ts';
import { geoTiffOf } from '../geotiff-map.ts';
import { amplificationMap, STATIC_MAPS, staticMap } from './maps.ts';
import { pageFor } from './page.ts';
import { offsetsCsv, responseCsv } from './tables.ts';

export const MAP_FORMATS = ['csv', 'geotiff', 'svg'] as const;
export type MapFormat = (typeof MAP_FORMATS)[number];

export interface AnswerChoice {
  /** Of the maps. The stations' table is always written. */
  readonly formats?: readonly MapFormat[];
  /** In place of the model's. */
  readonly look?: Look;
}

/** The stations' table, and then the maps. */
export async function* answerFiles(
  model: Model,
  answer: Answer,
  { formats = MAP_FORMATS, look = model.static?.look }: AnswerChoice = {},
): AsyncGenerator<TraceFile> {
  const isStatic = answer.kind === 'static';
  yield isStatic ? textFile('offsets.csv', offsetsCsv(answer)) : textFile('response.csv', responseCsv(answer));
  const maps = isStatic
    ? STATIC_MAPS.slice(0, look ? undefined : 1).map((name) => staticMap(name, model, answer, look))
    : answer.lines.map((line) => amplificationMap(model, answer, line));
  for (const [index, { stem, csv, bands, figure }] of maps.entries()) {
    if (formats.includes('csv') && !(isStatic && index > 0)) yield textFile(`${stem}.csv`, csv());
    if (formats.includes('geotiff')) yield await geoTiffOf(stem, model, answer.grid, bands());
    if (!formats.includes('svg')) continue;
    const drawn = figure();
    yield textFile(`${stem}.svg`, await svgOf(drawn, pageFor(drawn)));
  }
}

/** All that is known of a solve but its fields. `files` are those that were written with it. */
export function answerRecord(model: Model, answer: Answer, files: readonly string[], look?: Look): object {
  const common = { error: describeStall(answer), files, model: withoutData(model) };
  if (answer.kind === 'harmonic')
    return { ...answer, lines: answer.lines.map(({ frequency, solve }) => ({ frequency, solve })), ...common };
  const { map, offsets, ...record } = answer;
  return { ...record, look: look ?? model.static?.look, ...common };
}

export function recordFile({ kind }: Answer, record: object): TraceFile {
  return textFile(`${kind}.json`, `${JSON.stringify(record, null, 2)}\n`);
}
