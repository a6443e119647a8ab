import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { traceOf } from '../../../core/model/traces.ts';
import { Project } from '../../../main/store/project.ts';
import { expectRefusal, MODEL, workspace } from './command-line.ts';

const SAVE = 'run model.yaml --out out --backend cpu --save study.lobatto';

test('--save puts a run into a project, whose model can be run again', async () => {
  const here = workspace();
  await here.succeed(`${SAVE} --format specfem`);
  await here.succeed('run study.lobatto --out again --backend cpu --format specfem --save study.lobatto');
  expect((await here.json('compare again out')).worst).toBe(0);

  const project = new Project(here.path('study.lobatto'));
  const [models, runs] = [project.models.list(), project.runs.list()];
  const [document, traces] = [await project.loadModel(models[0].id), await project.results.traces(runs[0].id)];
  project.close();
  expect(models.map(({ name }) => name)).toEqual(['Small box']);
  expect(document.text).toBe(MODEL);
  expect(runs.map(({ status }) => status)).toEqual(['done', 'done']);

  const file = here.report().files.find((name: string) => /XX\.B\..XZ\.semv/.test(name));
  const written = here.read(`out/${file}`).trim().split('\n');
  const stored = traceOf(traces, 'velocity', 1, 2);
  expect(stored).toHaveLength(written.length);
  const middle = Math.floor(written.length / 2);
  expect(Number(written[middle].trim().split(/\s+/)[1]) / stored[middle]).toBeCloseTo(1, 5);
});

test('--model chooses among several', async () => {
  const here = workspace();
  await here.succeed(SAVE);
  here.write('model.yaml', MODEL.replace('Small box', 'Wider').replace('columns: [3, 3]', 'columns: [4, 3]'));
  await here.succeed(SAVE);

  expectRefusal(await here.lobatto('run study.lobatto --out x'), /2 models.*--model/, /"Small box"/, /"Wider"/);
  expectRefusal(await here.lobatto('run study.lobatto --out x --model Narrow'), /no model named "Narrow"/);
  expect((await here.json('run study.lobatto --out x --backend cpu --model Wider')).elements).toBe(24);
});

test('a file that is no project is refused before the run, and left alone', async () => {
  const here = workspace();
  const text = 'Notes, not a database.\n'.repeat(50);
  here.write('study.lobatto', text);
  expectRefusal(await here.lobatto(SAVE), /study\.lobatto/);
  expect(here.read('study.lobatto')).toBe(text);
  expect(existsSync(here.path('out'))).toBe(false);
});
