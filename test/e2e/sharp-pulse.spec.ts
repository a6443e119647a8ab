import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, expect, readRecord, run, SMALL_MODEL, test } from './fixtures.ts';

const SHARP_MODEL = SMALL_MODEL.replace('receivers:', '    pulse: { shape: gaussian, sigma: 0.05 }\nreceivers:');

test('traces that are sharper than the mesh ask for a filter, which the export then has too', async ({
  launch,
  file,
}) => {
  const app = await launch({ args: [file('sharp.yaml', SHARP_MODEL)] });
  const { page } = app;
  await run(app, 1);
  const warning = page.getByRole('note', { name: 'Above the valid band' });
  await button(warning, 'Low-pass at 1.5 Hz').click();
  await expect(page.getByRole('application', { name: /^Seismogram plot.*Low-pass 1\.5 Hz/ })).toBeVisible();
  await expect(warning).toBeHidden();

  await button(page, 'Export traces…').click();
  const dialog = page.getByRole('dialog', { name: /Export the traces/ });
  await expect(dialog.getByLabel('High corner (Hz)')).toHaveValue('1.5');
  await dialog.getByLabel('High corner (Hz)').fill('');
  await button(dialog, 'Low-pass at 1.5 Hz').click();
  await dialog.getByRole('checkbox', { name: 'Response spectra' }).check();
  mkdirSync(file('out'));
  await app.answerDialogs(file('out'));
  await button(dialog, 'Choose a folder…').click();

  // The file manager is stood in for, and tells what it was asked to show.
  await app.electron.evaluate(({ shell }) => {
    shell.showItemInFolder = (path) => void (process.env.SHOWN = path);
  });
  await button(page, 'Show in folder').click();
  const folder = join(file('out'), 'Small run 1');
  await expect.poll(() => app.electron.evaluate(() => process.env.SHOWN)).toBe(folder);
  expect(readRecord(folder).choice).toMatchObject({ high: 1.5, order: 4 });
  expect(
    readFileSync(join(folder, 'seismograms', 'peak-motions.csv'), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(5);
});
