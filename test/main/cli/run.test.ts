import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VERSION } from '../../../core/version.ts';
import { CLI } from '../../../scripts/tasks/build.ts';
import { gpuTest } from '../../support/gpu.ts';
import { MODEL, startProgram, workspace } from './command-line.ts';

const RUN = 'run model.yaml --out out --backend cpu';

test('writes traces and a full record where the user stands', async () => {
  const here = workspace();
  const { stdout } = await here.succeed(`${RUN} --format specfem`);
  expect(stdout).toMatch(/^The seismograms are in out.seismograms\n$/);

  const report = here.report();
  expect(report).toMatchObject({
    status: 'done',
    version: VERSION,
    backend: 'cpu',
    adapter: expect.any(String),
    precision: 'double',
    ranks: 1,
    elements: 18,
    warnings: expect.any(Array),
    model: { name: 'Small box' },
    sources: [{ position: [1400, 1300, expect.closeTo(-900)] }],
    receivers: [{ name: 'A' }, { network: 'XX', name: 'B', position: [600, 2400, expect.closeTo(-300)] }],
  });
  for (const key of ['setupSeconds', 'loopSeconds', 'deviceBytes']) expect(report[key]).toBeGreaterThan(0);
  expect(Math.abs(report.steps * report.dt - 2)).toBeLessThan(2.01 * report.dt);

  const names = readdirSync(here.path('out', 'seismograms')).sort();
  expect(names).toHaveLength(2 * 3 * 2);
  expect(report.files).toEqual(names.map((name) => `seismograms/${name}`));
  const upward = here.read(`out/seismograms/${names.find((name) => /^XX\.A\..XZ\.semd$/.test(name))}`);
  const values = upward
    .trim()
    .split('\n')
    .map((line) => Number(line.trim().split(/\s+/)[1]));
  // The force pushes up, so the ground's largest motion is upward.
  expect(Math.max(...values)).toBeGreaterThan(-Math.min(...values));
});

test('--json prints the record and nothing else', async () => {
  const here = workspace();
  expect(await here.json(RUN)).toEqual(here.report());
});

test('a second run leaves none of the first, and deletes nothing that is not its own', async () => {
  const here = workspace();
  await here.succeed(`${RUN} --format specfem,csv`);
  here.write('out/seismograms/notes.txt', 'mine');
  here.write('out/seismograms/II.REAL.BXZ.semv', 'recorded');
  here.write('model.yaml', MODEL.replace('name: B', 'name: C'));
  await here.succeed(`${RUN} --format specfem`);

  const names = readdirSync(here.path('out', 'seismograms'));
  expect(names.filter((name) => !/^XX\.[AC]\..*\.sem[dv]$/.test(name))).toEqual(['notes.txt']);
  const [aside] = readdirSync(here.path('out')).filter((name) => name.startsWith('seismograms-earlier'));
  expect(readdirSync(here.path('out', aside))).toEqual(['II.REAL.BXZ.semv']);
});

test('Ctrl-C ends a run as cancelled, with no seismograms that look whole', async ({ skip }) => {
  skip(process.platform === 'win32', 'Windows cannot send a signal to one process');
  const here = workspace();
  await here.succeed(RUN);
  here.write('model.yaml', MODEL.replace('duration: 2', 'duration: 5000'));
  const { child, result, said } = here.start(RUN);
  await said(/Set-up took/);
  expect(here.report().status).toBe('running');
  // A terminal and npm both deliver it.
  child.kill('SIGINT');
  child.kill('SIGINT');

  const { status, stderr } = await result;
  expect(status).toBe(1);
  expect(stderr).toMatch(/cancelled after/);
  const report = here.report();
  expect(report.status).toBe('cancelled');
  expect(report.stepsDone).toBeLessThan(report.steps);
  expect(readdirSync(here.path('out')).sort()).toEqual(['checkpoint', 'run.json', 'unfinished']);
});

test('a run whose traces cannot be written is not done', async ({ skip }) => {
  skip(process.platform === 'win32', 'Windows cannot pause a process');
  const here = workspace(MODEL.replace('duration: 2', 'duration: 60'));
  const { child, result, said } = here.start(RUN);
  await said(/Set-up took/);
  child.kill('SIGSTOP');
  here.write('out/seismograms', 'in the way');
  child.kill('SIGCONT');
  expect((await result).status).toBe(1);
  expect(here.report()).toMatchObject({ status: 'failed', error: expect.stringMatching(/could not be written/) });
});

gpuTest('the GPU gives the traces of the CPU', async () => {
  const here = workspace();
  await here.succeed(RUN);
  expect(await here.json('run model.yaml --out gpu --backend gpu')).toMatchObject({ backend: 'gpu' });
  const { worst } = await here.json('compare gpu out');
  expect(worst).toBeGreaterThan(0);
  expect(worst).toBeLessThan(1e-4);
});

test('the bundle runs alone, on the CPU, where neither native package is present', async () => {
  const here = workspace();
  await here.succeed('--version');
  mkdirSync(here.path('kit'));
  copyFileSync(CLI, here.path('kit', 'cli.mjs'));
  const alone = (line: string) => startProgram(['kit/cli.mjs', ...line.split(' ')], here.path()).result;

  expect((await alone('run model.yaml --out out')).status).toBe(0);
  expect(here.report()).toMatchObject({ status: 'done', backend: 'cpu' });
  const refused = await alone('run model.yaml --out other --backend gpu');
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: Dawn .*--backend cpu\.\n$/) });
  expect(existsSync(here.path('other'))).toBe(false);
});
