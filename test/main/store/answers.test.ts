import { expect, test } from 'vitest';
import { packData, unpackData } from '../../../core/formats/packed-data.ts';
import { summarise } from '../../../core/response/question.ts';
import { ANSWERED_TEXT, HARMONIC, STALLED } from '../../support/answers.ts';
import { openProject } from './fixtures.ts';

test('a solve is kept with its question, and a second try replaces the pieces of the first', async () => {
  const project = openProject();
  const { runs, answers } = project;
  const model = await project.findOrAddModel('Hill', { text: ANSWERED_TEXT, files: new Map() });
  const question = { kind: 'static', tolerance: 1e-8 } as const;
  const run = runs.create(model, question);
  const read = () => unpackData((position) => answers.piece(run, position));

  const bytes = packData(HARMONIC);
  [bytes.subarray(0, 1001), bytes.subarray(1001)].forEach((piece, position) => answers.addPiece(run, position, piece));
  expect(await read()).toEqual(HARMONIC);
  expect(runs.summary(run).answer).toBeUndefined();

  const diverged = { ...STALLED, solve: { ...STALLED.solve, condition: Infinity } };
  answers.addPiece(run, 0, packData(diverged));
  answers.finish(run, summarise(diverged));
  expect(await read()).toEqual(diverged);
  expect(answers.piece(run, 1)).toBeUndefined();
  expect(runs.summary(run)).toMatchObject({
    question,
    status: 'stalled',
    error: expect.stringContaining('2.5e-5'),
    answer: { iterations: 40, seconds: 3 },
  });
  expect(runs.summary(runs.createVariant({ of: run, document: runs.document(run), note: '' })).question).toEqual(
    question,
  );

  runs.setDeleted(run, true);
  await project.emptyTrash();
  expect(answers.piece(run, 0)).toBeUndefined();
});
