import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { compareTraces } from '../../main/io/compare-traces.ts';
import { loadTraces } from '../../main/io/trace-files.ts';
import { appCommand, type AppDriver } from '../../scripts/app/driver.ts';
import { buildCli, CLI } from '../../scripts/tasks/build.ts';
import { softwareAdapterEnvironment } from '../../scripts/toolchain/lavapipe.ts';
import { expect, exportRun, modelTitle, readRecord, run, SMALL_MODEL, tab, test } from './fixtures.ts';
import { spyOnGpu } from './gpu-spy.ts';

test.beforeAll(buildCli);

function runOn(backend: string, model: string, out: string, more: string[] = [], nodeFlags: string[] = []) {
  const args = ['run', model, '--backend', backend, '--format', 'specfem', '--out', out, ...more];
  const env = { ...process.env, ...softwareAdapterEnvironment() };
  const { status, stderr } = spawnSync(process.execPath, [...nodeFlags, CLI, ...args], { env, encoding: 'utf8' });
  test.skip(stderr.includes('No WebGPU adapter'), 'no WebGPU adapter for the command line');
  expect(status, stderr).toBe(0);
}

function worstMisfit(folder: string, reference: string) {
  const { stations, missing } = compareTraces(loadTraces(folder), loadTraces(reference));
  expect(missing).toEqual([]);
  expect(stations.map(({ coverage }) => coverage)).toEqual([1, 1, 1, 1]);
  return Math.max(...stations.map(({ misfit }) => misfit));
}

async function runAndCompare(app: AppDriver, parent: string, reference: string) {
  await run(app, 1);
  const folder = await exportRun(app, parent);
  const { backend, dt, steps, elements } = readRecord(reference);
  expect(readRecord(folder)).toMatchObject({ backend, dt, steps, elements, status: 'done' });
  return worstMisfit(folder, reference);
}

test("the app's traces equal the command line's, and a project that it saved opens by a double click", async ({
  launch,
  file,
}) => {
  // Large enough for the app to start a second thread.
  const [model, project] = [
    file('small.yaml', `${SMALL_MODEL}mesh: { columns: [10, 10] }\n`),
    file('From a script.lobatto'),
  ];
  runOn('cpu', model, file('cli'), ['--precision', 'single', '--threads', '1', '--save', project]);
  const app = await launch({ args: [model] });
  // Two versions of V8 may round differently; nothing else may differ.
  expect(await runAndCompare(app, file('app'), file('cli'))).toBeLessThan(1e-12);

  const [electron, ...args] = appCommand(file('home'), { args: [project] });
  expect(spawnSync(electron, args).status).toBe(0);
  await expect(app.page).toHaveTitle(/^From a script/);
  await expect(modelTitle(app.page)).toHaveText('Small');
  await tab(app.page, 'Results').click();
  expect(worstMisfit(await exportRun(app, file('app')), file('cli'))).toBe(0);
});

test("the app's traces equal the command line's on a WebGPU adapter, from the same work", async ({ launch, file }) => {
  const model = file('small.yaml', SMALL_MODEL.replace('duration: 3', 'duration: 2.5'));
  const spy = `import { writeFileSync } from 'node:fs';
    import { globals } from '${import.meta.resolve('webgpu')}';
    const seen = (${String(spyOnGpu)})(globals);
    process.on('exit', () => writeFileSync(${JSON.stringify(file('work.json'))}, JSON.stringify(seen)));`;
  runOn('gpu', model, file('single'), [], ['--import', pathToFileURL(file('spy.mjs', spy)).href]);
  runOn('cpu', model, file('double'));
  const rounding = worstMisfit(file('single'), file('double'));
  expect(rounding).toBeLessThan(1e-4);

  const app = await launch({ args: [model], settings: { recordWavefield: false } });
  await expect(modelTitle(app.page)).toHaveText('Small');
  await app.menu('File', 'Settings…');
  await app.page.getByRole('combobox', { name: 'Compute on' }).selectOption('gpu');
  await app.page.keyboard.press('Escape');
  await expect(app.page.getByRole('status', { name: 'Device' })).toContainText(/swiftshader.*software/is);
  const seen = await (await app.enginePage()).evaluateHandle(`(${String(spyOnGpu)})(globalThis)`);
  // The two programs have different adapters, each of which rounds in its own way.
  expect(await runAndCompare(app, file('app'), file('single'))).toBeLessThan(3 * rounding);
  const [own, other] = [await seen.jsonValue(), JSON.parse(readFileSync(file('work.json'), 'utf8'))];
  expect(Object.keys(other).map((key) => /^[a-z ]*[a-z]/.exec(key)?.[0])).toEqual(['patch', 'rim', 'push and probes']);
  expect(own).toEqual(other);
});
