import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type AnswerChoice, answerFiles, answerRecord, recordFile } from '../../core/exports/response/answer-files.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Model } from '../../core/model/schema.ts';
import type { Answer, Question } from '../../core/response/question.ts';
import { writeWhole, writeWholeInto } from '../io/whole-files.ts';
import { requireWritable } from './writable.ts';

/** So that the usual names only ever hold what has converged. */
export const STALLED_FOLDER = 'stalled';

const OUR_NAME = /^(stalled\/)?[a-z][\w.+-]*\.(csv|tif|svg)$/;
const earlierRecord = z.looseObject({ files: z.array(z.string().regex(OUR_NAME)) });

export function checkAnswerFolder(folder: string, kind: Question['kind']): void {
  if (folder === '') throw new InputError({ message: '--out is empty.', remedy: 'Name a folder.' });
  for (const path of [folder, join(folder, STALLED_FOLDER)]) requireWritable(path, 'folder', '--out');
  requireWritable(join(folder, `${kind}.json`), 'file', '--out');
}

/** With no readable record, no file is known to be ours. */
function earlierFiles(folder: string, kind: Question['kind']): string[] {
  try {
    return earlierRecord.parse(JSON.parse(readFileSync(join(folder, `${kind}.json`), 'utf8'))).files;
  } catch {
    return [];
  }
}

/** Takes the place of an earlier solve of the same kind, whose files could pass for this one's. Gives the record. */
export async function writeAnswer(folder: string, model: Model, answer: Answer, choice: AnswerChoice): Promise<object> {
  const within = answer.status === 'stalled' ? `${STALLED_FOLDER}/` : '';
  const earlier = earlierFiles(folder, answer.kind);
  const files: string[] = [];
  await writeWholeInto(join(folder, within), async (stage) => {
    for await (const { name, bytes } of answerFiles(model, answer, choice)) {
      writeFileSync(join(stage, name), bytes);
      files.push(within + name);
    }
  });
  for (const name of earlier) if (!files.includes(name)) rmSync(join(folder, name), { force: true });
  const stalled = join(folder, STALLED_FOLDER);
  if (existsSync(stalled) && readdirSync(stalled).length === 0) rmdirSync(stalled);
  const record = answerRecord(model, answer, files, choice.look);
  const { name, bytes } = recordFile(answer, record);
  writeWhole(join(folder, name), bytes);
  return record;
}
