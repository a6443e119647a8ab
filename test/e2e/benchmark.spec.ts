import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, expect, exported, SMALL_MODEL, test } from './fixtures.ts';

test('the benchmark times each kernel of the open model, tests the device and saves both', async ({
  launch,
  file,
}, testInfo) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)], settings: { backend: 'gpu' } });
  const { page } = app;
  await page.getByRole('region', { name: 'Plan' }).waitFor();
  await app.menu('Run', 'Benchmark…');
  await button(page, 'Measure').click();
  const rows = (name: string) => page.getByRole('table', { name }).getByRole('row');
  await expect(rows('Whole steps')).toHaveText([/Bandwidth/, /^Small.*B\/s/], { timeout: 180_000 });
  await expect(page.getByRole('dialog')).toContainText('Its self-test passed');
  await expect(rows('Kernels').nth(1)).toContainText('flop/s');
  const roofline = page.getByRole('img', { name: 'Roofline' });
  expect(await roofline.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await page.screenshot({ path: testInfo.outputPath('benchmark.png') });

  mkdirSync(file('reports'));
  const folder = await exported(app, file('reports'), () => button(page, 'Save report…').click());
  expect(readdirSync(folder).sort()).toEqual(['bench.json', 'roofline.svg']);
  const { backend, results } = JSON.parse(readFileSync(join(folder, 'bench.json'), 'utf8'));
  expect([backend, results[0].input]).toEqual(['gpu', 'Small']);
  for (const { seconds } of results[0].kernels) expect(seconds).toBeGreaterThan(0);
});

test('on the CPU it times the built-in model, and closing it ends a measurement', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  await page.getByRole('region', { name: 'Plan' }).waitFor();
  await app.menu('Run', 'Benchmark…');
  await page.getByRole('combobox', { name: 'Time the steps of' }).selectOption({ index: 1 });
  await button(page, 'Measure').click();
  await expect(page.getByRole('table', { name: 'Whole steps' })).toContainText('built-in', { timeout: 120_000 });
  await expect(page.getByRole('dialog')).toContainText('the roofline need WebGPU');

  await button(page, 'Measure').click();
  await expect.poll(() => app.electron.windows().length).toBe(3);
  await button(page, 'Close').click();
  await expect.poll(() => app.electron.windows().length, { timeout: 3000 }).toBe(2);
});
