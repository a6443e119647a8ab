import Sqlite from 'better-sqlite3';
import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PIECE_BYTES } from '../../../core/formats/pieces.ts';
import { InputError } from '../../../core/model/input-error.ts';
import { clearPlace } from '../../../main/store/claim.ts';
import { openDatabase } from '../../../main/store/database.ts';
import { Project } from '../../../main/store/project.ts';
import { frameAt, headerOf, layout, openProject, scratchFolder, setup, textOnly } from './fixtures.ts';

function alter(path: string, sql: string) {
  const database = new Sqlite(path);
  database.exec(sql);
  database.close();
}

describe('opening', () => {
  test('asks SQLite for commits that outlast a power cut', () => {
    const database = openDatabase(join(scratchFolder(), 'a.lobatto'), true);
    const settings = ['journal_mode', 'synchronous', 'fullfsync'].map((name) =>
      database.pragma(name, { simple: true }),
    );
    database.close();
    expect(settings).toEqual(['delete', 3, 1]);
  });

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

test('of two programs on one project the second may only read, until the first lets go', () => {
  const first = openProject();
  const second = openProject(first.path);
  expect([first.takeCharge(), second.takeCharge()]).toEqual(['taken', 'open elsewhere']);
  const id = first.models.create('A', textOnly('a'), 'Created');
  expect(second.models.read(id).text).toBe('a');
  expect(() => second.models.save(id, 'A', textOnly('b'))).toThrow(/can only be read/);
  expect(() => clearPlace(first.path, () => rmSync(first.path))).toThrow(/open in another Lobatto/);
  first.close();
  expect(openProject(first.path).takeCharge()).toBe('taken');
});

test('a project that is deleted while open refuses changes, and a copy rescues it', async ({ skip }) => {
  skip(process.platform === 'win32', 'Windows does not let an open file be deleted');
  const project = openProject();
  const id = project.models.create('A', textOnly('a'), 'Created');
  rmSync(project.path);
  expect(() => project.models.save(id, 'A', textOnly('b'))).toThrow(/moved or deleted/);
  const path = join(scratchFolder(), 'rescued.lobatto');
  await project.copyTo(path);
  expect(openProject(path).models.read(id).text).toBe('a');
});

test('a project in a folder that cannot be written opens for reading', ({ skip }) => {
  skip(process.platform === 'win32', 'Windows has no read-only folders');
  const { path, models } = openProject();
  const id = models.create('A', textOnly('a'), 'Created');
  // Root may write anywhere.
  const isRoot = process.geteuid!() === 0;
  chmodSync(path, 0o666);
  chmodSync(dirname(path), 0o555);
  if (isRoot) process.seteuid!('nobody');
  try {
    const reader = openProject(path);
    expect(reader.takeCharge()).toBe('read-only');
    expect(reader.models.read(id).text).toBe('a');
    expect(() => reader.models.setDeleted(id, true)).toThrow(/can only be read/);
  } finally {
    if (isRoot) process.seteuid!(0);
    chmodSync(dirname(path), 0o700);
  }
});

test('a changed bit in a trace or a file, which SQLite does not notice, is reported as damage', async () => {
  const project = openProject();
  const run = await addRun(project);
  const model = await project.findOrAddModel('B', { text: 'b', files: new Map([['f', Buffer.from('abc')]]) });
  alter(project.path, `UPDATE pieces SET bytes = x'616262'`);
  alter(project.path, `UPDATE trace_chunks SET samples = CAST(x'01' || zeroblob(length(samples) - 1) AS BLOB)`);
  await expect(project.results.traces(run)).rejects.toThrow(/damaged/);
  await expect(project.loadModel(model)).rejects.toThrow(/damaged/);
});
