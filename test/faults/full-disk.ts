import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { buildCli, CLI } from '../../scripts/tasks/build.ts';
import { MODEL, workspace } from '../main/cli/command-line.ts';
import { expectSameResults, LOSSY_MODEL, QUICK_RUN } from './run-faults.ts';
import { expectSaved, inspect, projectWith, savedIn, VICTIM } from './store-faults.ts';

/** The words of a shell that runs "$@" in the current folder, where little can be written. */
export type SmallDisk = (kilobytes: number) => string[];

/** With some lines of stations, the traces are far larger than the state. */
const BUSY_MODEL = MODEL.replace(
  /receivers:[^]*record/,
  'receivers: [{ name: L, line: { from: { x: 0, y: 0 }, to: { x: 3000, y: 3000 }, count: 50 } }]\nrecord',
).replace('duration: 2', 'duration: 20');

export function testFullDisk(smallDisk: SmallDisk) {
  function cramped(kilobytes: number, cwd: string, args: string[]) {
    const [program, ...words] = smallDisk(Math.round(kilobytes));
    const result = spawnSync(program, [...words, 'sh', process.execPath, ...args], { cwd, encoding: 'utf8' });
    expect(result.stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
    return result;
  }
  const lobatto = async (kilobytes: number, cwd: string, line: string) =>
    buildCli().then(() => cramped(kilobytes, cwd, [CLI, ...line.split(' ')]));

  test('a project keeps all that it acknowledged, and takes more once there is room', async () => {
    const path = await projectWith(0);
    const { stderr } = cramped(3000, dirname(path), [VICTIM, 'save', 'study.lobatto', '0']);
    expect(stderr).toMatch(/saved 7\n[^]*The disk .* The project is as it was before this change/);
    await expectSaved(path, savedIn(stderr));
  });

  test('a project with no room for its backup is not migrated', async () => {
    const path = await projectWith(20);
    const before = inspect(path);
    const [program, ...words] = smallDisk(Math.round(statSync(path).size / 1024 / 2));
    const command = [...words, 'sh', process.execPath, VICTIM, 'migrate', 'study.lobatto'];
    expect(spawnSync(program, command, { cwd: dirname(path), encoding: 'utf8' }).stderr).toMatch(/no backup could/);
    expect(inspect(path)).toEqual(before);
    expect(readdirSync(dirname(path))).toEqual(['study.lobatto']);
  });

  test('a run with no room for checkpoints says so, and finishes', async () => {
    const here = workspace(LOSSY_MODEL);
    await here.succeed(`${QUICK_RUN} --out unbroken`);
    const { status, stderr } = await lobatto(900, here.path(), `${QUICK_RUN} --out out --checkpoint-every 0.01`);
    expect(stderr).toMatch(/warning: No checkpoint could be made at step \d+\. The (disk|file)/);
    expect(status).toBe(0);
    expectSameResults(here);
  });

  test('a run with no room for its traces fails, and is resumed once there is room', async () => {
    const here = workspace(BUSY_MODEL);
    const run = `${QUICK_RUN} --format mseed --checkpoint-every 0.001`;
    await here.succeed(`${run} --out unbroken`);
    const room = (0.8 * statSync(here.path('unbroken', 'traces.bin')).size) / 1024;
    const { status, stderr } = await lobatto(room, here.path(), `${run} --out out`);
    expect(stderr).toMatch(/The run failed after .* The (disk|file) .*Add --resume/);
    expect(status).toBe(1);
    expect(existsSync(here.path('out', 'seismograms'))).toBe(false);
    expect((await here.succeed(`${run} --out out --resume`)).stderr).toMatch(/Going on from step/);
    expectSameResults(here);
  });

  test('an export with no room leaves nothing', async () => {
    const here = workspace(BUSY_MODEL);
    await here.succeed(`${QUICK_RUN} --out out`);
    const { status, stderr } = await lobatto(100, here.path(), 'export out --format csv,segy --out exported');
    expect(stderr).toMatch(/^error: .*The (disk|file)/m);
    expect(status).toBe(1);
    expect(readdirSync(here.path()).sort()).toEqual(['model.yaml', 'out']);
  });
}
