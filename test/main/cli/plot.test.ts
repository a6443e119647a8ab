import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, MODEL, rowsOf, workspace } from './command-line.ts';

const RUN = 'run model.yaml --out out --backend cpu';
/** Far enough north and from its meridian that the y axis is 10° from true north. */
const POLAR = MODEL.replace(/^domain:.*$/m, (line) =>
  line.replace('x: [0, 3000]', 'x: [20000, 23000], origin: { latitude: 89, longitude: 0 }'),
).replace(/x: (1400|2200|600),/g, (_, x) => `x: ${20_000 + Number(x)},`);

const columnsOf = (text: string) => {
  const [headings, ...rows] = rowsOf(text);
  return headings.map((_, column) => rows.map((row) => Number(row[column])));
};
const peakOf = (values: number[]) => Math.max(...values.map(Math.abs));

test('each view is drawn of a folder or a project, and says what was done', async () => {
  const here = workspace(MODEL.replace('name: A', 'name: A-1').replace('name: B', 'name: A--1'));
  await here.succeed(`${RUN} --save p.lobatto`);
  const { files } = await here.json('plot out --out all --view traces,section,gather,spectra,response --component z');
  expect(files.map((name: string) => name.replace(/^Small-box-|\.svg$/g, ''))).toEqual([
    'XX.A-1-velocity-traces',
    expect.stringMatching(/^XX\.A-1-velocity-traces.+2/),
    'Z-velocity-section',
    'Z-velocity-gather',
    'XX.A-1-velocity-spectra',
    expect.stringMatching(/^XX\.A-1-velocity-spectra.+2/),
    'XX.A-1-PSA-response',
    expect.stringMatching(/^XX\.A-1-PSA-response.+2/),
  ]);
  expect(here.read('all/Small-box-Z-velocity-gather.svg')).toContain('<image');

  await here.succeed('plot p.lobatto --run 1 --out one --quantity acceleration --rotate --high 1 --size 1200x400');
  const figure = here.read('one/Small-box-XX.A-1-acceleration-traces.svg');
  for (const words of ['Transverse', 'derived from velocity', 'low-pass 1 Hz', 'p.lobatto, run 1', 'width="1200"'])
    expect(figure).toContain(words);
});

test('the values drawn are those exported, also where north is not the y axis', async () => {
  const here = workspace(POLAR);
  await here.succeed(RUN);
  const choice = '--stations B --quantity velocity --rotate --low 0.2 --high 1 --order 2 --causal --format csv';
  await here.succeed(`export out --out exported ${choice}`);
  const { files } = await here.json(`plot out --out drawn ${choice}`);
  const [drawn, exported] = [`drawn/${files[0]}`, 'exported/XX.B.csv'].map((name) => columnsOf(here.read(name)));
  expect(drawn).toHaveLength(4);
  for (const [column, values] of exported.entries())
    expect(peakOf(values.map((value, row) => value - drawn[column][row]))).toBeLessThan(1e-6 * peakOf(values));

  const [time] = columnsOf(
    here.read(`part/${(await here.json('plot out --out part --format csv --from 0.5 --to 1.5')).files[0]}`),
  );
  expect([time[0], time.at(-1)]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(1.5, 1)]);
});

test('another run or recordings lie over it', async () => {
  const here = workspace(`${MODEL}originTime: 2020-01-01T00:00:00Z\n`);
  await here.succeed(`${RUN} --save p.lobatto --format sac`);
  here.write('model.yaml', here.read('model.yaml').replace('x: 1.0e12, z: 2.0e12', 'x: 3.0e12, z: 6.0e12'));
  await here.succeed('run model.yaml --backend cpu --out triple --save p.lobatto');
  const peaks = async (words: string) => {
    const { files } = await here.json(`plot ${words} --out drawn --stations A --format csv`);
    const ups = files.flatMap((name: string) => {
      const text = here.read(`drawn/${name}`);
      return columnsOf(text).filter((_, column) => rowsOf(text)[0][column].includes(' Z '));
    });
    return ups.map((values: number[]) => Number((peakOf(values) / peakOf(ups[0])).toFixed(2)));
  };
  expect(await peaks('out --overlay triple')).toEqual([1, 3, 2]);
  expect(await peaks('p.lobatto --run 1 --overlay-run 2 --no-difference')).toEqual([1, 3]);
  expect(await peaks('triple --overlay out/seismograms --no-difference')).toEqual([1, 0.33]);
});

test('what cannot be drawn is refused, and nothing is written', async () => {
  const here = workspace();
  await here.succeed(RUN);
  here.write('model.yaml', MODEL.replace('name: A', 'name: C').replace('name: B', 'name: D'));
  await here.succeed('run model.yaml --out other --backend cpu');
  const refusals = {
    '--stations Q': /No station matches "Q"/,
    '--quantity pressure': /No chosen station gives pressure.*displacement, velocity and acceleration/,
    '--view section --component R': /no component "R".*E, N, Z/,
    '--source 2': /no source 2.*1 source/,
    '--from 3': /holds no samples.*0 to 2/,
    '--high 900': /Nyquist/,
    '--overlay other': /overlay has none of the chosen stations/,
    '--overlay other --response model.yaml': /--response is for/,
    '--damping 5,5': /from 0 to 30/,
    '--size 10x10': /1200x800/,
  };
  for (const [flags, wording] of Object.entries(refusals))
    expectRefusal(await here.lobatto(`plot out --out figures ${flags}`), wording);
  expect(existsSync(here.path('figures'))).toBe(false);
});
