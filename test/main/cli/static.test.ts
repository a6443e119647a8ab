import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, MODEL, rowsOf, workspace } from './command-line.ts';

const [VOLUME, DEPTH] = [1e6, 2000];

/** A Poisson solid, so that Mogi's uplift is ¾ ΔV d / (π R³). */
const CHAMBER = `lobatto: 1
name: Chamber
domain: { x: [-5000, 5000], y: [-5000, 5000], depth: 4000 }
frequency: 0.3
duration: 8
accuracy: draft
boundaries: { sides: stacey, bottom: stacey }
layers: [{ vp: 5196, vs: 3000, rho: 2700 }]
sources: [{ at: { x: 0, y: 0, depth: ${DEPTH} }, inflation: ${VOLUME}, pulse: { shape: cosine, duration: 6 } }]
receivers:
  - { name: TOP, at: { x: 0, y: 0 } }
  - { name: '=EAST', at: { x: 3000, y: 0 } }
static: { refinement: 0.5 }
`;

function mogi(distance: number) {
  const scale = (0.75 * VOLUME) / Math.PI / Math.hypot(distance, DEPTH) ** 3;
  return [distance * scale, 0, DEPTH * scale];
}

test('static writes offsets and maps, saves them in a project, and exports the same from there', async () => {
  const here = workspace(CHAMBER);
  const line = 'static model.yaml --backend cpu --out out --look 90,30 --wavelength 0.24 --save study.lobatto';
  expect((await here.succeed(line)).stdout).toMatch(/XX\.TOP .*\n[^]*iterations in double precision/);

  const [heading, ...rows] = rowsOf(here.read('out/offsets.csv'));
  expect(heading).toEqual(['network', 'station', 'east', 'north', 'up']);
  expect(rows.map(([, name]) => name)).toEqual(['TOP', "'=EAST"]);
  for (const [index, distance] of [0, 3000].entries()) {
    const wanted = mogi(distance);
    const gaps = rows[index].slice(2).map((cell, axis) => Number(cell) - wanted[axis]);
    expect(Math.hypot(...gaps) / Math.hypot(...wanted)).toBeLessThan(0.05);
  }

  // A radar that looks east, 30° from the vertical, sees the ground come nearer as it rises or moves west.
  const [columns, , , corner] = rowsOf(here.read('out/displacement.csv'));
  expect(columns).toEqual(['x', 'y', 'east', 'north', 'up', 'line_of_sight']);
  const [, , east, , up, towards] = corner.map(Number);
  expect(towards / (up * Math.cos(Math.PI / 6) - east / 2)).toBeCloseTo(1, 5);

  const record = JSON.parse(here.read('out/static.json'));
  expect(record).toMatchObject({ status: 'done', look: { azimuth: 90, incidence: 30, wavelength: 0.24 } });
  expect(record.solve.residual).toBeLessThan(1e-8);
  expect(record.files).toEqual(expect.arrayContaining(['displacement.tif', 'fringes.tif', 'fringes.svg']));
  expect(readdirSync(here.path('out')).sort()).toEqual([...record.files, 'static.json'].sort());

  await here.succeed('export study.lobatto --run 1 --out again --format csv');
  expect(here.read('again/offsets.csv')).toBe(here.read('out/offsets.csv'));
  expectRefusal(await here.lobatto('export study.lobatto --run 1 --out no --format sac'), /static solve.*csv/);
});

test('a solve that stalls fails, and its figures never take the usual names', async () => {
  const here = workspace(CHAMBER.replace('refinement: 0.5', 'refinement: 0.25'));
  await here.succeed('static model.yaml --backend cpu --out out --format csv');
  const { status, stderr } = await here.lobatto(
    'static model.yaml --backend cpu --out out --format csv --precision single --tolerance 1e-12',
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/did not converge: its relative residual is \d.*1e-12 was asked for/);
  expect(existsSync(here.path('out', 'offsets.csv'))).toBe(false);
  expect(existsSync(here.path('out', 'stalled', 'offsets.csv'))).toBe(true);
  expect(JSON.parse(here.read('out/static.json')).status).toBe('stalled');
});

test.each([
  ['static --look 78', /azimuth, a comma, and an incidence/],
  ['static --look 78,120', /incidence from 0 to 90/],
  ['static --wavelength 0.05', /needs a line of sight.*--look/],
  ['static --tolerance 2', /between 0 and 1/],
  ['static --backend gpu --precision double', /no 64-bit floats/],
])('%s is refused', async (line, pattern) => {
  const here = workspace();
  expectRefusal(await here.lobatto(`${line.replace(' ', ' model.yaml --out out ')}`), pattern);
  expect(existsSync(here.path('out'))).toBe(false);
});

test('a source that leaves no offset is refused by its line', async () => {
  const here = workspace(
    MODEL.replace(/force: .*/, 'pressure: 1.0e6').replace('layers:', 'sea: { level: 500 }\nlayers:'),
  );
  expectRefusal(await here.lobatto('static model.yaml --out out'), /model\.yaml.*11.*no permanent displacement/s);
});

test('an inflation goes into QuakeML and a SPECFEM3D folder as (λ + 2μ) ΔV along every axis', async () => {
  const here = workspace(CHAMBER.replace(`inflation: ${VOLUME}`, `inflation: ${-VOLUME}`));
  await here.succeed('run model.yaml --backend cpu --out out --format mseed,deck');
  const moment = -2700 * 5196 ** 2 * VOLUME;
  const [, inQuakeMl] = /<Mtt>\s*<value>(.*?)</.exec(here.read('out/seismograms/events.xml'))!;
  expect(Number(inQuakeMl) / moment).toBeCloseTo(1, 9);
  const [, inDeck] = /Mtt: (.*)/.exec(here.read('out/deck/DATA/CMTSOLUTION'))!;
  const history = here.read('out/deck/DATA/time_functions/1.txt').trim().split('\n').map(Number);
  expect((Number(inDeck) * Math.max(...history)) / (1e7 * moment)).toBeCloseTo(1, 2);
});
