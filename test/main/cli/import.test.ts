import { existsSync, mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CMTSOLUTION, ESRI, ND, STATIONS } from '../../core/formats/sample-files.ts';
import { expectRefusal, MODEL, workspace } from './command-line.ts';

function withFiles() {
  const here = workspace();
  mkdirSync(here.path('data'));
  for (const [name, text] of Object.entries({ CMTSOLUTION, STATIONS, 'crust.nd': ND }))
    here.write(`data/${name}`, text);
  return here;
}

test('from an event, its stations and a profile to miniSEED, which then lies over the run', async () => {
  const here = withFiles();
  const { stdout } = await here.succeed('import data --out study/quake.yaml --frequency 0.04 --duration 30');
  expect(stdout).toMatch(
    /CMTSOLUTION, as sources.*Origin time +2020-03-14T15:09:26.5Z.*Depth +9,000 m.*STATIONS, as receivers.*TauP profile, as layers/s,
  );
  expect(parse(here.read('study/quake.yaml'))).toMatchObject({
    sources: [{ file: '../data/CMTSOLUTION' }],
    layers: [{ file: '../data/crust.nd' }],
  });

  here.write(
    'study/quake.yaml',
    `${here.read('study/quake.yaml')}accuracy: draft\nboundaries: { sides: stacey, bottom: stacey }\nmesh: { degree: 2 }\n`,
  );
  await here.succeed('run study/quake.yaml --backend cpu --out out --format mseed');
  expect(here.read('out/seismograms/events.xml')).toContain('2020-03-14T15:09:26.5Z');
  await here.succeed('export out --out recorded --format sac --rotate --stations B2');
  await here.succeed('import recorded --into study/quake.yaml --out study/quake.yaml');
  for (const recordings of ['out/seismograms', 'study/quake.yaml']) {
    const { stations } = await here.json(`compare out ${recordings} --high 0.04`);
    expect(stations.at(-1)).toMatchObject({
      station: 'CH.B2',
      components: 3,
      inCounts: false,
      misfit: expect.closeTo(0, 4),
      correlation: expect.closeTo(1, 4),
    });
  }
});

test('without --out it only shows the files', async () => {
  const here = withFiles();
  here.write('dem', ESRI);
  expect((await here.json('import dem data/STATIONS --as basin')).files).toMatchObject([
    { use: 'basin', format: 'ESRI ASCII grid', facts: { 'z, up': '100 to 300 m', Longitude: '7 to 9°' } },
    { use: 'receivers', facts: { Latitude: '45.9 to 46.1°' } },
  ]);
});

test('a model keeps its comments, and is left alone unless the files suit it', async () => {
  const here = withFiles();
  here.write('model.yaml', `# Ours\n${MODEL}`);
  const line = 'import data/CMTSOLUTION data/STATIONS --into model.yaml --out model.yaml --replace';
  const refused = await here.lobatto(line);
  expect([refused.status, here.read('model.yaml')]).toEqual([2, `# Ours\n${MODEL}`]);
  expect(refused.stderr).toMatch(/does not say where on Earth it lies. Fit the domain/);
  await here.succeed(`${line} --fit`);
  expect(here.read('model.yaml')).toMatch(/^# Ours\n.*latitude: \[ 45.8\d*, 46.1\d* \].*file: data\/STATIONS/s);
});

test('nothing is overwritten, and a file that cannot be read writes nothing', async () => {
  const here = withFiles();
  expectRefusal(await here.lobatto('import data --out model.yaml'), /exists already/);
  here.write('cut', CMTSOLUTION.slice(0, 200));
  expectRefusal(await here.lobatto('import cut --out new.yaml'), /cut:\d+: /);
  expect(existsSync(here.path('new.yaml'))).toBe(false);
});
