import Sqlite from 'better-sqlite3';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openDatabase } from '../../main/store/database.ts';
import { MIGRATIONS } from '../../main/store/migrations.ts';
import { Project } from '../../main/store/project.ts';
import { ROOT } from '../../scripts/toolchain/system.ts';
import { startProgram } from '../main/cli/command-line.ts';
import { scratchFolder, textOnly } from '../main/store/fixtures.ts';
import { change, NEXT_MIGRATIONS } from './changes.ts';
import { killAfter, type Moments, whenSaid } from './moments.ts';

export const VICTIM = join(import.meta.dirname, 'victim.ts');

/** Checks a database's structure, and gives its format and a digest of all that it holds. */
export function inspect(path: string) {
  const database = new Sqlite(path, { fileMustExist: true });
  expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(database.pragma('foreign_key_check')).toEqual([]);
  const hash = createHash('sha256');
  const tables = database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`).pluck().all();
  for (const table of tables) {
    for (const row of database.prepare(`SELECT * FROM ${table} ORDER BY 1`).raw().iterate() as Iterable<unknown[]>)
      for (const value of row) hash.update(Buffer.isBuffer(value) ? value : `${value}\n`);
  }
  const format = database.pragma('user_version', { simple: true });
  database.close();
  return { format, content: hash.digest('hex') };
}

export async function projectWith(changes: number, folder = scratchFolder()) {
  const project = new Project(join(folder, 'study.lobatto'), { create: true });
  project.models.create('First', textOnly('first'), 'Created');
  for (let n = 0; n < changes; n++) await change(n).make(project, n);
  project.close();
  return project.path;
}

export const savedIn = (said: string) => [...said.matchAll(/^saved (\d+)$/gm)].map(([, n]) => Number(n));

/** Every change that was acknowledged is there, and whatever else is there can be read. */
export async function expectSaved(path: string, saved: number[]) {
  const project = new Project(path);
  try {
    for (const n of saved) await change(n).check(project, n);
    for (const { id } of project.models.list()) await project.loadModel(id);
    for (const { id, facts } of project.runs.list()) if (facts) await project.results.traces(id);
  } finally {
    project.close();
  }
  inspect(path);
}

export async function killWhileSaving(kills: number, moments: Moments) {
  const path = await projectWith(0);
  const saved: number[] = [];
  let midTransaction = 0;
  for (let kill = 0; kill < kills; kill++) {
    // The change that was under way is passed over, as it may or may not be there.
    const victim = startProgram([VICTIM, 'save', path, String((saved.at(-1) ?? 0) + 2)], ROOT);
    await whenSaid(victim, /saved/);
    const said = await killAfter(victim, moments(150));
    expect(said).toMatch(/^ready, taken\n(saved \d+\n)+$/);
    saved.push(...savedIn(said));
    if (existsSync(`${path}-journal`)) midTransaction++;
    await expectSaved(path, saved);
  }
  return { kills, midTransaction, acknowledged: saved.length };
}

export async function killWhileMigrating(kills: number, moments: Moments) {
  const original = await projectWith(120);
  const before = inspect(original);
  const begin = () => {
    const folder = scratchFolder();
    const path = join(folder, 'study.lobatto');
    copyFileSync(original, path);
    return { folder, path, victim: startProgram([VICTIM, 'migrate', path], ROOT) };
  };
  const duration = Number(/took (.*)/.exec((await begin().victim.result).stderr)![1]);
  const counts = { kills, midBackup: 0, midTransaction: 0, tooLate: 0 };
  for (let kill = 0; kill < kills;) {
    const { folder, path, victim } = begin();
    await whenSaid(victim, /ready/);
    if (/took/.test(await killAfter(victim, moments(duration)))) counts.tooLate++;
    else kill++;
    const left = readdirSync(folder);
    if (left.some((name) => name.endsWith('.partial'))) counts.midBackup++;
    if (left.includes('study.lobatto-journal')) counts.midTransaction++;

    openDatabase(path, false, NEXT_MIGRATIONS).close();
    expect(inspect(path)).toEqual({ ...before, format: MIGRATIONS.length + 1 });
    const backups = readdirSync(folder).filter((name) => name !== 'study.lobatto');
    expect(backups).toContain(`study (format ${MIGRATIONS.length}).lobatto`);
    for (const name of backups) expect(inspect(join(folder, name))).toEqual(before);
  }
  return counts;
}
