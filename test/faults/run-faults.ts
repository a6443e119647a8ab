import { existsSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { CheckpointFile } from '../../main/io/checkpoint-file.ts';
import { MODEL, workspace } from '../main/cli/command-line.ts';
import { killAfter, type Moments, whenSaid } from './moments.ts';

export type Workspace = ReturnType<typeof workspace>;

/** With losses and a sponge, so that there is more to a state than the field. A second or two on the CPU. */
export const LOSSY_MODEL = MODEL.replace('elements: 2', 'elements: 2, qs: 200')
  .replace('sides: stacey, bottom: stacey', 'spongeElements: 2')
  .replace('duration: 2', 'duration: 12');

export const QUICK_RUN = 'run model.yaml --backend cpu --precision single --threads 1';

export const checkpointIn = (here: Workspace) => new CheckpointFile(here.path('out', 'checkpoint', 'state.bin'));

export function expectSameResults(here: Workspace, reference = 'unbroken') {
  const { status, files } = here.report();
  expect({ status, files }).toEqual({ status: 'done', files: here.report(reference).files });
  // StationXML says when it was made.
  for (const file of ['traces.bin', ...files.filter((name: string) => !name.endsWith('.xml'))])
    expect(readFileSync(here.path('out', file)).equals(readFileSync(here.path(reference, file))), file).toBe(true);
}

/** Kills a run again and again, with `--resume` each time. Whenever it reaches its end, another is begun. */
export async function killWhileRunning(kills: number, moments: Moments, aim: 'anywhere' | 'at a checkpoint') {
  const here = workspace(LOSSY_MODEL);
  const { loopSeconds } = await here.json(`${QUICK_RUN} --out unbroken`);
  const command = `${QUICK_RUN} --out out --resume --checkpoint-every ${loopSeconds / 12}`;
  const partial = `${checkpointIn(here).path}.partial`;
  const counts = { kills: 0, midCheckpoint: 0, resumed: 0, runsCompared: 0 };
  let reached = 0;
  const finish = () => {
    expectSameResults(here);
    rmSync(here.path('out'), { recursive: true });
    counts.runsCompared++;
    reached = 0;
  };
  while (counts.kills < kills) {
    const run = here.start(command);
    // Some kills come during set-up, and while the state is being put back.
    await whenSaid(run, aim === 'anywhere' ? /Setting up/ : /Set-up took/);
    if (aim === 'at a checkpoint') {
      await setTimeout(moments(500 * loopSeconds));
      while (!existsSync(partial) && run.child.exitCode === null) await setTimeout(1);
    }
    const said = await killAfter(run, moments(aim === 'anywhere' ? 500 + 500 * loopSeconds : 10));
    expect(said).not.toMatch(/error|No checkpoint could/);
    if (run.child.signalCode) counts.kills++;
    if (existsSync(partial)) counts.midCheckpoint++;
    if (reached > 0 && /Set-up took/.test(said)) {
      expect(said).toContain(`Going on from step ${reached.toLocaleString('en')}.`);
      counts.resumed++;
    }
    if (existsSync(here.path('out', 'run.json')) && here.report().status === 'done') {
      finish();
    } else {
      const step = (await checkpointIn(here).peek())?.step ?? 0;
      expect(step).toBeGreaterThanOrEqual(reached);
      reached = step;
    }
  }
  await here.succeed(command);
  finish();
  return counts;
}
