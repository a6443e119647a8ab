import { expect, test } from 'vitest';
import { applyFiles } from '../../../core/formats/import/apply-files.ts';
import { fitDomain } from '../../../core/formats/import/fit-domain.ts';
import { likelyChoices } from '../../../core/formats/import/likely-use.ts';
import { editsBetween, unpacked } from '../../../core/formats/import/model-edits.ts';
import { editModel, modelFromData } from '../../../core/formats/model-file.ts';
import { withoutData } from '../../../core/model/bulk-data.ts';
import { degreesAt } from '../../../core/model/geography.ts';
import { type Contents, documentWith, filesOf } from '../../support/files.ts';
import { problemsOf } from '../model/fixtures.ts';
import { CMTSOLUTION, ESRI, ND, SRF, STATIONS } from './sample-files.ts';

const dataWith = (changes: object) => JSON.parse(documentWith(changes).text);
const at = (latitude: number, longitude: number) => ({ name: `R${latitude}`, at: { latitude, longitude } });

function imported(contents: Contents) {
  const files = filesOf(contents);
  const { data, notes } = applyFiles(likelyChoices(files), files, {});
  return { model: modelFromData(data, files), notes: notes.join(' ') };
}

test.each([
  ['across the antimeridian', [at(-17, 179.8), at(-17.2, -179.7)]],
  ['about a pole', [at(89.8, 10), at(89.9, 30)]],
  ['in a line', [at(46, 8), at(46.5, 8)]],
])('a fitted domain holds places %s, with room to spare', (_, receivers) => {
  const data = dataWith({ receivers, sources: [{ at: { ...receivers[0].at, depth: 5000 }, force: { z: 1 } }] });
  const { domain, receivers: placed } = modelFromData({ ...data, domain: fitDomain(data, new Map()) }, new Map());
  const size = Math.max(domain.x[1] - domain.x[0], domain.y[1] - domain.y[0]);
  expect(size).toBeLessThan(100_000);
  for (const { x, y } of placed.map((receiver) => receiver.at!)) {
    expect(Math.min(x - domain.x[0], domain.x[1] - x, y - domain.y[0], domain.y[1] - y) / size).toBeGreaterThan(0.1);
  }
});

test('what is given in metres keeps its place on the Earth when the domain is fitted', () => {
  const data = dataWith({ receivers: [{ name: 'M', at: { x: 0, y: 0 } }, at(46.9, 8.9)] });
  const model = modelFromData({ ...data, domain: fitDomain(data, new Map()) }, new Map());
  expect(degreesAt(model, 0, 0)).toEqual({ latitude: expect.closeTo(46, 9), longitude: expect.closeTo(8, 9) });
});

test('places too far apart for one domain are refused, with a swap suspected', () => {
  expect(problemsOf(() => fitDomain(dataWith({ receivers: [at(8, 46)] }), new Map()))).toMatchObject([
    { remedy: expect.stringMatching(/swapped/) },
  ]);
});

test('UTM metres are recognised beside degrees', () => {
  const { model, notes } = imported({ CMTSOLUTION, utm: 'A CH 5100000 430000 0 0\n' });
  expect(notes).toMatch(/utm are taken to be those of UTM zone 32/);
  expect(degreesAt(model, model.receivers[0].at!.x, model.receivers[0].at!.y)?.longitude).toBeCloseTo(8.095, 3);
});

test('a new model runs for as long as its rupture does, and one of terrain alone lies within it', () => {
  expect(imported({ srf: SRF.replace('2.0e10 2.0', '2.0e10 60.0') }).model.duration).toBeGreaterThan(61);
  expect(imported({ ESRI }).model).toMatchObject({
    domain: { origin: { latitude: 46, longitude: 8 } },
    sources: [{ name: 'Stand-in' }],
  });
});

test.each(['sources', 'receivers', 'layers'] as const)('unpacking the %s changes nothing in the model', (key) => {
  const [data, files] = [
    dataWith({ sources: [{ file: 'c' }], receivers: [{ file: 's' }], layers: [{ file: 'n' }] }),
    filesOf({ c: CMTSOLUTION, s: STATIONS, n: ND }),
  ];
  const after = unpacked(data, files, key);
  expect(JSON.stringify(after[key])).not.toContain('file');
  expect(withoutData(modelFromData(after, files))).toEqual(withoutData(modelFromData(data, files)));
});

test('edits leave the rest of a text as it was', () => {
  const before = { a: [{ b: 1 }], c: 2, d: 3 };
  const edits = editsBetween(before, { a: [...before.a, { file: 'x' }], c: 2 });
  expect(editModel('a:\n  - b: 1 # first\nc: 2 # kept\nd: 3\n', edits)).toBe(
    'a:\n  - b: 1 # first\n  - { file: x }\nc: 2 # kept\n',
  );
});

test('a new model takes the name of its file, or of its event if the file has only the format’s name', () => {
  expect(imported({ 'alps.cmt': CMTSOLUTION }).model.name).toBe('alps');
  expect(imported({ CMTSOLUTION }).model.name).toBe('QUAKE1');
});
