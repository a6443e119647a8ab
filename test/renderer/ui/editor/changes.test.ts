import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readModel } from '../../../../core/formats/model-file.ts';
import { ModelYaml } from '../../../../core/formats/model-yaml.ts';
import { analyse } from '../../../../renderer/ui/editor/analysis.ts';
import {
  append,
  applyChanges,
  choose,
  insert,
  move,
  remove,
  set,
  type Change,
} from '../../../../renderer/ui/editor/document/changes.ts';
import { addLayer, removeLayer, swapLayers } from '../../../../renderer/ui/editor/document/layer-changes.ts';
import { dataOf, modelTextOf, parseModelText, textOf } from '../../../../renderer/ui/editor/document/model-text.ts';

const TEXT = `# A study
lobatto: 1
description: |
  Two lines,
  # and this is not a comment
domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 }  # metres
frequency: 2      # Hz
duration: 9       # s

layers:
  - { thickness: 1000, vp: 4000, vs: 2000, rho: 2600 }        # soft
  # From the well log
  - vp: 6000
    vs: 3464   # measured
    rho: 2700
sources:
- at: { x: 0, y: 0, depth: 2000 }
  mechanism: { strike: 0, dip: 90, rake: 0, moment: 1.0e18 }
receivers:
  - { name: 007, at: { x: 8000, y: 6000 } } # by the road

# The end
`;

const read = (text) => new ModelYaml(text).data() as Record<string, Record<string, unknown>[]>;

/** Also checks that what the editor believes the text to hold is what the model's reader finds in it. */
function edited(text: string, ...changes: Change[]) {
  const document = applyChanges({ text, files: new Map() }, changes);
  expect(dataOf(modelTextOf(document))).toEqual(read(document.text));
  return document.text;
}

describe('an edit', () => {
  test('of one value changes those characters and no others', () => {
    expect(edited(TEXT)).toBe(TEXT);
    expect(edited(TEXT, set(['frequency'], 2.5))).toBe(TEXT.replace('frequency: 2', 'frequency: 2.5'));
    expect(edited(TEXT, set(['domain', 'x', 1], -1e9))).toBe(TEXT.replace('11000', '-1e9'));
    expect(edited(TEXT, set(['layers', 1, 'vs'], 3500))).toBe(TEXT.replace('3464', '3500'));
    expect(edited(TEXT, set(['sources', 0, 'at', 'y'], 0.5))).toBe(TEXT.replace('y: 0,', 'y: 0.5,'));
  });

  test('that adds a key keeps the spelling of numbers, the brackets and the comments', () => {
    expect(edited(TEXT, set(['domain', 'utmZone'], 11))).toBe(TEXT.replace('6000 }  #', '6000, utmZone: 11 } #'));
    expect(edited(TEXT, set(['sources', 0, 'pulse', 'sigma'], 0.2))).toBe(
      TEXT.replace('1.0e18 }\n', '1.0e18 }\n  pulse: { shape: gaussian, sigma: 0.2 }\n'),
    );
    expect(edited(TEXT, set(['receivers', 0, 'at', 'depth'], 5))).toBe(
      TEXT.replace('y: 6000 }', 'y: 6000, depth: 5 }'),
    );
  });

  test('puts a new section in its place, and takes it away with its last key', () => {
    const text = edited(TEXT, set(['terrain'], 10), set(['mesh', 'degree'], 5));
    expect(text).toContain('# metres\nterrain: 10\nfrequency');
    expect(text).toContain('# by the road\nmesh: { degree: 5 }\n\n# The end');
    expect(edited(text, set(['terrain'], undefined), set(['mesh', 'degree'], undefined))).toBe(TEXT);
  });

  test('puts a key in the place of its rival', () => {
    expect(edited(TEXT, choose(['sources', 0, 'mechanism'], 'magnitude', 5.9, ['moment']))).toBe(
      TEXT.replace('moment: 1.0e18', 'magnitude: 5.9'),
    );
  });

  test('moves items with their comments', () => {
    const text = edited(TEXT, move(['layers'], 1, 0));
    expect(text).toContain(
      'layers:\n  # From the well log\n  - vp: 6000\n    vs: 3464   # measured\n    rho: 2700\n  - { thickness',
    );
    expect(edited(text, move(['layers'], 0, 1))).toBe(TEXT);
  });

  test('empties a list and fills it again', () => {
    const empty = edited(TEXT, remove(['receivers'], [0]));
    expect(empty).toContain('receivers: []\n');
    expect(edited(empty, append(['receivers'], [{ name: 'A', at: { x: 1, y: 2 } }]))).toContain(
      'receivers:\n  - { name: A, at: { x: 1, y: 2 } }\n',
    );
  });

  test('mends data of the wrong shape', () => {
    const text = edited(
      'lobatto: 1\ndomain: wide\nlayers:\n  -\n  - 3\n',
      set(['domain', 'x', 1], 5),
      set(['layers', 0, 'vp'], 1),
      set(['layers', 1, 'vp'], 2),
    );
    expect(read(text)).toEqual({ lobatto: 1, domain: { x: [undefined, 5] }, layers: [{ vp: 1 }, { vp: 2 }] });
  });

  test('keeps any text as text', () => {
    const awkward = fc.constantFrom(
      '1e5',
      'null',
      '- a',
      'a: b',
      'a #b',
      '[ x ]',
      ' a ',
      'a\nb',
      'a\n\n# b\n',
      '\n',
      '*a',
      '---',
      "'",
      'Köln',
    );
    const paths = fc.constantFrom(
      ['description'],
      ['name'],
      ['receivers', 0, 'name'],
      ['layers', 1, 'name'],
      ['sources', 0, 'name'],
    );
    fc.assert(
      fc.property(fc.oneof(awkward, fc.string({ minLength: 1 })), paths, (words, path) => {
        const text = edited(
          TEXT,
          set(path, 'plain'),
          set(path, words),
          set(['duration'], 8),
          set(['layers', 1, 'elements'], 2),
        );
        expect(path.reduce((value, key) => value[key], read(text))).toBe(words);
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  test('of any sequence leaves the text and the data in step', () => {
    const lists = fc.constantFrom('layers', 'sources', 'receivers');
    const hill = { x: 1, y: 2, height: 3, width: 4 };
    const change = fc.oneof(
      fc
        .tuple(lists, fc.nat(2))
        .map(([list, index]) => insert([list], index, [{ name: 'N', at: { x: 1e20, y: -0.1 } }])),
      fc.tuple(lists, fc.nat(2)).map(([list, index]) => remove([list], [index])),
      fc
        .tuple(lists, fc.double({ noNaN: true, noDefaultInfinity: true }))
        .map(([list, x]) => set([list, 0, 'at', 'x'], x)),
      lists.map((list) => set([list, 0, 'at'], undefined)),
      fc.constantFrom(
        append(['terrain', 'hills'], [hill]),
        remove(['terrain', 'hills'], [0]),
        set(['terrain'], 3),
        set(['layers', 0, 'bottom'], { base: -5, hills: [hill] }),
      ),
    );
    fc.assert(
      fc.property(fc.array(change, { maxLength: 10 }), (changes) => void edited(TEXT, ...changes)),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe('other ways to write a model', () => {
  const model = (text) => readModel({ text, files: new Map() });
  const expected = { ...model(TEXT), frequency: 3 };

  test.each([
    ['JSON', JSON.stringify(read(TEXT), null, 2)],
    ['BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['document markers', `---\n${TEXT}...\n`],
    ['no last newline', TEXT.trimEnd()],
    ['an indented root', TEXT.replace(/^(?=.)/gm, '  ')],
  ])('%s', (_, text) => expect(model(edited(text, set(['frequency'], 3)))).toEqual(expected));

  test('an alias keeps its value when its anchor is edited or removed', () => {
    const text = 'layers:\n  - &rock { vp: 1, vs: 2 } # kept\n  - *rock\n  - { <<: *rock, vs: 3 }\n';
    expect(read(edited(text, set(['layers', 0, 'vp'], 9))).layers.map(({ vp }) => vp)).toEqual([9, 1, 1]);
    expect(read(edited(text, remove(['layers'], [0]))).layers).toEqual([
      { vp: 1, vs: 2 },
      { vp: 1, vs: 3 },
    ]);
  });

  test('text that is not YAML is left alone, and its line is reported', () => {
    const document = { text: TEXT.replace('duration: 9', 'duration: [9'), files: new Map() };
    expect(applyChanges(document, [set(['frequency'], 3)])).toBe(document);
    expect(analyse(document, undefined).problems[0].line).toBeGreaterThanOrEqual(8);
  });

  test('every example is cut into pieces that make it up again', () => {
    const examples = Object.values(
      import.meta.glob<string>('../../../../resources/examples/*.yaml', {
        query: '?raw',
        import: 'default',
        eager: true,
      }),
    );
    expect(examples.length).toBeGreaterThan(0);
    for (const text of examples) expect(textOf(parseModelText(text))).toBe(text);
  });
});

test('a file is dropped once nothing names it', () => {
  const files = new Map([
    ['a.asc', new Uint8Array(1)],
    ['b.asc', new Uint8Array(1)],
  ]);
  const both = applyChanges({ text: TEXT, files }, [
    set(['terrain'], { file: 'a.asc' }),
    set(['layers', 0, 'bottom'], { file: 'a.asc' }),
  ]);
  const one = applyChanges(both, [set(['terrain'], 0)]);
  expect([...one.files.keys()]).toEqual(['a.asc', 'b.asc']);
  expect([...applyChanges(one, [remove(['layers'], [0])]).files.keys()]).toEqual(['b.asc']);
});

test('an edit among many receivers parses only the one', () => {
  const many = Array.from({ length: 50 }, (_, index) => ({ name: `R${index}`, at: { x: index, y: 0 } }));
  const before = applyChanges({ text: TEXT, files: new Map() }, [set(['receivers'], many)]);
  const after = applyChanges(before, [set(['receivers', 20, 'at', 'y'], 5)]);
  const [old, fresh] = [before, after].map((document) => dataOf(modelTextOf(document)).receivers as unknown[]);
  expect(fresh.flatMap((receiver, index) => (receiver === old[index] ? [] : [index]))).toEqual([20]);
});

describe('layers keep a base on all but the last', () => {
  const layers = (text, changes) =>
    read(edited(text, ...[changes(read(text))].flat())).layers.map(({ vp, thickness, bottom }) => [
      vp,
      thickness ?? bottom,
    ]);
  const THREE = edited(TEXT, addLayer(read(TEXT), 1, 500), set(['layers', 1, 'vp'], 5000));

  test('adding', () =>
    expect(layers(TEXT, (data) => addLayer(data, 1, 500))).toEqual([
      [4000, 1000],
      [6000, 500],
      [6000, undefined],
    ]));
  test('removing the last', () =>
    expect(layers(THREE, (data) => removeLayer(data, 2))).toEqual([
      [4000, 1000],
      [5000, undefined],
    ]));
  test('swapping two of given thickness', () =>
    expect(layers(THREE, (data) => swapLayers(data, 0))).toEqual([
      [5000, 500],
      [4000, 1000],
      [6000, undefined],
    ]));
  test('swapping with the last', () =>
    expect(layers(THREE, (data) => swapLayers(data, 1))).toEqual([
      [4000, 1000],
      [6000, 500],
      [5000, undefined],
    ]));
  test('swapping across a surface', () => {
    const text = edited(THREE, choose(['layers', 1], 'bottom', -2000, ['thickness']));
    expect(layers(text, (data) => swapLayers(data, 0))).toEqual([
      [5000, 1000],
      [4000, -2000],
      [6000, undefined],
    ]);
  });
});
