import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AppDriver } from '../../scripts/app/driver.ts';
import { button, expect, exported, field, readColumns, SMALL_MODEL, tab, test } from './fixtures.ts';

/** A Poisson solid, in which Mogi's uplift over a chamber at a depth d is ¾ ΔV / (π d²). */
const HALF_SPACE = SMALL_MODEL.replace(/layers:[^]*sources:/, 'layers: [{ vp: 4330, vs: 2500, rho: 2600 }]\nsources:')
  .replace('x: -500', 'x: 0')
  .concat('static: { refinement: 0.5 }\n');

async function ask({ page }: AppDriver, question: string) {
  await button(page, 'Solve for').click();
  await page.getByRole('menuitem', { name: `${question}…` }).click();
  return page.getByRole('dialog', { name: question });
}

test('a chamber that is made in the editor gives offsets, fringes and files', async ({ launch, file }) => {
  const app = await launch({ args: [file('chamber.yaml', HALF_SPACE)] });
  const { page } = app;
  await page.getByRole('checkbox', { name: 'Give its line of sight' }).check();
  await field(page, 'Radar Wavelength (cm)').fill('24');
  await tab(page, 'Sources').click();
  await page.getByRole('combobox', { name: 'Source given as' }).selectOption('Inflating chamber');
  await field(page, 'Volume (m³)').fill('2e5');

  await button(await ask(app, 'Permanent displacement'), 'Solve').click();
  await app.waitForRun('Done');
  const cells = page.getByRole('grid', { name: 'Offsets' }).getByRole('row').nth(1).locator('td');
  await expect(page.getByRole('grid', { name: 'Offsets' })).toContainText('Up (cm)');
  const uplift = (100 * 0.75 * 2e5) / (Math.PI * 1000 ** 2);
  expect(Math.abs(Number(await cells.last().innerText()) / uplift - 1)).toBeLessThan(0.05);

  await button(page, 'Fringes').click();
  await expect(page.getByRole('application', { name: /^Fringes.*one fringe is 12 cm/ })).toBeVisible();
  mkdirSync(file('out'));
  const folder = await exported(app, file('out'), () => button(page, 'Export all…').click());
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['offsets.csv', 'displacement.tif', 'fringes.tif']));
  expect(JSON.parse(readFileSync(join(folder, 'static.json'), 'utf8')).look.wavelength).toBe(0.24);

  await button(page, 'Rerun finer and compare').click();
  await expect(page.getByRole('group', { name: 'Comparison' })).toContainText(/differ by up to [\d.]+ %/, {
    timeout: 120_000,
  });
});

test('a solve shows its convergence and can be cancelled, and a refusal names its cause', async ({ launch, file }) => {
  const app = await launch({ args: [file('fine.yaml', HALF_SPACE.replace('refinement: 0.5', 'refinement: 1.5'))] });
  const { page } = app;
  await button(await ask(app, 'Permanent displacement'), 'Solve').click();
  await page.getByRole('img', { name: /^Convergence\. Solving/ }).waitFor();
  await app.menu('Run', 'Cancel Run');
  await app.waitForRun('Cancelled');

  await tab(page, 'Model').click();
  await tab(page, 'Sources').click();
  await page.getByRole('combobox', { name: 'Source given as' }).selectOption('Shot in water');
  await button(await ask(app, 'Permanent displacement'), 'Solve').click();
  await app.waitForRun('Failed');
  await expect(page.getByText(/A pressure in water leaves no permanent displacement/).first()).toBeVisible();
});

const COLUMN = `lobatto: 1
name: Column
domain: { x: [-100, 100], y: [-100, 100], depth: 400 }
frequency: 1.2
duration: 4
layers: [{ thickness: 100, vp: 800, vs: 400, rho: 1800 }, { vp: 2200, vs: 1200, rho: 2400 }]
sources: [{ planeWave: { wave: S, motion: outcrop } }]
receivers: [{ name: TOP, at: { x: 0, y: 0 } }]
`;

test('both methods find a layer’s resonance, and can be compared', async ({ launch, file }) => {
  const app = await launch({ args: [file('column.yaml', COLUMN)] });
  const { page } = app;
  let dialog = await ask(app, 'Steady response');
  await field(page, 'Frequencies (Hz)').fill('0.5:2:0.5');
  await expect(dialog.getByRole('alert')).toContainText('2 Hz is above the 1.2 Hz');
  await field(page, 'Frequencies (Hz)').fill('0.5, 1');
  await button(dialog, 'Solve').click();
  await app.waitForRun('Done');
  await page.getByRole('combobox', { name: 'Frequency' }).selectOption('1 Hz');
  await expect(page.getByRole('application', { name: /^Amplification at 1 Hz.*vs 1200/ })).toBeVisible();
  const path = await exported(app, file('response.csv'), async () => {
    await button(page, 'Export the response').click();
    await page.getByRole('menuitem', { name: 'Data (CSV)…' }).click();
  });
  // At a quarter of a wavelength it is the ratio of the impedances.
  expect(readColumns(path).at(-1)![1] / ((2400 * 1200) / (1800 * 400))).toBeCloseTo(1, 1);

  dialog = await ask(app, 'Steady response');
  await field(page, 'Frequencies (Hz)').fill('1');
  await dialog.getByRole('combobox', { name: 'Method' }).selectOption('gmres');
  await button(dialog, 'Solve').click();
  await page.getByRole('img', { name: /^Convergence/ }).waitFor();
  await app.waitForRun('Done');
  await page.getByRole('combobox', { name: 'Compare with' }).selectOption('Run 1');
  await expect(page.getByRole('group', { name: 'Comparison' })).toContainText(/differ by up to [01]\.\d+ %/);
});
