import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeCsvTraces } from '../../../core/formats/csv-traces.ts';
import { csvCell, safeFileName, textOfFileName } from '../../../core/formats/safe-text.ts';
import { bandLetter, writeSeismograms } from '../../../core/formats/specfem/seismograms.ts';
import { readTraces, TEXT_FORMATS, type TextFormat, traceFormatOf } from '../../../core/formats/trace-formats.ts';
import { textFile } from '../../../core/formats/trace-text.ts';
import type { Quantity } from '../../../core/model/schema.ts';
import { traceOf, type TraceSet } from '../../../core/model/traces.ts';
import { sampleTraces } from './sample-traces.ts';
import { read } from './specfem/sample-deck.ts';

const { model } = read();
const writeTraces = (format: TextFormat, traces: TraceSet, given: typeof model) =>
  (format === 'csv' ? writeCsvTraces : writeSeismograms)({ traces, model: given, sources: [] });
const linesOf = ({ bytes }: { bytes: Uint8Array }) => new TextDecoder().decode(bytes).split('\n');

describe.each(TEXT_FORMATS)('%s', (format) => {
  test.each(['single', 'double'] as const)('brings back every sample of %s precision exactly', (precision) => {
    const traces = sampleTraces([['XX', '../é 1']], precision);
    const files = [...writeTraces(format, traces, model)].filter(({ name }) => traceFormatOf(name) === format);
    const recordings = files.flatMap((file) => readTraces(format, file));
    expect(recordings).toHaveLength(6);
    for (const { station, quantity, component, start, interval, values } of recordings) {
      expect([station, start, interval]).toEqual(['XX.../é 1', -0.03, expect.closeTo(0.01, 15)]);
      const stored = precision === 'single' ? Float32Array.from(values) : values;
      expect(stored).toEqual(traceOf(traces, quantity as Quantity, 0, component));
    }
  });
});

test("specfem files have SPECFEM3D's names, with the band of the time step and not of the samples kept", () => {
  const names = (changes = {}) =>
    [...writeTraces('specfem', sampleTraces(), { ...model, ...changes })].map((f) => f.name);
  expect(names().join(' ')).toBe('XX.A.HXX.semd XX.A.HXY.semd XX.A.HXZ.semd XX.A.HXX.semv XX.A.HXY.semv XX.A.HXZ.semv');
  expect(names({ domain: { ...model.domain, utmZone: -19 } }).slice(0, 2)).toEqual(['XX.A.HXE.semd', 'XX.A.HXN.semd']);
  expect(names({ time: { sampleEvery: 5 } })[0]).toBe('XX.A.CXX.semd');
  expect([0.001, 0.0011, 0.004, 0.0125, 0.013, 0.1, 0.99, 1].map(bandLetter).join('')).toBe('FCCHBBML');
});

test('csv tables give their units, and station names stay text', () => {
  const [table, list] = writeTraces('csv', sampleTraces([['=1+1', 'a,"b']]), model);
  expect(linesOf(table)[0]).toMatch(/^time \(s\),displacement east \(m\),.*,velocity up \(m\/s\)$/);
  expect(linesOf(table)[4]).toMatch(/^0,/);
  expect(linesOf(list)[1]).toBe(`'=1+1,"a,""b",0,-2.5,0,%3D1+1.a%2C%22b.csv`);
  expect(['@x', ' -1', '+A', 'A-1'].map(csvCell)).toEqual(["'@x", "' -1", "'+A", 'A-1']);
});

test.each([
  ['a.b.csv', 'time (s),speed\n0,1\n1,2\n', /has no headings/],
  ['a.b.csv', 'time (s),velocity up (m/s)\n0,1\n1,2,5\n', /line 3: The row has 3 cells/],
  ['a.b.BXZ.semd', '0 1\n1 2\n2 3\n4 4\n5 5\n', /line 4: The time 4 is out of step/],
  ['a.b.csv', 'time (s),velocity up (m/s)\n#REF!,1\n1,2\n2,3\n', /line 2: "#REF!" is not a number/],
  ['a.b.BXZ.semd', '0 1\n1 2\n2', /line 3: .*cut off/],
  ['a.b.BXZ.semd', '0 1\n1 NaN\n', /line 2: "NaN" is not a number/],
])('%s holding %j is refused', (name, text, message) => {
  expect(() => readTraces(traceFormatOf(name) as TextFormat, textFile(name, text))).toThrow(message);
});

test('csv columns are found by their headings, as a spreadsheet may leave them', () => {
  const text = 'Title\r\nnote\t"Velocity up (m/s)"\ttime (s)\r\nok\t5\t1\r\n\t\t\r\n\t6\t1.5\r\n';
  expect(readTraces('csv', textFile('XX.A.csv', text))).toEqual([
    { station: 'XX.A', quantity: 'velocity', component: 2, start: 1, interval: 0.5, values: Float64Array.of(5, 6) },
  ]);
});

test('a file name is safe on any system, and tells the text that it came from', () => {
  const awkward = fc.constantFrom('.', '..', '/', '\\', '%', '%2F', 'con', 'NUL', ':', ' ', '-', '\0', 'é', '地', 'a');
  fc.assert(
    fc.property(fc.string({ unit: awkward, minLength: 1 }), (text) => {
      const name = safeFileName(text);
      expect(name).not.toMatch(/[/\\: ]|\p{Cc}|^[.-]|\.$|^(con|nul)(\.|$)/iu);
      expect(textOfFileName(name)).toBe(text);
    }),
  );
  const long = ['1', '2'].map((end) => safeFileName('地'.repeat(200) + end));
  expect(long[0]).not.toBe(long[1]);
  expect(new TextEncoder().encode(long[0]).length).toBeLessThan(200);
});
