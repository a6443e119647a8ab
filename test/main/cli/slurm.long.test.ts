import { existsSync } from 'node:fs';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { Unavailable } from '../../../scripts/toolchain/system.ts';
import { PARTITION, startSlurm } from '../../support/slurm.ts';
import { expectRefusal, MODEL, workspace } from './command-line.ts';
import { expectSameSweeps, SWEEP } from './sweeps.ts';

const started = await startSlurm().catch((error) => (error instanceof Unavailable ? error : Promise.reject(error)));
const slurm = started as Exclude<typeof started, Error>;
beforeEach(({ skip }) => skip(started instanceof Unavailable, String(started)));
afterAll(() => (started instanceof Unavailable ? undefined : started.stop()));

const OPTIONS = `--slurm --submit --partition ${PARTITION} --account waves --precision double`;

function cluster(model: string) {
  const here = workspace(model);
  const sweep = (options: string) => here.lobatto(`sweep model.yaml --out out --json ${options}`, slurm.env);
  const submit = async (options: string) => {
    const { status, stdout, stderr } = await sweep(options);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { ...here, sweep, submit, run: (number: number) => here.report(`out/runs/000${number}`) };
}

test('six runs through Slurm, with one task killed and one stopped, equal the local sweep', async () => {
  const here = cluster(SWEEP.replace('duration: 2', 'duration: 120'));
  const command = `${OPTIONS} --checkpoint-every 0.2`;
  const { job, tasks } = await here.submit(command);
  expect(tasks).toEqual([1, 2, 3, 4, 5, 6]);
  const cancel = async (task: number, ...options: string[]) => {
    const checkpoint = here.path(`out/runs/000${task}/checkpoint/state.bin`);
    await vi.waitUntil(() => existsSync(checkpoint), { timeout: 600_000, interval: 20 });
    slurm.ask('scancel', ...options, `${job}_${task}`);
  };
  await cancel(2, '--batch', '--signal=KILL');
  await cancel(4);
  await slurm.drained();
  const first = [1, 2, 3, 4, 5, 6].map(here.run);
  expect(first.map(({ status }) => status)).toEqual(['done', 'running', 'done', 'cancelled', 'done', 'done']);
  expect(existsSync(here.path('out/survey-1.segy'))).toBe(false);

  expect((await here.submit(command)).tasks).toEqual([2, 4]);
  await slurm.drained();
  for (const number of [1, 3, 5, 6]) expect(here.run(number)).toEqual(first[number - 1]);
  expect(here.run(2).resumedAt.step).toBeGreaterThan(0);
  expect(here.run(4).resumedAt.step).toBe(first[3].stepsDone);

  await here.succeed('sweep model.yaml --out local --precision double');
  expectSameSweeps(here.path('out'), here.path('local'));
  expect(await here.submit(command)).toMatchObject({ status: 'done', timing: { runs: 0 } });
});

test('a task stops at a checkpoint before its time limit, and is in the queue only once', async () => {
  const model = `${MODEL}time: { sampleEvery: 10 }\nsweep: [{ parameter: duration, values: [90000] }]\n`;
  const here = cluster(model);
  const command = `${OPTIONS} --time 1 --checkpoint-every 3600`;
  await here.submit(command);
  expect(await here.submit(command)).toMatchObject({ status: 'written', tasks: [] });
  here.write('model.yaml', model.replace('90000', '80000'));
  expectRefusal(await here.sweep(`${command} --replace`), /while Slurm has tasks/);
  here.write('model.yaml', model);
  await slurm.drained();
  const { status, stepsDone } = here.run(1);
  expect([status, stepsDone > 0]).toEqual(['cancelled', true]);

  // The folder remembers the options.
  expect(await here.submit('--submit')).toMatchObject({ tasks: [1], time: '00:01:00' });
  await expect.poll(() => here.run(1).resumedAt?.step, { timeout: 60_000 }).toBe(stepsDone);
  slurm.ask('scancel', `--partition=${PARTITION}`);
  await slurm.drained();
});
