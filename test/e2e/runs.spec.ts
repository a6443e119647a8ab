import type { Page } from '@playwright/test';
import { join } from 'node:path';
import type { AppDriver } from '../../scripts/app/driver.ts';
import {
  button,
  colours,
  ENDLESS_MODEL,
  expect,
  exportRun,
  readColumns,
  readRecord,
  run,
  SMALL_MODEL,
  tab,
  test,
} from './fixtures.ts';

const row = (page: Page, number: number) => page.getByRole('row', { name: new RegExp(`^Run ${number} `) });
const liveScene = (page: Page) => page.getByRole('application', { name: /^3-D view: Velocity.*t = / });

async function waitForSamples(app: AppDriver) {
  await expect(app.page.getByRole('application', { name: /^Seismogram plot/ })).toBeVisible();
}

test('the queue: watch, pause, resume, cancel, and the next run begins', async ({ launch, file }) => {
  const app = await launch({ args: [file('endless.yaml', ENDLESS_MODEL)] });
  const { page } = app;
  await run(app, 1, 'Running');
  await expect(page.getByRole('contentinfo')).toContainText(/\d+ %, .* left/);
  await waitForSamples(app);

  await test.step('live frames arrive, and stop while the run is paused', async () => {
    await expect(liveScene(page)).toBeVisible();
    await button(page, 'Pause run 1').click();
    await app.waitForRun('Paused');
    const frames = () => page.evaluate(async () => (await window.bridge.calls.frameCount(1)).value);
    await page.waitForTimeout(1500);
    const [held, label] = [await frames(), await liveScene(page).getAttribute('aria-label')];
    await page.waitForTimeout(1500);
    expect(await frames()).toBe(held);
    await button(page, 'Resume run 1').click();
    await expect(liveScene(page)).not.toHaveAttribute('aria-label', label!);
  });

  await test.step('later runs wait, each with the model as it was when queued', async () => {
    await tab(page, 'Model').click();
    await page.getByRole('textbox', { name: /^Duration/ }).fill('2');
    await run(app, 2, 'Queued');
    await button(page, 'Take off the queue').click();
    await run(app, 3, 'Queued');
    await button(page, 'Cancel run 1').click();
    await app.waitForRun('Done');
    await tab(page, 'Runs').click();
    await expect(row(page, 1)).toContainText(/changed since\s*Cancelled/);
    await expect(row(page, 2)).toContainText(/Small\s*Cancelled/);
    await row(page, 1).click();
    await expect(page.getByRole('log')).toContainText(/Meshing.*Paused.*Resumed.*Cancelled at step/s);
  });

  await test.step('a cancelled run exports the samples that it has, and no more', async () => {
    const folder = await exportRun(app, file('out'));
    const { status, stepsDone } = readRecord(folder);
    expect(status).toBe('cancelled');
    expect(Math.abs(readColumns(join(folder, 'seismograms', 'XX.L01.csv'))[0].length - stepsDone)).toBeLessThan(2);
  });

  await test.step('delete a run, and undo', async () => {
    await row(page, 1).press('Delete');
    await expect(row(page, 1)).toBeHidden();
    await button(page.getByRole('status'), 'Undo').click();
    await expect(row(page, 1)).toBeVisible();
  });
});

test('rerun finer and compare, in both themes', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)], settings: { theme: 'light' } });
  const { page } = app;
  await run(app, 1);
  await button(page, 'Rerun finer and compare').click();
  await page.getByRole('heading', { name: 'Run 2 (finer than 1)' }).waitFor();
  await app.waitForRun('Done');
  await expect(page.getByRole('group', { name: 'Misfit' })).toContainText(/Misfit\s*[0-4]\.\d+ %/);
  await expect(page.getByRole('group', { name: 'This run' })).not.toContainText('changed');
  expect(readRecord(await exportRun(app, file('out'))).model.accuracy).toBe('standard');

  await test.step('the two views share the station and the time', async () => {
    await liveScene(page).press('[');
    const plot = page.getByRole('application', { name: /^Seismogram plot: XX\.L04/ });
    await plot.click({ position: { x: 130, y: 100 } });
    await expect(liveScene(page)).toHaveAccessibleName(/t = 0\.\d+ s/);
  });

  await test.step('the canvases follow the theme', async () => {
    const canvases = [liveScene(page), page.getByRole('application', { name: /^Seismogram plot/ })];
    for (const canvas of canvases) expect((await colours(app, canvas)).dark).toBeLessThan(0.1);
    await app.menu('View', 'Theme', 'Dark');
    for (const canvas of canvases)
      await expect.poll(async () => (await colours(app, canvas)).dark).toBeGreaterThan(0.5);
  });

  await test.step('frames can be cleared, and the traces stay', async () => {
    await page.getByRole('button', { name: /^Frames: [1-9]/ }).click();
    await button(page, 'Clear frames').click();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('button', { name: /^Frames: 0 / })).toBeVisible();
    await waitForSamples(app);
  });
});
