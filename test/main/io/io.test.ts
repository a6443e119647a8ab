import { mkdirSync, mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { readModel } from '../../../core/formats/model-file.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { compareTraces } from '../../../main/io/compare-traces.ts';
import { loadInput } from '../../../main/io/load-input.ts';
import { loadTraces, saveTraces } from '../../../main/io/trace-files.ts';
import { judge } from '../../../scripts/validation/judge.ts';
import { sampleTraces } from '../../core/formats/sample-traces.ts';
import { PAR, parFile, read, sampleDeck, type Files } from '../../core/formats/specfem/sample-deck.ts';

let root: string;
beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'lobatto-io-'))));
afterEach(() => rmSync(root, { recursive: true }));

function write(files: Files) {
  for (const [path, content = ''] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

describe('loadInput', () => {
  test.each(['.', 'DATA', 'DATA/Par_file'])(
    'finds a deck from %s, and promises what its mesh carries',
    async (path) => {
      write(sampleDeck());
      const { kind, model, document, locate } = await loadInput(join(root, path));
      expect(kind).toBe('deck');
      expect(readModel(document)).toEqual(model);
      expect(model.frequency / planRun(model).band).toBeCloseTo(1, 1);
      const problem = { field: ['time', 'step'], message: '', remedy: '' };
      expect(locate([problem])).toMatchObject([{ file: join(root, PAR), line: 5, field: ['DT'] }]);
    },
  );

  test("gives a deck's faults their whole path", async () => {
    write(sampleDeck({ [PAR]: parFile({ ATTENUATION: true }) }));
    await expect(loadInput(root)).rejects.toThrow(`${join(root, PAR)}:7: ATTENUATION`);
  });

  test('reads the files that a model names, from beside it', async () => {
    const text =
      'lobatto: 1\ndomain: { x: [0, 9], y: [0, 9], depth: 9 }\nfrequency: 1\nduration: 1\n' +
      'layers: [{ vp: 2, vs: 1, rho: 1 }]\nsources:\n' +
      '  - { at: { x: 4, y: 4 }, force: { z: 1 }, pulse: { shape: samples, interval: 1, file: in/p.txt } }\n';
    write({ 'a/m.YAML': text, 'a/in/p.txt': '0\n1\n0\n', 'm.yaml': text });
    expect((await loadInput(join(root, 'a/m.YAML'))).model.sources[0].pulse).toMatchObject({ values: [0, 1, 0] });
    await expect(loadInput(join(root, 'm.yaml'))).rejects.toThrow(/m\.yaml:7: .*in\/p\.txt/);
  });

  test.each([
    ['absent.yaml', /no such file or folder/],
    ['notes.txt/below', /no such file or folder/],
    ['.', /holds no DATA/],
    ['notes.txt', /not a kind of file that can be run/],
    ['huge.yaml', /100 MB are over the limit/],
  ])('refuses %s', async (path, message) => {
    write({ 'notes.txt': '', 'huge.yaml': '' });
    truncateSync(join(root, 'huge.yaml'), 100 * 2 ** 20);
    await expect(loadInput(join(root, path))).rejects.toThrow(message);
  });
});

describe('traces', () => {
  const { model } = read();
  const codes = [
    ['XX', 'A'],
    ['..', '../../B'],
  ];
  const saved = async (folder: string, format: 'specfem' | 'csv') => {
    await saveTraces(join(root, folder), [format], { traces: sampleTraces(codes), model, sources: [] });
    return loadTraces(join(root, folder));
  };

  test('stay in their folder, are found from the one above, and compare across formats', async () => {
    await saved('run/seismograms', 'csv');
    await saved('case/REF_SEIS', 'specfem');
    write({ 'run/offsets.csv': 'network,station\n' });
    expect(readdirSync(root)).toEqual(['case', 'run']);
    const { stations, missing } = compareTraces(loadTraces(join(root, 'run')), loadTraces(join(root, 'case')));
    expect(missing).toEqual([]);
    expect(stations).toMatchObject(new Array(4).fill({ components: 3, misfit: 0, coverage: 1 }));
    expect(loadTraces(join(root, 'case/REF_SEIS/XX.A.HXY.semv'))).toMatchObject([
      { station: 'XX.A', quantity: 'velocity', component: 1 },
    ]);
  });

  test('that are absent, faulty or there twice are refused by name', () => {
    expect(() => loadTraces(root)).toThrow(/holds no traces/);
    write({ 'XX.A.BXE.semd': '0 1\n1 2\n', 'XX.A.HXX.semd': '0 1\n1 2\n', 'bad/XX.A.BXZ.semd': '0 1\n1 x\n' });
    expect(() => loadTraces(root)).toThrow(/XX.A.HXX.semd: .*XX.A.BXE.semd holds the same trace/);
    expect(() => loadTraces(join(root, 'bad'))).toThrow(/XX.A.BXZ.semd:2: "x" is not a number/);
  });

  test('pass validation only if all are there, whole and within the tolerance', async () => {
    const reference = await saved('.', 'specfem');
    const changed = (change: (values: Float64Array) => Float64Array) =>
      reference.map((trace) => (trace.station === 'XX.A' ? { ...trace, values: change(trace.values) } : trace));
    const scaled = (factor: number) => changed((values) => values.map((value) => factor * value));
    const attempts = [scaled(1.0009), scaled(1.0011), scaled(NaN), changed((v) => v.slice(0, 15)), reference.slice(1)];
    const verdicts = attempts.map((traces) => judge({ tolerance: 0.001 }, traces, reference).verdict);
    expect(verdicts).toEqual(['pass', 'MISS', 'MISS', 'MISS', 'MISS']);
  });
});
