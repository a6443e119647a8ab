import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { checkpointIn, expectSameResults, LOSSY_MODEL, QUICK_RUN, type Workspace } from '../../faults/run-faults.ts';
import { expectRefusal, workspace } from './command-line.ts';

beforeEach(({ skip }) => skip(process.platform === 'win32', 'Windows cannot send a signal to one process'));

async function stopEarly(here: Workspace, command: string, signal: NodeJS.Signals) {
  const { child, result } = here.start(`${command} --checkpoint-every 0.1`);
  const from = (await checkpointIn(here).peek())?.step;
  await expect
    .poll(async () => (await checkpointIn(here).peek())?.step, { timeout: 120_000, interval: 5 })
    .not.toBe(from);
  child.kill(signal);
  expect(await result).toMatchObject({ status: 1, stderr: expect.stringMatching(/Add --resume/) });
  expect((await checkpointIn(here).peek())?.step).toBe(here.report().stepsDone);
}

test('a run stopped by each signal goes on to the traces, frames and maps of an unbroken one', async () => {
  const here = workspace(LOSSY_MODEL.replace('duration: 12', 'duration: 30'));
  const run = `${QUICK_RUN} --format csv,paraview --frames 2`;
  await here.succeed(`${run} --out unbroken`);
  for (const signal of ['SIGINT', 'SIGTERM'] as const) await stopEarly(here, `${run} --out out --resume`, signal);
  // The device need not be named again.
  await here.succeed('run model.yaml --format csv,paraview --out out --resume');
  expectSameResults(here);
  expect(readdirSync(here.path('out')).sort()).toEqual(['paraview', 'run.json', 'seismograms', 'traces.bin']);

  const report = here.report();
  expect((await here.succeed(`${run} --out out --resume`)).stderr).toMatch(/is done already/);
  expect(here.report()).toEqual(report);
});

test('a checkpoint that is damaged, or of another run, is refused and left as it was', async () => {
  const here = workspace(LOSSY_MODEL.replace('duration: 12', 'duration: 3000'));
  await stopEarly(here, `${QUICK_RUN} --out out`, 'SIGTERM');
  cpSync(here.path('out'), here.path('kept'), { recursive: true });
  const refuses = async (message: RegExp, command = QUICK_RUN) => {
    const before = readFileSync(checkpointIn(here).path);
    expectRefusal(await here.lobatto(`${command} --out out --resume`), message);
    expect(readFileSync(checkpointIn(here).path).equals(before)).toBe(true);
    expect(here.report()).toEqual(here.report('kept'));
    rmSync(here.path('out'), { recursive: true });
    cpSync(here.path('kept'), here.path('out'), { recursive: true });
  };
  const spoil = (name: string, how: (bytes: Buffer) => Buffer) =>
    writeFileSync(here.path('out', 'checkpoint', name), how(readFileSync(here.path('out', 'checkpoint', name))));
  const flipABit = (bytes: Buffer) => bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte)) as Buffer;

  spoil('state.bin', flipABit);
  await refuses(/checkpoint is damaged/);
  spoil('state.bin', (bytes) => bytes.subarray(0, -1));
  await refuses(/checkpoint is damaged/);
  spoil('traces.spool', flipABit);
  await refuses(/damaged/);
  await refuses(/in single precision/, 'run model.yaml --precision double');
  here.write('model.yaml', here.read('model.yaml').replace('rho: 2500', 'rho: 2501'));
  await refuses(/of another model/);
});

test('a folder that another run is writing into is refused', async () => {
  const here = workspace(LOSSY_MODEL.replace('duration: 12', 'duration: 3000'));
  const { child, said, result } = here.start(`${QUICK_RUN} --out out`);
  await said(/Set-up took/);
  const second = await here.lobatto(`${QUICK_RUN} --out out`);
  child.kill('SIGKILL');
  await result;
  expectRefusal(second, /Another run is writing into this folder/);
});
