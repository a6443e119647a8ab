import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  button,
  ENDLESS_MODEL,
  expect,
  exported,
  exportRun,
  readRecord,
  run,
  SMALL_MODEL,
  tab,
  test,
} from './fixtures.ts';

const LOSSY_MODEL = SMALL_MODEL.replace('duration: 3', 'duration: 1.5').replaceAll(
  /rho: (\d+) \}/g,
  'rho: $1, qp: 60, qs: 30 }',
);

test('the lab compares the modes, and runs then take the one that is chosen', async ({ launch, file }, testInfo) => {
  const app = await launch({
    args: [file('lossy.yaml', LOSSY_MODEL)],
    settings: { backend: 'gpu', precision: 'mixed' },
  });
  const { page } = app;
  await tab(page, 'Precision').click();
  for (const name of ['half', 'tf32 (emulated)']) await page.getByRole('checkbox', { name }).uncheck();
  await button(page, 'Compare modes').click();
  const modes = page.getByRole('table', { name: 'Modes' });
  await expect(modes.getByRole('row')).toHaveText([/Memory/, /double.*reference/, /single.*within/, /mixed.*within/], {
    timeout: 180_000,
  });
  await expect(page.getByText(/tensor cannot be had.*not been turned on/)).toBeVisible();
  await expect(page.getByRole('img', { name: 'Energy drift' }).locator('polyline')).toHaveCount(2);
  await expect(page.getByRole('table', { name: 'Misfit at each station' }).getByRole('row')).toHaveCount(13);
  await page.screenshot({ path: testInfo.outputPath('lab.png') });

  mkdirSync(file('reports'));
  const report = await exported(app, file('reports'), () => button(page, 'Save report…').click());
  expect(JSON.parse(readFileSync(join(report, 'precision.json'), 'utf8')).modes).toHaveLength(3);

  await run(app, 1);
  expect(readRecord(await exportRun(app, file('runs')))).toMatchObject({ backend: 'gpu', precision: 'mixed' });

  await test.step('under a tolerance that only the reference meets, the advice is the CPU', async () => {
    await tab(page, 'Precision').click();
    await page.getByRole('spinbutton', { name: /Tolerance/ }).fill('1e-9');
    await expect(modes.getByRole('row').last()).toContainText('too far');
    await button(page, 'Use double').click();
    await expect(page.getByText('Runs use it now.')).toBeVisible({ timeout: 60_000 });
  });
});

test('on the CPU, the lab says only once that the other modes need WebGPU', async ({ launch, file }) => {
  const { page } = await launch({ args: [file('lossy.yaml', LOSSY_MODEL)] });
  await tab(page, 'Precision').click();
  await expect(page.getByRole('note', { name: 'Modes of this device' })).toBeVisible();
  await button(page, 'Compare modes').click();
  await expect(page.getByRole('table', { name: 'Modes' }).getByRole('row')).toHaveText(
    [/Memory/, /double.*reference/, /single.*within/],
    { timeout: 120_000 },
  );
  await expect(page.getByText(/WebGPU/).filter({ hasText: /modes?/ })).toHaveCount(1);
});

test('a study can be cancelled, and a mode that the device lacks is refused', async ({ launch, file }) => {
  const app = await launch({ args: [file('endless.yaml', ENDLESS_MODEL)] });
  const { page } = app;
  await tab(page, 'Precision').click();
  await expect(page.getByRole('note', { name: 'Modes of this device' })).toContainText('only double and single');
  await expect(page.getByRole('checkbox', { name: 'half' })).toBeDisabled();
  await button(page, 'Compare modes').click();
  await expect(page.getByText(/Small: single, 1 of 1/)).toBeVisible({ timeout: 60_000 });
  await button(page, 'Cancel').click();
  await expect(button(page, 'Compare modes')).toBeVisible();
  await expect.poll(() => app.electron.windows().length).toBe(2);

  await app.menu('File', 'Settings…');
  await page.getByRole('combobox', { name: 'Precision' }).selectOption('half');
  await expect(page.getByRole('dialog')).toContainText(/half cannot be had on the CPU.*Use single/, {
    timeout: 60_000,
  });
});
