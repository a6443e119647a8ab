import { describe, expect, test } from 'vitest';
import { filesNamedIn, locateProblems, readModel, writeModel } from '../../../core/formats/model-file.ts';
import { describeProblem } from '../../../core/model/input-error.ts';
import { modelWith, problemsOf, QUAKE } from '../model/fixtures.ts';

const TEXT = `lobatto: 1
name: Layer over a half-space
domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 }
frequency: 2 # Hz
duration: 9
layers:
  - { thickness: 1000, vp: 4000, vs: 2000, rho: 2600 }
  - vp: 6000
    vs: 3464
    rho: 2700
sources:
  - at: { x: 0, y: 0, depth: 2000 }
    mechanism: { strike: 0, dip: 90, rake: 0, moment: 1.0e18 }
    pulse: { shape: gaussian, sigma: 0.25, centre: 1.2 }
receivers:
  - { network: XX, name: R10, at: { x: 8000, y: 6000, depth: 0 } }
`;

const read = (text: string, files: Record<string, string> = {}) =>
  readModel(
    { text, files: new Map(Object.entries(files).map(([name, content]) => [name, new TextEncoder().encode(content)])) },
    'm.yaml',
  );
const refusal = (text: string, files?: Record<string, string>) =>
  problemsOf(() => read(text, files))
    .map(describeProblem)
    .join('\n');

test('a switch is true or false, in any case, and is written back', () => {
  const withSwitch = (word: string) => `${TEXT}mesh: { coarsen: ${word} }\n`;
  expect(['false', 'False', 'TRUE'].map((word) => read(withSwitch(word)).mesh?.coarsen)).toEqual([false, false, true]);
  expect(read(writeModel(read(withSwitch('false')))).mesh?.coarsen).toBe(false);
  expect(refusal(withSwitch('off'))).toMatch(/Expected true or false, but found "off"/);
  expect(read(TEXT.replace('R10', 'TRUE')).receivers[0]).toMatchObject({ name: 'TRUE' });
});

test('a file is read with its defaults', () => {
  expect(read(TEXT)).toMatchObject({
    accuracy: 'standard',
    record: ['velocity'],
    sources: [{ mechanism: { moment: 1e18 } }],
  });
});

test.each([
  ['a byte-order mark and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
  ['JSON indented with tabs', JSON.stringify(read(TEXT), null, '\t')],
  ['no-break spaces', TEXT.replaceAll(' ', '\u00A0')],
  ['1e18', TEXT.replace('1.0e18', '1e18')],
  ['a Fortran exponent', TEXT.replace('1000,', '1.0d3,').replace('1.0e18', '1.D+18')],
  [
    'a typeset minus, a leading zero and a plus',
    TEXT.replace('-3000', '−3000').replace('duration: 9', 'duration: +09'),
  ],
  ['a quoted number', TEXT.replace('3464', '"3464"')],
  ['a key with no value', `${TEXT}terrain:\nmesh: null\n`],
  ['an alias', TEXT.replace('[-3000, 11000], y: [-3000', '[&west -3000, 11000], y: [*west')],
  [
    'a merge',
    TEXT.replace('{ x: 0,', '&place { x: 0,').replace(
      '{ x: 8000, y: 6000, depth: 0 }',
      '{ <<: *place, x: 8000, y: 6000, depth: 0 }',
    ),
  ],
])('%s changes nothing', (_, text) => {
  expect(read(text)).toEqual(read(TEXT));
});

test.each(['001', 'NO', '1E5', '1.50', '0x1F', 'null', 'true'])(
  'the station %s keeps its name, read and written',
  (name) => {
    const model = read(TEXT.replace('R10', name).replace('XX', name));
    expect(model.receivers[0]).toMatchObject({ name, network: name });
    expect(read(writeModel(model))).toEqual(model);
  },
);

test.each<[string, string, RegExp]>([
  ['frequency', 'frequncy', /^m.yaml:4: frequncy: Unknown key "frequncy". Did you mean frequency\?$/],
  ['rho: 2700', 'density: 2700', /^m.yaml:10: layers\[1\].density: .*Did you mean rho\?$/],
  ['vs: 3464', 'Vs: 3464', /^m.yaml:9: .*Did you mean vs\?$/],
  ['centre', 'center', /^m.yaml:14: sources\[0\].pulse.center: .*Did you mean centre\?$/],
  ['duration: 9', 'duration: 9\nweather: fair', /^m.yaml:6: .*The keys here are lobatto, name/],
  ['vs: 3464', 'vs: 5900', /^m.yaml:9: layers\[1\].vs: .*too high/],
  ['    vs: 3464\n', '', /^m.yaml:8: layers\[1\].vs: vs is missing/],
  ['frequency: 2', 'frequency: 2,5', /^m.yaml:4: frequency: .*"2,5".*decimal point/],
  ['sigma: 0.25', 'sigma: 1,25', /^m.yaml:14: .*comma splits a number.*decimal point/],
  ['11000', '11,000', /^m.yaml:3: domain.x: The list has 3 items.*no commas/],
  ['frequency: 2', 'frequency: 2 Hz', /^m.yaml:4: .*no unit/],
  ['duration: 9', 'duration: 1e999', /^m.yaml:5: duration: Expected a number/],
  ['vp: 4000', 'vp:4000', /m.yaml:7: .*space after the key/],
  ['duration: 9', 'duration: 9\nduration: 10', /^m.yaml:6: duration: .*twice/],
  ['    rho', '\trho', /^m.yaml:10: .*tab/],
  ['lobatto: 1', 'lobatto: 3', /^m.yaml:1: lobatto: .*Update Lobatto/],
  ['duration: 9', 'duration: *long', /^m.yaml:5: duration: Nothing above is marked &long/],
  ['duration: 9', 'duration: 9\n__proto__: { frequency: 1 }', /^m.yaml:6: __proto__: Unknown key/],
])('%j changed to %j is refused with its place', (from, to, wording) => {
  expect(refusal(TEXT.replace(from, to))).toMatch(wording);
});

test('a file cut off before its source, at a key or within a brace is refused', () => {
  for (let length = 0; length < TEXT.indexOf('moment'); length++)
    expect(refusal(TEXT.slice(0, length))).toMatch(/^m.yaml:\d+: /);
  expect(refusal(`${TEXT}record:\n`)).toMatch(/^m.yaml:17: .*cut off/);
  expect(refusal(TEXT.slice(0, -10))).toMatch(/^m.yaml:16: .*cut off/);
  expect(refusal(TEXT.slice(0, TEXT.indexOf('sources')))).toMatch(/sources is missing.*cut off/);
});

test('input past the limits is refused', () => {
  const aliases = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(10)}]`);
  expect(refusal(['a0: &a0 1', ...aliases].join('\n'))).toMatch(/limit.*aliases/);
  expect(refusal('layers: &loop [*loop]')).toMatch(/limit.*aliases/);
  expect(refusal(`layers: ${'['.repeat(20_000)}${']'.repeat(20_000)}`)).toMatch(/^m.yaml/);
  expect(refusal(`# ${'x'.repeat(9e6)}`)).toMatch(/limit of 8 MB/);
});

test('a written model reads back to the last digit', () => {
  const model = modelWith({
    name: 'Odd: "name" # here',
    description: 'Two\nlines',
    terrain: {
      x: [0.1 + 0.2, 1e-7 + 5],
      y: [0, 1],
      heights: [
        [1 / 3, 2],
        [3, 4],
      ],
    },
    sources: [{ at: QUAKE.at, tensor: { xx: Math.PI * 1e17, yz: -1e21 } }],
  });
  expect(read(writeModel(model))).toEqual(model);
  expect(writeModel(model)).toContain('  - { thickness: 1000, vp: 4000, vs: 2000, rho: 2600 }\n');
});

test('problems found later get their lines', () => {
  const problem = { field: ['receivers', 0, 'at'], message: 'Wrong.', remedy: 'Mend.' };
  expect(locateProblems([problem], TEXT, 'm.yaml')).toEqual([{ ...problem, file: 'm.yaml', line: 16 }]);
});

describe('a terrain file', () => {
  const text = `${TEXT}terrain: { file: dem }`;
  const grid = {
    x: [0, 20],
    y: [100, 110],
    heights: [
      [1, 2, 3],
      [4, 5, 6.5],
    ],
  };
  const xyz = '0 110 4\n10 110 5\n20 110 6.5\n0 100 1\n10 100 2\n20 100 3\n';
  const esri = 'ncols 3\nnrows 2\nxllcorner -5\nyllcorner 95\ncellsize 10\nNODATA_value -9999\n4 5 6.5\n1 2 3\n';

  test('is listed', () => {
    expect(filesNamedIn(text)).toEqual(['dem']);
    expect(filesNamedIn(`${text} }`)).toEqual([]);
  });

  test.each([
    ['XYZ', xyz],
    [
      'CSV with a heading',
      `\uFEFFSurvey 7\r\n"x","y","z"\r\n${xyz.replaceAll(' ', ', ').replaceAll('\n', '\r\n\r\n')}`,
    ],
    ['XYZ with tabs and comments', `# metres\n${xyz.replaceAll(' ', '\t').replace('6.5', '0.65D1 # top')}`],
    ['northing first', `northing;easting;elevation\n${xyz.replace(/(\d+) (\d+) /g, '$2;$1;')}`],
    ['ESRI ASCII', esri],
    ['ESRI ASCII by centres, wrapped', esri.replace('xllcorner -5', 'XLLCENTER 0').replace('5 6.5\n1', '5\n6.5 1')],
  ])('may be %s', (_, dem) => {
    expect(read(text, { dem }).terrain).toEqual(grid);
  });

  test.each<[string, RegExp]>([
    [xyz.replace('6.5', '6,5'), /^dem:3: terrain.file: "6,5" is not a number.*decimal point/],
    [xyz.slice(0, -3), /^dem:6: .*2 values where 3.*cut off/],
    [`${xyz}0 100 9`, /^dem:7: .*another height/],
    [esri.slice(0, -3), /^dem:8: .*5 heights.*3 × 2/],
    [esri.replace('ncols 3', 'ncols 300000000'), /limit/],
    [esri.replace('cellsize 10\n', ''), /cellsize/],
    ['', /is empty/],
    ['1 2 3', /fewer than two rows/],
  ])('%j is refused', (dem, wording) => {
    expect(refusal(text, { dem })).toMatch(wording);
  });
});

describe('a pulse file', () => {
  const withPulse = (keys: string) => TEXT.replace('gaussian, sigma: 0.25, centre: 1.2', `samples, file: stf${keys}`);

  test('of one column takes the interval from the model', () => {
    expect(read(withPulse(', interval: 0.5'), { stf: '0\n1\n0\n' }).sources[0].pulse).toEqual({
      shape: 'samples',
      interval: 0.5,
      values: [0, 1, 0],
    });
    expect(refusal(withPulse(''), { stf: '0\n1\n0\n' })).toMatch(/^m.yaml:14: .*no interval/);
  });

  test.each(['NaN\n1\n0', '0\n#N/A\n1\n0', '0\n#DIV/0!\n1\n0'])('with a gap, as in %j, is refused', (stf) => {
    expect(refusal(withPulse(', interval: 0.5'), { stf })).toMatch(/^stf:[12]: .*not a number/);
  });

  test('of two columns brings its own times, which onset delays', () => {
    expect(read(withPulse(', onset: 2'), { stf: 't,v\n1,0\n1.5,1\n2,0\n' }).sources[0].pulse).toMatchObject({
      interval: 0.5,
      onset: 3,
      values: [0, 1, 0],
    });
    expect(refusal(withPulse(''), { stf: '0 0\n1 1\n2 1\n4 0\n' })).toMatch(/^stf:4: .*even/);
    expect(refusal(withPulse(', interval: 2'), { stf: '0 0\n1 1\n2 0\n' })).toMatch(/^m.yaml:14: .*Remove interval/);
  });
});
