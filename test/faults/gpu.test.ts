import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { MODEL, workspace } from '../main/cli/command-line.ts';
import { skipWithoutGpu } from '../support/gpu.ts';
import { exhaustMemory, loseDevices } from './gpu-faults.ts';
import { expectSameResults, type Workspace } from './run-faults.ts';

skipWithoutGpu();

const RUN = 'run model.yaml --backend gpu --checkpoint-every 0.001';

function withFault(here: Workspace, fault: (...input: never[]) => void, ...input: number[]) {
  const webgpu = import.meta.resolve('webgpu');
  here.write('fault.mjs', `import { globals } from '${webgpu}'; (${fault})(globals, ${input});`);
  return { NODE_OPTIONS: `--import=${pathToFileURL(here.path('fault.mjs'))}` };
}

test('a device that is lost is opened again, three times at most, and the traces are those of an unbroken run', async () => {
  const here = workspace(MODEL.replace('duration: 2', 'duration: 30'));
  await here.succeed(`${RUN} --out unbroken`);

  const hopeless = await here.lobatto(`${RUN} --out out`, withFault(here, loseDevices, 99, 8));
  expect(hopeless.stderr.match(/The GPU was lost .* Starting it again/g)).toHaveLength(3);
  expect(hopeless.status).toBe(1);
  expect(here.report()).toMatchObject({ status: 'failed', error: expect.stringMatching(/The GPU was lost/) });

  const { status, stderr } = await here.lobatto(`${RUN} --out out`, withFault(here, loseDevices, 2, 20));
  expect(stderr.match(/Going on from step/g)).toHaveLength(2);
  expect(status).toBe(0);
  expectSameResults(here);
});

test("a card with too little memory says so, and the last run's results stay", async () => {
  const here = workspace();
  await here.succeed('run model.yaml --backend cpu --out out');
  const before = here.report();
  const { status, stderr } = await here.lobatto(`${RUN} --out out`, withFault(here, exhaustMemory));
  expect(stderr).toMatch(/too little free memory .* Lower the frequency/);
  expect(status).toBe(1);
  expect(here.report()).toEqual(before);
  await here.succeed('export out --format csv --out again');
});
