import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { peaksOf } from '../../../core/sweep/peaks.ts';
import { readRunFolder } from '../../../main/io/stored-traces.ts';
import { storedPeaks } from '../../../main/store/sweep-results.ts';
import { gpuTest } from '../../support/gpu.ts';
import { openProject } from '../store/fixtures.ts';
import { expectRefusal, MODEL, workspace } from './command-line.ts';
import { expectSameSweeps, SWEEP } from './sweeps.ts';

const QUICK = '--backend cpu --precision single --threads 1';
const TERRAIN = 'ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 3000\n0 10\n20 30\n';
const ON_WINDOWS = process.platform === 'win32';

async function expectRunsAsAlone(device: string) {
  const here = workspace(SWEEP);
  const { status, timing, files } = await here.json(`sweep model.yaml --out out ${device}`);
  expect({ status, ...timing }).toMatchObject({ status: 'done', runs: 6, reusedSetups: 4 });
  expect(files).toEqual(expect.arrayContaining(['runs.csv', 'peaks.csv', 'survey-1.segy', 'survey-2.segy']));
  here.write('alone.yaml', MODEL.replace('vs: 2300', 'vs: 2100').replace('x: 1400', 'x: 1900'));
  const { dt } = here.report('out/runs/0006');
  here.write('alone.yaml', `${here.read('alone.yaml')}time: { step: ${dt} }\n`);
  await here.succeed(`run alone.yaml --out alone ${device}`);
  const samples = (folder: string) => readFileSync(here.path(folder, 'traces.bin'));
  expect(samples('out/runs/0006').equals(samples('alone'))).toBe(true);
  expect(samples('out/runs/0005').equals(samples('alone'))).toBe(false);
}

test('a run that takes over a set-up gives the samples of its model run alone', () => expectRunsAsAlone(QUICK));
gpuTest('so does one that takes over a GPU’s buffers', () => expectRunsAsAlone('--backend gpu'));

test('the same command runs only what is missing, and never mixes models or precisions', async () => {
  const here = workspace(SWEEP);
  const sweep = `sweep model.yaml --out out ${QUICK}`;
  await here.succeed(sweep);
  cpSync(here.path('out'), here.path('whole'), { recursive: true });
  rmSync(here.path('out/runs/0002'), { recursive: true });
  here.write('out/runs/0005/traces.bin', 'cut short');
  expect((await here.json('sweep out --collect')).files).not.toContain('survey-1.segy');
  expect((await here.json(sweep)).timing.runs).toBe(2);
  expectSameSweeps(here.path('out'), here.path('whole'));

  expectRefusal(await here.lobatto('sweep out --precision double'), /6 runs in another precision/);
  here.write('model.yaml', SWEEP.replace('2100', '2000').replace('Small box', 'Renamed'));
  expectRefusal(await here.lobatto(sweep), /3 runs that the model no longer gives: 4, 5 and 6/, /--replace/);
  expectSameSweeps(here.path('out'), here.path('whole'));
  expect((await here.json(`${sweep} --replace`)).timing.runs).toBe(3);
  expect(here.report('out/runs/0004').model.layers[0].vs).toBe(2000);
});

test('a run that fails leaves the others to be done', async () => {
  const here = workspace(`${MODEL}sweep: [{ parameter: sources.0.force.x, values: [1.0e12, 2.0e12, 3.0e12] }]\n`);
  await here.succeed('sweep model.yaml --out out --collect');
  here.write('out/models/0002.yaml', 'lobatto: 1\n');
  const { status, stderr } = await here.lobatto(`sweep out ${QUICK}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/2 done and 1 failed/)]);
  expect(here.read('out/runs.csv')).toMatch(/^2,2000000000000,failed,/m);
});

test('a sweep over files goes into a project a part at a time, and runs from there', async () => {
  const here = workspace(
    `${MODEL}sweep: [{ parameter: terrain, values: [{ file: a/hill.asc }, { file: b/hill.asc }] }]\n`,
  );
  for (const [folder, top] of [
    ['a', 100],
    ['b', 300],
  ] as const) {
    mkdirSync(here.path(folder));
    here.write(`${folder}/hill.asc`, TERRAIN.replace(/30\n$/, `${top}\n`));
  }
  await here.succeed(`sweep model.yaml --out out ${QUICK}`);
  const heights = [1, 2].map((run) => here.report(`out/runs/000${run}`).receivers[0].position[2]);
  expect(heights[1]).toBeGreaterThan(heights[0] + 10);
  rmSync(here.path('out/runs/0002'), { recursive: true });
  await here.succeed('sweep out --collect --save study.lobatto');
  const project = openProject(here.path('study.lobatto'));
  expect(project.runs.summary(1).tally).toEqual({ done: 1, interrupted: 1 });
  await here.succeed(`sweep out ${QUICK} --save study.lobatto`);
  expect(project.runs.list().map(({ status }) => status)).toEqual(['done', 'done', 'done']);

  await here.succeed(`sweep study.lobatto --out again ${QUICK}`);
  const stored = await project.results.traces(3);
  expect(stored.data).toEqual((await readRunFolder(here.path('again/runs/0002'))).traces.data);
  expect(await storedPeaks(project, 3)).toEqual(expect.arrayContaining(peaksOf(stored)));

  project.runs.setDeleted(1, true);
  await project.emptyTrash();
  expect([project.runs.list(), project.results.tracePage(3, 0).chunks]).toEqual([[], []]);
});

gpuTest('a task that was given a GPU does not spend its time on a software adapter', async () => {
  const here = workspace(SWEEP);
  await here.succeed('sweep model.yaml --out out --slurm');
  const env = { ...process.env, SLURM_ARRAY_TASK_ID: '1' };
  const { status, stderr } = spawnSync('bash', ['job.sh'], { cwd: here.path('out'), env, encoding: 'utf8' });
  const isSoftware = stderr.includes('software WebGPU');
  expect([status, stderr.includes('Vulkan driver')], stderr).toEqual([Number(isSoftware), isSoftware]);
});

test('a squeue that fails stops a sweep only if that was submitted', async ({ skip }) => {
  skip(ON_WINDOWS, 'Windows runs no scripts by name');
  const here = workspace(SWEEP);
  writeFileSync(here.path('squeue'), '#!/bin/sh\necho no controller >&2\nexit 1\n', { mode: 0o755 });
  const lobatto = (line: string) => here.lobatto(line, { PATH: here.path() });
  expect(await lobatto('sweep model.yaml --out out --submit')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no sbatch here/),
  });
  expect((await lobatto('sweep out --collect')).status).toBe(0);
  here.write('out/logs/7_1.log', '');
  expect(await lobatto('sweep out')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no controller\n.*delete/),
  });
});

test('bad input is refused before anything is written', async () => {
  const here = workspace(SWEEP.replace('2100', '9000'));
  expectRefusal(await here.lobatto('sweep model.yaml --out out'), /model.yaml:19.*In run 4/);
  expectRefusal(await here.lobatto('check model.yaml'), /In run 4/);
  here.write('model.yaml', SWEEP);
  expectRefusal(await here.lobatto('sweep model.yaml --out out --partition gpu'), /without --slurm/);
  expectRefusal(await here.lobatto('sweep model.yaml --out out --slurm --time 2h'), /--time.*H:MM:SS/);
  expect(existsSync(here.path('out'))).toBe(false);
  mkdirSync(here.path('models'));
  expectRefusal(await here.lobatto('sweep model.yaml --out .'), /holds models, and no sweep/);
});

test('no name or path becomes a command, and a job’s folder runs wherever it is moved', async ({ skip }) => {
  skip(ON_WINDOWS, 'Windows has no bash');
  const trap = `a'"; touch pwned; $(touch pwned) \`touch pwned\` #`;
  const name = `${trap}\n#SBATCH --wrap=id\ntouch pwned`;
  const model = `${MODEL.replace('Small box', () => JSON.stringify(name))}terrain: { file: ${JSON.stringify(`${trap}.asc`)} }
sweep: [{ parameter: sources.0.name, values: ${JSON.stringify([name, trap])} }]\n`;
  const here = workspace(SWEEP.replace(/^sweep:[^]*/m, 'sweep: [{ parameter: duration, values: [1, 2] }]'));
  here.write(`${trap}.yaml`, model);
  here.write(`${trap}.asc`, TERRAIN);
  const options = ['--slurm', '--gpus', '0', '--cpus', '1'];
  await here.succeed(['sweep', `${trap}.yaml`, '--out', trap, ...options]);
  await here.succeed(['sweep', 'model.yaml', '--out', 'plain', ...options]);
  const scriptOf = (folder: string) => here.read(`${folder}/job.sh`).replace(/lobatto-[\da-f]{8}/, '');
  expect(scriptOf(trap)).toBe(scriptOf('plain'));

  const moved = here.path(`${trap}\nmoved`);
  renameSync(here.path(trap), moved);
  for (const file of [`${trap}.yaml`, `${trap}.asc`]) rmSync(here.path(file));
  for (const task of ['2', '1']) {
    const env = { ...process.env, SLURM_ARRAY_TASK_ID: task };
    const { status, stderr } = spawnSync('bash', ['job.sh'], { cwd: moved, env, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    expect(existsSync(`${moved}/peaks.csv`)).toBe(task === '1');
  }
  expect(readdirSync(here.path(), { recursive: true }).filter((path) => /(^|\/)pwned$/.test(`${path}`))).toEqual([]);
});
