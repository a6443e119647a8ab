import Sqlite from 'better-sqlite3';
import { randomBytes } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PIECE_BYTES } from '../../../core/formats/pieces.ts';
import { InputError } from '../../../core/model/input-error.ts';
import { Project } from '../../../main/store/project.ts';
import { frameAt, headerOf, layout, openProject, scratchFolder, setup, textOnly } from './fixtures.ts';

function alter(path: string, sql: string) {
  const database = new Sqlite(path);
  database.exec(sql);
  database.close();
}

describe('opening', () => {
  const spoilers: [string, RegExp, (path: string) => void][] = [
    ['a text file', /not a Lobatto project/, (path) => writeFileSync(path, 'lobatto: 1\n'.repeat(50))],
    [
      'a trigger',
      /damaged/,
      (path) => alter(path, 'CREATE TRIGGER t AFTER INSERT ON runs BEGIN DELETE FROM models; END'),
    ],
    ["another program's database", /not a Lobatto project/, (path) => alter(path, 'PRAGMA application_id = 7')],
    ['a newer format', /format 999.*newer Lobatto/, (path) => alter(path, 'PRAGMA user_version = 999')],
    ['a cut-off copy', /damaged or cut short/, (path) => truncateSync(path, 40_000)],
  ];

  test.each(spoilers)('refuses %s and leaves it as it was', (_, message, spoil) => {
    const path = join(scratchFolder(), 'study.lobatto');
    new Project(path, { create: true }).close();
    spoil(path);
    const before = readFileSync(path);
    expect(() => new Project(path, { create: true })).toThrow(InputError);
    expect(() => new Project(path)).toThrow(message);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test('an empty file is no project, but can be made one, as after a crash in its making', () => {
    const path = join(scratchFolder(), 'study.lobatto');
    writeFileSync(path, '');
    expect(() => new Project(path)).toThrow(/not a Lobatto project/);
    expect(openProject(path).models.list()).toEqual([]);
  });

  test('makes nothing unless asked', () => {
    const folder = scratchFolder();
    expect(() => new Project(join(folder, 'gone.lobatto'))).toThrow(/no such project/);
    expect(() => new Project(join(folder, 'a', 'b.lobatto'), { create: true })).toThrow(/folder does not exist/);
    expect(readdirSync(folder)).toEqual([]);
  });
});

test('a plain copy of an open project holds its models and their files', async () => {
  const project = openProject();
  const terrain = randomBytes(2 * PIECE_BYTES + 5);
  const files = new Map([
    ['dem/terrain.asc', terrain],
    ['empty.txt', Buffer.alloc(0)],
  ]);
  const id = await project.findOrAddModel('Hill', { text: '# é\n', files });
  expect(readdirSync(dirname(project.path))).toEqual(['study.lobatto']);

  const elsewhere = join(scratchFolder(), 'sent.lobatto');
  copyFileSync(project.path, elsewhere);
  const loaded = await openProject(elsewhere).loadModel(id);
  expect(loaded.text).toBe('# é\n');
  expect(terrain.equals(loaded.files.get('dem/terrain.asc')!)).toBe(true);
  expect(loaded.files.get('empty.txt')).toHaveLength(0);
});

test('a file is kept once, and goes with the last model that uses it', async () => {
  const project = openProject();
  const bytes = randomBytes(2_000_000);
  const add = (text: string) => project.findOrAddModel(text, { text, files: new Map([[text, Buffer.from(bytes)]]) });
  const [first, second] = [await add('a'), await add('b')];
  expect(await add('a')).toBe(first);
  expect(statSync(project.path).size).toBeLessThan(3_000_000);

  project.models.setDeleted(first, true);
  await project.emptyTrash();
  expect(bytes.equals((await project.loadModel(second)).files.get('b')!)).toBe(true);
  project.models.setDeleted(second, true);
  await project.emptyTrash();
  expect(statSync(project.path).size).toBeLessThan(1_000_000);
});

async function addRun(project: Project) {
  const run = project.runs.create(project.models.create('A', textOnly('a'), 'Created'));
  project.runs.saveSetup(run, setup, headerOf(100, 4000), layout);
  await project.results.addTraces(run, {
    firstSample: 0,
    sampleCount: 4000,
    data: { velocity: new Float64Array(1.2e6) },
  });
  await project.frames.write(project.runs.summary(run).cacheKey, layout, frameAt(0));
  return run;
}

test('emptying the trash gives back the space and the frames of a deleted run', async () => {
  const project = openProject();
  const run = await addRun(project);
  expect(statSync(project.path).size).toBeGreaterThan(9_600_000);
  project.runs.setDeleted(run, true);
  await project.emptyTrash();
  expect(statSync(project.path).size).toBeLessThan(1_000_000);
  expect(existsSync(project.frames.folder)).toBe(false);
  expect(project.models.list()).toHaveLength(1);
});

test('a saved copy replaces what was there, and has the runs and frames', async () => {
  const project = openProject();
  const run = await addRun(project);
  const path = join(scratchFolder(), 'copy.lobatto');
  writeFileSync(path, 'something else');
  await project.copyTo(path);
  const copy = openProject(path);
  expect(copy.runs.list()).toEqual(project.runs.list());
  expect(await copy.frames.read(copy.runs.summary(run).cacheKey, layout, 0)).toEqual(frameAt(0));
  expect(readdirSync(dirname(path)).sort()).toEqual(['copy.lobatto', 'copy.lobatto-cache']);
});
