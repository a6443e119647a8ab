import type { Page } from '@playwright/test';
import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeFilter } from '../../core/signal/filter.ts';
import { misfit } from '../../core/signal/misfit.ts';
import type { AppDriver } from '../../scripts/app/driver.ts';
import {
  button,
  colours,
  expect,
  exported,
  exportRun,
  field,
  modelTitle,
  options,
  readColumns,
  readRecord,
  run,
  tab,
  test,
} from './fixtures.ts';

/** Presses on the map and lets go, at so many pixels right of and below its centre. */
async function dragOnMap(page: Page, from: [number, number], to = from) {
  const { x, y, width, height } = (await page.getByRole('application', { name: /^Map/ }).boundingBox())!;
  await page.mouse.move(x + width / 2 + from[0], y + height / 2 + from[1]);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + to[0], y + height / 2 + to[1], { steps: 3 });
  await page.mouse.up();
}

async function expectWavesAndTraces(app: AppDriver) {
  const scene = app.page.getByRole('application', { name: /^3-D view: Velocity/ });
  const plot = app.page.getByRole('application', { name: /^Seismogram plot/ });
  const painted = async () => {
    const { red, blue } = await colours(app, scene);
    return red + blue;
  };
  // At the first frame the ground is still at rest, and only the colour bar and the markers have any colour.
  const timeline = app.page.getByRole('slider', { name: 'Time' });
  await timeline.press('Home');
  await expect.poll(painted).toBeLessThan(0.02);
  await timeline.fill(String(Math.round(0.6 * Number(await timeline.getAttribute('max')))));
  await expect.poll(painted).toBeGreaterThan(0.05);
  await expect.poll(async () => (await colours(app, plot)).blue).toBeGreaterThan(0.003);
}

test("a new user's first study", async ({ launch, file }) => {
  let app = await launch({ settings: { theme: 'light' } });
  let { page } = app;
  const projectPath = file('study/Valley.lobatto');
  const placed: number[] = [];

  await test.step('new project', async () => {
    await expect(page.getByRole('status', { name: 'Device' })).toContainText(/CPU.*No hardware GPU was found/s);
    await app.answerDialogs(projectPath);
    await button(page, 'New project…').click();
    await expect(modelTitle(page)).toHaveText('Model 1');
    await page.getByRole('radio', { name: 'Draft' }).check({ force: true });
  });

  await test.step('edit a layer', async () => {
    const elements = page.getByRole('region', { name: 'Plan' }).getByRole('definition').first();
    const before = await elements.innerText();
    await page.getByRole('tab', { name: /^Ground/ }).click();
    await page.getByRole('textbox', { name: /^Layer 1 vs/i }).fill('1500');
    await expect(elements).not.toHaveText(before);
  });

  await test.step('place a source and a line of receivers', async () => {
    await page.getByRole('tab', { name: /^Sources/ }).click();
    await button(page, 'Remove source').click();
    await expect(button(page, 'Run')).toBeDisabled();
    await button(page, 'Place a source').click();
    await dragOnMap(page, [-40, 20]);
    for (const axis of ['x', 'y']) placed.push(Number(await field(page, `Position ${axis} (m)`).inputValue()));
    await button(page, 'Draw a line of stations').click();
    await dragOnMap(page, [0, -20], [130, -60]);
    await field(page, 'Stations').fill('5');
  });

  await test.step('run, and see the waves', async () => {
    await run(app, 1);
    await expect(page.getByRole('region', { name: 'Plan' })).toBeVisible();
    await expectWavesAndTraces(app);
  });

  const folder = await exportRun(app, file('out'));
  const { model, sources, receivers, dt, steps } = readRecord(folder);
  const [time, ...recorded] = readColumns(join(folder, 'seismograms', 'XX.R1.csv'));

  await test.step('the export holds what was built, and waves that obey it', () => {
    expect(model.layers[0].vs).toBe(1500);
    expect(sources).toHaveLength(1);
    expect(sources[0].position.slice(0, 2)).toEqual(placed);
    expect(receivers).toHaveLength(6);
    // Three text files and a table for each station, and the list of stations.
    expect(readdirSync(join(folder, 'seismograms'))).toHaveLength(6 * 4 + 1);
    expect(time.at(-1)).toBeCloseTo(dt * (steps - 1), 1);

    const distance = Math.hypot(
      ...sources[0].position.map((at: number, axis: number) => at - receivers[0].position[axis]),
    );
    const speed = time.map((_, n) => Math.hypot(...recorded.map((component) => component[n])));
    const peak = Math.max(...speed);
    expect(peak).toBeGreaterThan(1e-6);
    // Nothing outruns the fastest P wave.
    expect(Math.max(...speed.filter((_, n) => time[n] < distance / 6000))).toBeLessThan(1e-3 * peak);
  });

  await test.step('filter, and export what is shown', async () => {
    await field(page, 'Low corner (Hz)').fill('0.3');
    await field(page, 'High corner (Hz)').fill('0.6');
    await field(page, 'High corner (Hz)').press('Enter');
    await expect(page.getByRole('application', { name: /^Seismogram plot.*0\.3.0\.6 Hz/ })).toBeVisible();
    const path = await exported(app, file('filtered.csv'), async () => {
      await button(page, 'Export').click();
      await button(page, 'Data (CSV)…').click();
    });
    const [, ...shown] = readColumns(path);
    const filter = makeFilter({ low: 0.3, high: 0.6, order: 4, zeroPhase: true }, dt, 'zero')!;
    expect(misfit(shown, recorded.map(filter))).toBeLessThan(1e-6);
    expect(misfit(shown, recorded)).toBeGreaterThan(0.2);
  });

  await test.step('quit in the middle of an edit, and reopen', async () => {
    await tab(page, 'Model').click();
    await page.getByRole('tab', { name: /^General/ }).click();
    await page.getByRole('textbox', { name: /^Duration/ }).fill('7');
    await app.quit();
    ({ page } = app = await launch());
    await expect(page.getByRole('textbox', { name: /^Duration/ })).toHaveValue('7');
    await options(page, 'Runs of this model').click();
    await expect(page.getByRole('group', { name: 'This run' })).toContainText('The model has changed since');
    await expectWavesAndTraces(app);
  });

  await test.step('the one file, sent elsewhere without its frames, is whole', async () => {
    copyFileSync(projectPath, file('elsewhere/Sent.lobatto'));
    await app.drop(file('elsewhere/Sent.lobatto'));
    await expect(page).toHaveTitle(/^Sent/);
    await tab(page, 'Results').click();
    const again = await exportRun(app, file('out'));
    expect(again).not.toBe(folder);
    expect(readColumns(join(again, 'seismograms', 'XX.R1.csv'))).toEqual([time, ...recorded]);
  });
});
