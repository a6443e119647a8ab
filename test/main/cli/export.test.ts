import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, workspace } from './command-line.ts';

const RUN = 'run model.yaml --out out --backend cpu';

test('a finished run is exported from its folder or its project, whatever format it was written in', async () => {
  const here = workspace();
  const { stderr } = await here.succeed(`${RUN} --format sac,mseed,segy,ASDF --save study.lobatto`);
  expect(stderr).toMatch(/note: The model is not tied to the Earth/);
  expect(here.report().files).toContain('seismograms/seismograms.h5');

  await here.succeed('export out --out again --format sac,csv');
  const sac = readdirSync(here.path('again')).filter((name) => name.endsWith('.sac'));
  expect(sac).toHaveLength(2 * 2 * 3);
  for (const name of sac)
    expect(readFileSync(here.path('again', name))).toEqual(readFileSync(here.path('out', 'seismograms', name)));

  const choice = '--format csv --stations b --quantity acceleration --rotate --high 1 --sample-rate 10';
  expect(await here.json(`export out --out one ${choice}`)).toEqual({ files: ['XX.B.csv', 'stations.csv'], notes: [] });
  expect(here.read('one/XX.B.csv')).toMatch(/^time \(s\),acceleration radial .*\n0,.*\n0\.1,/);
  await here.succeed(`export study.lobatto --out two ${choice}`);
  expect(here.read('two/XX.B.csv')).toBe(here.read('one/XX.B.csv'));

  expectRefusal(await here.lobatto('export out --out one --format csv'), /already holds/);
  expectRefusal(
    await here.lobatto('export study.lobatto --run 7 --out three --format csv'),
    /no finished run 7.*one of 1/,
  );
  expectRefusal(await here.lobatto('export one --out three --format csv'), /not the record of a finished run/);
  truncateSync(here.path('out', 'traces.bin'), 100);
  expectRefusal(await here.lobatto('export out --out three --format csv'), /traces\.bin.*run the model again/);
});

test('a run writes its wavefield, its maps and a deck, and a second run leaves none of the first one’s', async () => {
  const here = workspace();
  await here.succeed('run model.yaml --backend cpu --out out --format paraview,geotiff,deck --save p.lobatto');
  expect(here.report().files).toEqual(
    expect.arrayContaining([
      'paraview/run.pvd',
      'paraview/frames/volume-0001.vti',
      'geotiff/peak-velocity.tif',
      'deck/DATA/Par_file',
    ]),
  );
  await here.succeed('export p.lobatto --out again --format geotiff,deck');
  for (const name of ['geotiff/peak-velocity.tif', 'deck/MESH/mesh_file'])
    expect(here.read(`again/${name}`)).toBe(here.read(`out/${name}`));
  expect((await here.json('export out --out mesh --format paraview')).notes).toEqual([
    expect.stringMatching(/no frames/),
  ]);
  expectRefusal(await here.lobatto('export model.yaml --out none --format geotiff'), /no peak maps/);

  here.write('out/deck/mine.txt', 'kept');
  await here.succeed('run model.yaml --backend cpu --out out');
  expect(readdirSync(here.path('out')).map((name) => name.replace(/-earlier-.*/, ' moved'))).toEqual([
    'deck moved',
    'run.json',
    'seismograms',
    'traces.bin',
  ]);
});
