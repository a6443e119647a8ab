import { once } from 'node:events';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { AppDriver } from '../../scripts/app/driver.ts';
import { loseDevices } from '../faults/gpu-faults.ts';
import { button, ENDLESS_MODEL, expect, exportRun, modelTitle, run, SMALL_MODEL, tab, test } from './fixtures.ts';

const ask = (app: AppDriver, name: string, id = 1) =>
  app.page.evaluate(async ([call, input]) => (await window.bridge.calls[call](input)).value, [name, id] as const);
const log = async (app: AppDriver) => JSON.stringify(await ask(app, 'runLog'));
const logged = (app: AppDriver, pattern: RegExp) => expect.poll(() => log(app), { intervals: [30] }).toMatch(pattern);
const resumeButton = (app: AppDriver) => app.page.getByRole('button', { name: /^Resume from \d+ %/ });

/** Pauses the first run once it has moved on from its last checkpoint, and gives the step of the new one. */
async function pauseAtCheckpoint(app: AppDriver, last = 0) {
  await expect(app.page.getByRole('contentinfo')).toContainText(/\d+ %, .* left/);
  await button(app.page, 'Pause run 1').click();
  await expect.poll(async () => (await ask(app, 'checkpointStep')) ?? 0).toBeGreaterThan(last);
  return ask(app, 'checkpointStep');
}

async function crashEngine(app: AppDriver) {
  await app.electron.evaluate(({ BrowserWindow }) => {
    const engine = BrowserWindow.getAllWindows().find((window) => !window.isVisible())!;
    process.kill(engine.webContents.getOSProcessId(), 'SIGKILL');
  });
}

async function endApp(app: AppDriver, signal: NodeJS.Signals) {
  const exited = once(app.electron.process(), 'exit');
  process.kill(await app.electron.evaluate(() => process.pid), signal);
  await exited;
}

test('a run outlives a crash of the engine, a crash of the app, a SIGTERM and a quit, bit for bit', async ({
  launch,
  file,
}) => {
  const model = file('long.yaml', SMALL_MODEL.replace('duration: 3', 'duration: 150\nmesh: { columns: [9, 9] }'));
  let app = await launch({ args: [model], settings: { recordWavefield: false } });
  await run(app, 1, 'Running');
  const first = await pauseAtCheckpoint(app);

  await test.step('closing the project asks first, and can be called off', async () => {
    await app.answerQuestions(false);
    await app.menu('File', 'Close Project');
    await app.waitForRun('Paused');
  });

  await crashEngine(app);
  await logged(app, new RegExp(`stopped unexpectedly.*1 of 3.*checkpoint at step ${first}\\.`));
  await app.waitForRun('Paused');

  await endApp(app, 'SIGKILL');
  app = await launch();
  const offer = app.page.getByRole('alert').filter({ hasText: 'Run 1 was under way' });
  await button(offer, 'Resume').click();
  await logged(app, /(checkpoint at step.*){2}/);
  await expect(app.page.getByRole('contentinfo')).toContainText(/\d+ %, .* left/);

  await endApp(app, 'SIGTERM');
  app = await launch();
  await tab(app.page, 'Results').click();
  const second = await ask(app, 'checkpointStep');
  expect(second).toBeGreaterThan(first);
  await resumeButton(app).click();
  await expect(app.page.getByRole('contentinfo')).toContainText(/\d+ %, .* left/);

  await app.quit();
  app = await launch();
  await tab(app.page, 'Results').click();
  expect(await ask(app, 'checkpointStep')).toBeGreaterThan(second);
  await resumeButton(app).click();
  await app.waitForRun('Done');
  expect(await ask(app, 'checkpointStep')).toBeUndefined();

  const broken = await exportRun(app, file('broken'));
  await run(app, 2);
  const unbroken = await exportRun(app, file('unbroken'));
  const samples = (folder: string) => readFileSync(join(folder, 'seismograms', 'XX.L04.csv'), 'utf8');
  expect(samples(broken) === samples(unbroken)).toBe(true);
});

test('a lost device is replaced, and an engine that keeps dying fails the run and not the app', async ({
  launch,
  file,
}) => {
  const app = await launch({ args: [file('endless.yaml', ENDLESS_MODEL)], settings: { backend: 'gpu' } });
  await run(app, 1, 'Running');
  const step = await pauseAtCheckpoint(app);
  await (await app.enginePage()).evaluate(`(${loseDevices})(globalThis, 1, 1)`);
  await button(app.page, 'Resume run 1').click();
  await logged(app, new RegExp(`The GPU was lost.*1 of 3.*checkpoint at step ${step}\\.`));
  for (const resumptions of [2, 3]) {
    await crashEngine(app);
    await logged(app, new RegExp(`(checkpoint at step.*){${resumptions}}`));
  }
  await crashEngine(app);
  await expect(app.page.getByRole('alert').filter({ hasText: 'It was started again 3 times' })).toBeVisible();
  await expect(resumeButton(app)).toBeVisible();
});

test('files from elsewhere need leave, and the edits to a project that vanishes are kept by a copy', async ({
  launch,
  file,
}) => {
  const stations = file('stations.csv', 'name,x,y\nS1,100,200\n');
  const model = file('models/small.yaml', SMALL_MODEL + '  - { file: ../stations.csv }\n');
  const app = await launch();
  const { page } = app;
  await app.answerDialogs(file('study.lobatto'));
  await app.menu('File', 'New Project…');
  await expect(modelTitle(page)).toHaveText('Model 1');

  const asked = await app.electron.evaluateHandle(({ dialog }) => {
    const details: string[] = [];
    dialog.showMessageBox = (_, { detail }) => Promise.resolve({ response: details.push(detail) === 1 ? 1 : 0 });
    return details;
  });
  await app.drop(model);
  await expect.poll(() => asked.jsonValue()).toEqual([stations]);
  expect(await ask(app, 'readModel', 2)).toBeUndefined();
  await app.drop(model);
  await expect(modelTitle(page)).toHaveText('Small');

  renameSync(file('study.lobatto'), file('moved.lobatto'));
  await page.getByRole('textbox', { name: /^Duration/ }).fill('2.25');
  await expect(page.getByRole('alert').filter({ hasText: 'moved or deleted while it was open' })).toBeVisible();
  await app.answerDialogs(file('rescued.lobatto'));
  await app.menu('File', 'Save Project As…');
  await expect(page.getByRole('banner')).toContainText('rescued');
  expect((await ask(app, 'readModel', 2)).text).toContain('duration: 2.25');
  expect(existsSync(file('study.lobatto'))).toBe(false);
});

test('the end of a Windows session is held up until the run has its checkpoint', async ({ launch, file }) => {
  let app = await launch({ args: [file('endless.yaml', ENDLESS_MODEL)], settings: { recordWavefield: false } });
  await run(app, 1, 'Running');
  await expect(app.page.getByRole('contentinfo')).toContainText(/\d+ %, .* left/);
  const exited = once(app.electron.process(), 'exit');
  const held = await app.electron.evaluate(({ BrowserWindow }) => {
    let prevented = false;
    const window = BrowserWindow.getAllWindows().find((one) => one.isVisible())!;
    window.emit('query-session-end', { preventDefault: () => (prevented = true) });
    return prevented;
  });
  await exited;
  expect(held).toBe(true);
  app = await launch();
  await tab(app.page, 'Results').click();
  expect(await ask(app, 'checkpointStep')).toBeGreaterThan(0);
});
