import { spawnSync } from 'node:child_process';
import { compareTraces } from '../../main/io/compare-traces.ts';
import { loadTraces } from '../../main/io/trace-files.ts';
import { appCommand } from '../../scripts/app/driver.ts';
import { buildCli, CLI } from '../../scripts/tasks/build.ts';
import { softwareAdapterEnvironment } from '../../scripts/toolchain/lavapipe.ts';
import { expect, exportRun, modelTitle, readRecord, run, SMALL_MODEL, tab, test } from './fixtures.ts';

test.beforeAll(buildCli);

function lobatto(...args: string[]) {
  const env = { ...process.env, ...softwareAdapterEnvironment() };
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], { env, encoding: 'utf8' });
  test.skip(stderr.includes('No WebGPU adapter'), 'no WebGPU adapter for the command line');
  expect(status, stderr).toBe(0);
}

function worstMisfit(folder: string, reference: string) {
  const { stations, missing } = compareTraces(loadTraces(folder), loadTraces(reference));
  expect(missing).toEqual([]);
  expect(stations.map(({ coverage }) => coverage)).toEqual([1, 1, 1, 1]);
  return Math.max(...stations.map(({ misfit }) => misfit));
}

// Two adapters, or two versions of V8, may round differently; nothing else may differ.
for (const [backend, rounding] of [
  ['cpu', 1e-12],
  ['gpu', 2e-5],
] as const) {
  test(`the app's traces equal the command line's, on the ${backend}`, async ({ launch, file }) => {
    const model = file('small.yaml', SMALL_MODEL);
    lobatto('run', model, '--backend', backend, '--format', 'specfem', '--out', file('cli'));
    const app = await launch({ args: [model] });
    await app.menu('File', 'Settings…');
    await app.page.getByRole('combobox', { name: 'Compute on' }).selectOption(backend);
    await app.page.keyboard.press('Escape');
    await run(app, 1);
    await expect(app.page.getByRole('status', { name: 'Device' })).toContainText(
      backend === 'gpu' ? /swiftshader.*software/is : 'CPU',
    );

    const folder = await exportRun(app, file('app'));
    const { dt, steps, elements } = readRecord(file('cli'));
    expect(readRecord(folder)).toMatchObject({ backend, dt, steps, elements, status: 'done' });
    expect(worstMisfit(folder, file('cli'))).toBeLessThan(rounding);
  });
}

test('a project saved by the command line opens, by a double click, in the app that is running', async ({
  launch,
  file,
}) => {
  const project = file('From a script.lobatto');
  lobatto(
    'run',
    file('small.yaml', SMALL_MODEL),
    '--backend',
    'cpu',
    '--format',
    'specfem',
    '--out',
    file('cli'),
    '--save',
    project,
  );
  const app = await launch();
  const [electron, ...args] = appCommand(file('home'), { args: [project] });
  expect(spawnSync(electron, args).status).toBe(0);
  await expect(modelTitle(app.page)).toHaveText('Small');
  await tab(app.page, 'Results').click();
  expect(worstMisfit(await exportRun(app, file('app')), file('cli'))).toBe(0);
});
