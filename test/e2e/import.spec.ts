import { File, ready } from 'h5wasm';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CMTSOLUTION, ESRI, ND, STATION_TABLE } from '../core/formats/sample-files.ts';
import { button, expect, exported, modelTitle, options, run, SMALL_MODEL, tab, test } from './fixtures.ts';

async function emptyHdf5() {
  const { FS } = await ready;
  new File('empty', 'w').close();
  return FS.readFile('empty');
}

test('dropped files are previewed, make a model, and are unpacked and fitted there', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  const dialog = page.getByRole('dialog', { name: /^Import/ });
  const preview = dialog.getByRole('region', { name: 'Preview' });
  await expect(modelTitle(page)).toHaveText('Small');

  await app.drop(
    file(
      'quakes',
      CMTSOLUTION + CMTSOLUTION.replace('QUAKE1', 'QUAKE2').replace('9.0000', '7.0000').replace('26.50', '56.50'),
    ),
    file('stations.csv', STATION_TABLE.replace('A1', '<b>=A1')),
    file('crust.nd', ND),
    file('dem.asc', ESRI),
    file('cut.asc', ESRI.slice(0, -9)),
  );
  await expect(preview).toContainText('9,000 m');
  await preview.getByLabel('Event').selectOption('QUAKE2');
  await expect(preview).toContainText('7,000 m');
  await dialog.getByRole('button', { name: /^stations/ }).click();
  await expect(preview).toContainText('CH.<b>=A1 and CH.B2');
  await dialog.getByRole('button', { name: /^cut/ }).click();
  await expect(preview.getByRole('alert')).toContainText('header promises 3 × 3');
  await expect(dialog.getByRole('status')).toContainText('1 source, 2 stations and 2 layers');
  await button(dialog, 'Import').click();

  await expect(modelTitle(page)).toHaveText('QUAKE2');
  await expect(page.getByRole('textbox', { name: /^Origin time/ })).toHaveValue('2020-03-14T15:09:56.5Z');
  await tab(page, 'Receivers').click();
  await button(page, 'Unpack').click();
  await expect(options(page, 'Receivers')).toHaveText([/CH\.<b>=A1/, /CH\.B2/]);

  await app.drop(file('more.csv', 'station,latitude,longitude\nIN,46,8.1\nFAR,46.6,8\n'));
  await expect(dialog.getByRole('status')).toContainText('outside the domain: 1 station, XX.FAR');
  await button(dialog, 'Import').click();
  await expect(page.getByText('3 stations', { exact: true })).toBeVisible();
  await tab(page, 'General').click();
  await button(page, 'Fit to sources and stations').click();
  await tab(page, 'Receivers').click();
  await expect(page.getByText('4 stations', { exact: true })).toBeVisible();
});

test('dropped recordings lie over a run that was made before them', async ({ launch, file }) => {
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  const { page } = app;
  await run(app, 1);
  mkdirSync(file('out'));
  const folder = await exported(app, file('out'), async () => {
    await button(page, 'Export traces…').click();
    await page.getByRole('checkbox', { name: 'CSV' }).uncheck();
    for (const name of ['SAC', 'ParaView', 'GeoTIFF', 'SPECFEM3D folder'])
      await page.getByRole('checkbox', { name }).check();
    await page.getByLabel('Components').selectOption('Radial, transverse, up');
    await button(page.getByRole('dialog'), 'Choose a folder…').click();
  });

  expect(readdirSync(folder, { recursive: true })).toEqual(
    expect.arrayContaining([join('paraview', 'frames', 'volume-0002.vti'), join('deck', 'DATA', 'Par_file')]),
  );
  const deck = await exported(app, file('out'), () => app.menu('File', 'Export SPECFEM3D Folder…'));
  expect(readdirSync(deck)).toEqual(['DATA', 'MESH', 'README.txt']);

  // The window reads GeoTIFF and netCDF-4 itself, under its security policy.
  await app.drop(join(folder, 'geotiff', 'peak-velocity.tif'));
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(/GeoTIFF.*-2,000 to 2,000 m/s);
  await app.drop(file('empty.nc', await emptyHdf5()));
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(
    'No variable lies over longitude and latitude',
  );

  await app.drop(join(folder, 'seismograms'));
  await button(page.getByRole('dialog', { name: 'Import 12 files' }), 'Import').click();
  await expect(page.getByRole('combobox', { name: 'Overlay' }).locator('option:checked')).toHaveText('Recordings');
  await expect(page.getByRole('group', { name: 'Misfit' })).toContainText(
    /Misfit \S+e−\d+ %.*correlation 1.000 at 0 s.*median of 4/s,
  );
  await expect(page.getByRole('group', { name: 'This run' })).not.toContainText(/changed/i);
});
