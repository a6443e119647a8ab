import { describe, expect, test } from 'vitest';
import { readModel, writeModel } from '../../../../core/formats/model-file.ts';
import { describeProblem } from '../../../../core/model/input-error.ts';
import * as deck from './sample-deck.ts';
import { interfaces, level, MESH, meshFile, PAR, parFile, read, ROCK, SOIL, STATIONS } from './sample-deck.ts';

const rock = { vp: 3400, vs: 1900, rho: 2500 };
const soil = { vp: 2600, vs: 1400, rho: 2200 };

test('a deck becomes a model of explicit values, which survives being written out', () => {
  const { model, warnings } = read();
  expect(warnings).toEqual([]);
  expect(model).toMatchObject({
    domain: { x: [0, 3000], y: [0, 2500], depth: 2000 },
    duration: 2.49,
    frequency: 3,
    layers: [{ ...rock, elements: 4 }],
    sources: [
      {
        name: 'quake',
        at: { x: 1210, y: 1340, z: -630 },
        tensor: { zz: 1e13, yy: 2e13, xx: 3e13, yz: -4e13, xz: 5e13, xy: -6e13 },
      },
    ],
    receivers: [
      { network: 'XX', name: 'A', at: { x: 2300, y: 1900, z: 0 } },
      { network: 'XX', name: 'B', at: { x: 1500, y: 400, z: -700 } },
    ],
    record: ['displacement'],
    mesh: { degree: 4, columns: [6, 5] },
    time: { step: 0.01, start: -1 },
  });
  expect(readModel({ text: writeModel(model), files: new Map() })).toEqual(model);
});

test.each([
  [{}, ['stacey', 'stacey', 'free']],
  [{ STACEY_INSTEAD_OF_FREE_SURFACE: true }, ['stacey', 'stacey', 'stacey']],
  [{ BOTTOM_FREE_SURFACE: true, USE_SOURCES_RECEIVERS_Z: true }, ['stacey', 'free', 'free']],
  [{ STACEY_ABSORBING_CONDITIONS: false, STACEY_INSTEAD_OF_FREE_SURFACE: true }, ['free', 'free', 'free']],
])('boundaries for %o', (keys, [sides, bottom, top]) => {
  const { model } = read({ [PAR]: parFile(keys), [STATIONS]: 'A XX 9 9 0 0' });
  expect(model.boundaries).toEqual({ sides, bottom, top });
});

test('quantities and subsampling carry over, and outputs that are not written are named', () => {
  const keys = { SAVE_SEISMOGRAMS_ACCELERATION: 'T', NTSTEP_BETWEEN_OUTPUT_SAMPLE: 4, MOVIE_SURFACE: true };
  const { model, warnings } = read({ [PAR]: parFile(keys) });
  expect([model.record, model.time?.sampleEvery]).toEqual([['displacement', 'acceleration'], 4]);
  expect(warnings.map(describeProblem)).toEqual([expect.stringContaining('Par_file:19: MOVIE_SURFACE')]);
});

describe('ground', () => {
  test('interfaces are sampled at the corners, and hold their edge value beyond their grid', () => {
    const { model } = read({
      ...interfaces(level(-800, 1), ['.true. 2 2 500 2500 1000 -2500', [100, 300, 0, 200], 3]),
      [MESH]: meshFile({}, [ROCK, SOIL], ['1 6 1 5 1 1 1', '1 6 1 5 2 4 2']),
    });
    expect(model.layers).toEqual([
      { ...soil, elements: 3, bottom: -800 },
      { ...rock, elements: 1 },
    ]);
    const row = (lift: number) => [0, 0, 100, 200, 200, 200, 200].map((z) => expect.closeTo(z + lift, 9) as number);
    expect(model.terrain).toEqual({ x: [0, 3000], y: [0, 2500], heights: [0, 20, 40, 60, 80, 100].map(row) });
  });

  test('a layer is split where whole sheets change, however the regions spell it', () => {
    const regions = ['1 6 1 5 1 4 1', '1 2 1 5 4 4 2', '3 6 1 5 4 4 2'];
    const { model } = read({ [MESH]: meshFile({}, [ROCK, SOIL], regions) });
    expect(model.layers).toEqual([
      { ...soil, elements: 1, bottom: -500 },
      { ...rock, elements: 3 },
    ]);
    expect(model.mesh?.regions).toBeUndefined();
  });

  test('a body stays a region, less the sheets that a later row takes back', () => {
    const regions = ['1 6 1 5 1 4 1', '2 3 2 4 1 4 2', '1 6 1 5 2 2 1'];
    const { model } = read({ [MESH]: meshFile({}, [ROCK, SOIL], regions) });
    expect(model.layers).toEqual([{ ...rock, elements: 4 }]);
    expect(model.mesh?.regions).toEqual([
      { x: [2, 3], y: [2, 4], z: [1, 1], ...soil },
      { x: [2, 3], y: [2, 4], z: [3, 4], ...soil },
    ]);
  });

  test('materials count by their rows, with a warning where their numbers disagree', () => {
    const { model, warnings } = read({ [MESH]: meshFile({}, [SOIL, ROCK]) });
    expect(model.layers).toEqual([{ ...soil, elements: 4 }]);
    expect(warnings.map(({ line }) => line)).toEqual([16, 17]);
  });

  test('a southern zone counts northings from 10,000 km', () => {
    const utm = { SUPPRESS_UTM_PROJECTION: false, UTM_PROJECTION_ZONE: -19 };
    const box = { LONGITUDE_MIN: -69.01, LONGITUDE_MAX: -69, LATITUDE_MIN: -0.01, LATITUDE_MAX: 0 };
    const { model } = read({
      [PAR]: parFile(utm),
      [MESH]: meshFile({ ...utm, ...box }),
      [deck.CMT]: deck.cmt({ x: -69.004, y: -0.003 }),
      [STATIONS]: 'A XX -0.01 -69 0 0',
    });
    // At the equator 0.01° is 1113.195 m of longitude and 1105.743 m of latitude, and the scale is 0.9996.
    const edges = [500000 - 1112.75, 500000, 1e7 - 1105.3, 1e7].map((edge) => expect.closeTo(edge, 1) as number);
    expect([...model.domain.x, ...model.domain.y]).toEqual(edges);
    expect(model.domain.utmZone).toBe(-19);
  });
});

describe('files as people save them', () => {
  const changeAll = (change: (text: string) => string) =>
    Object.fromEntries(Object.entries(deck.sampleDeck()).map(([path, text]) => [path, change(text as string)]));

  test.each<[string, (text: string) => string]>([
    ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['tabs and indents', (text) => text.replaceAll(' ', '\t').replace(/^/gm, '  ')],
    ['blank lines and comments', (text) => `# note\n${text.replaceAll('\n', '\n\n')}`],
    ['no last line end', (text) => text.trimEnd()],
    ['Fortran exponents', (text) => text.replace(/e\+20/g, 'D20').replaceAll('2500', '2.5d+03')],
    [
      'remarks after values',
      (text) => text.replace(/^(depth:.*)$/m, '$1 ! 630 m').replace(/^(.*=.*)$/gm, '$1 # a = b'),
    ],
  ])('%s', (_, change) => expect(read(changeAll(change)).model).toEqual(read().model));

  test('stations with commas and quotes', () => {
    expect(read({ [STATIONS]: '"A",XX,1900,2300,0,0\nB, XX, 400, 1500, 99, 700,\n' }).model).toEqual(read().model);
  });
});

test('a repeated station is numbered, and a repeated key keeps its first value, each with a warning', () => {
  const { model, warnings } = read({ [STATIONS]: 'A XX 9 9 0 0\nA XX 8 8 0 0\n', [PAR]: `${parFile()}DT = 0.02\n` });
  expect([model.receivers.map(({ name }) => name), model.time?.step]).toEqual([['A', 'A_02'], 0.01]);
  expect(warnings.map(({ file, line }) => `${file}:${line}`)).toEqual([`${PAR}:19`, `${STATIONS}:2`]);
});

test.each([
  [['time', 'step'], `${PAR}:5: DT`],
  [['receivers', 1, 'at'], `${STATIONS}:2`],
  [['sources', 0, 'at'], `${deck.CMT}:7: depth`],
  [['sources', 0, 'pulse', 'sigma'], `${deck.CMT}:4: half duration`],
  [['layers', 0, 'vs'], `${MESH}:16`],
  [['mesh', 'columns'], `${MESH}:10: NEX_XI`],
])('a problem with %j is traced to %s', (field, place) => {
  const [problem] = read().locate([{ field, message: 'Wrong.', remedy: 'Mend it.' }]);
  expect(describeProblem(problem)).toBe(`${place}: Wrong. Mend it.`);
});
