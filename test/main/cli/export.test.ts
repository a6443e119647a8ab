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
