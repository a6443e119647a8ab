import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/toolchain/system.ts';
import { startProgram } from '../main/cli/command-line.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Installs as npm does, as far as the launcher can tell, and is just as noisy. */
const NPM = `
import fs from 'node:fs';
console.log('added 1 package');
fs.appendFileSync('calls', process.argv[2] + ' ');
if (process.env.OFFLINE) process.exit(9);
const node = 'node_modules/node/bin/node' + (process.platform === 'win32' ? '.exe' : '');
fs.mkdirSync('node_modules/node/bin', { recursive: true });
if (!fs.existsSync(node)) fs.copyFileSync(process.execPath, node, fs.constants.COPYFILE_FICLONE);
const { a } = JSON.parse(fs.readFileSync('package-lock.json', 'utf8')).packages;
fs.writeFileSync('node_modules/.package-lock.json', JSON.stringify({ packages: { a } }));
`;

const TASKS = `export function runTask(name, args) { console.log(name, args.join('|'), process.execPath); return 2; }`;

function freshClone() {
  const root = scratchFolder();
  const write = (name: string, text: string) => writeFileSync(join(root, name), text);
  const lockAt = (version: string) => {
    const packages = { '': {}, a: { version }, elsewhere: { version, optional: true } };
    write('package-lock.json', JSON.stringify({ packages }));
  };
  for (const name of ['launch.js', 'toolchain']) {
    cpSync(join(ROOT, 'scripts', name), join(root, 'scripts', name), { recursive: true });
  }
  mkdirSync(join(root, 'scripts', 'tasks'));
  write('scripts/tasks/index.ts', TASKS);
  write('package.json', '{ "type": "module" }');
  write('npm.js', NPM);
  lockAt('1.0.0');
  const launch = (env = {}) =>
    startProgram(['scripts/launch.js', 'task', 'a b', '--c'], root, { npm_execpath: 'npm.js', ...env }).result;
  return { launch, lockAt, calls: () => readFileSync(join(root, 'calls'), 'utf8').trim() };
}

test("commands that start together install once, and pass on only the task's output and status", async () => {
  const { launch, lockAt, calls } = freshClone();
  for (const result of await Promise.all([launch(), launch(), launch()])) {
    expect(result).toMatchObject({ status: 2, stdout: expect.stringMatching(/^task a b\|--c .*lobatto test .*\n$/) });
  }
  expect((await launch()).stderr).toBe('');
  expect(calls()).toBe('ci');

  lockAt('1.0.1');
  await launch();
  expect(calls()).toBe('ci install');
});

test('an install that failed is tried again', async () => {
  const { launch, calls } = freshClone();
  expect(await launch({ OFFLINE: '1' })).toMatchObject({ status: 1, stdout: '' });
  expect((await launch()).status).toBe(2);
  expect(calls()).toBe('ci ci');
});
