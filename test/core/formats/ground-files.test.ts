import { cross } from 'd3-array';
import { expect, test } from 'vitest';
import { modelFromData } from '../../../core/formats/model-file.ts';
import { readPulseSamples } from '../../../core/formats/pulse-samples.ts';
import { readSubfaultTable } from '../../../core/formats/subfault-table.ts';
import { readVolume } from '../../../core/formats/volume-file.ts';
import { modelDoubts } from '../../../core/model/doubts.ts';
import { groundMaterials } from '../../../core/model/ground-materials.ts';
import { problemsOf, QUAKE } from '../model/fixtures.ts';

const vsAt = (x: number, y: number, z: number) => 1000 + 0.01 * x + 0.02 * y - 0.1 * z;
const NODES = cross(
  [0, -2000, -6000],
  cross([0, 4000], [0, 5000], (y, x) => [x, y]),
  (z, [x, y]) => [x, y, z],
);
const rowOf = ([x, y, z]: number[]) => [x, y, z, 2 * vsAt(x, y, z), vsAt(x, y, z), 2000];
const tableOf = (rows: (string | number)[][], separator = ' ') =>
  rows.map((row) => `${row.join(separator)}\n`).join('');
const PLAIN = tableOf(NODES.map(rowOf));

function modelOn(text: string, depth = 6000) {
  const data = {
    lobatto: 1,
    domain: { x: [0, 5000], y: [0, 4000], depth },
    frequency: 1,
    duration: 1,
    volumes: [{ name: 'crust', file: 'crust.xyz' }],
    layers: [{ volume: 'crust' }],
    sources: [QUAKE],
    receivers: [{ name: 'R', at: { x: 1, y: 1 } }],
  };
  return modelFromData(data, new Map([['crust.xyz', new TextEncoder().encode(text)]]));
}

const EVEN = cross(
  [0, -3000, -6000],
  cross([0, 4000], [0, 5000], (y, x) => [x, y]),
  (z, [x, y]) => [x, y, z],
);

test.each([
  ['bare rows', PLAIN],
  ['rows in any order', tableOf(NODES.toReversed().map(rowOf))],
  [
    'a spreadsheet by depth',
    `\ufeffdensity,vs,vp,depth,y,x\r\n${tableOf(
      NODES.map(rowOf).map((row) => row.with(2, -row[2]).toReversed()),
      ',',
    ).replaceAll('\n', '\r\n')}`,
  ],
  [
    'SPECFEM3D’s file',
    `# made up\n0 0 0 5000 4000 -6000\n5000 4000 -3000\n2 2 3\n0 9e3 0 9e3 0 9e3\n${tableOf(EVEN.map(rowOf))}`,
  ],
])('a gridded model is read from %s, and interpolated', (_, text) => {
  const model = modelOn(text);
  expect(groundMaterials(model).anywhere.at?.(1200, 3100, -2700).vs).toBeCloseTo(vsAt(1200, 3100, -2700), 3);
  expect([...modelDoubts(model)]).toEqual([]);
});

test('a grid that does not cover the domain is flagged with what it lacks', () => {
  expect([...modelDoubts(modelOn(PLAIN, 9000))]).toMatchObject([
    { message: expect.stringContaining('z from -6,000 to 0 where -9,000 to 0 is needed') },
  ]);
});

test.each([
  ['a missing node', PLAIN.replace(/.*\n$/, ''), undefined, /no node at \(5000, 4000, -6000\)/],
  ['a repeated node', PLAIN + PLAIN, 13, /listed twice/],
  ['a cut-off row', PLAIN.slice(0, -12), 12, /4 values where 6/],
  ['vs above vp', PLAIN.replace('2100 1050', '1000 1050'), 2, /at \(5000, 0, 0\)/],
  ['kilometres', `x y z vp(km/s) vs rho\n${PLAIN}`, 1, /not in SI units/],
])('a gridded model with %s is refused', (_, text, line, message) => {
  const [problem] = problemsOf(() => readVolume(text));
  expect([problem.line, problem.message]).toEqual([line, expect.stringMatching(message)]);
});

test('a table of subfaults is read by its heading, with slip rates to the end of each row', () => {
  const list = readSubfaultTable(
    '# x y depth strike dip rake area interval slip_rate\n1 2 3 40 50 60 1e4 0.1 0 2 0\n4 5 6 40 50 60 1e4 0.1 0 1 1 0\n',
  );
  expect(list).toMatchObject([
    { at: { x: 1, y: 2, depth: 3 }, strike: 40, area: 1e4, slipRate: [0, 2, 0] },
    { slipRate: [0, 1, 1, 0] },
  ]);
});

test.each([
  ['x y depth strike dip rak moment\n', /There is no column "rak"/],
  ['x y strike dip rake moment\n', /lacks depth/],
  ['x y depth strike dip rake moment\n1 2 3 40 95 60 1e15\n', /dip/],
  ['x y depth strike dip rake moment\n1 2 3 40 50\n', /5 values where 7/],
])('the subfaults %j are refused', (text, message) => {
  expect(problemsOf(() => readSubfaultTable(text))[0].message).toMatch(message);
});

test.each([',0', 'about 0.0,0', '０．０,0'])(
  'a damaged first row, %s, is refused and not skipped as a title',
  (row) => {
    expect(() => readPulseSamples(`time,value\n${row}\n0.1,1\n0.2,0\n`)).toThrow(/line 2.*not a number/);
  },
);

test("a pulse's heading tells times from values", () => {
  expect(readPulseSamples('force,time (s)\n0,0\n5,0.5\n1,1\n')).toEqual({
    values: [0, 5, 1],
    times: { first: 0, interval: 0.5 },
  });
  expect(() => readPulseSamples('time,value\n0,\n0.5,\n1,\n')).toThrow(/times and no values/);
  expect(readPulseSamples('Time function of shot 3\n0\n5\n1\n').values).toEqual([0, 5, 1]);
});

test('a table of subfaults may have a title', () => {
  const table = 'x;y;depth;strike;dip;rake;moment\n0;0;4000;90;80;180;1e15\n';
  expect(readSubfaultTable(`sep=;\nThe main shock\n${table}`)).toEqual(readSubfaultTable(table));
});
