import { expect, test } from 'vitest';
import { tintAt } from '../../../../renderer/ui/editor/map/relief.ts';
import { readModel } from '../../../../core/formats/model-file.ts';
import { expandReceivers } from '../../../../core/model/receivers.ts';
import { analyse } from '../../../../renderer/ui/editor/analysis.ts';
import { append, applyChanges } from '../../../../renderer/ui/editor/document/changes.ts';
import { switchDomainUnits } from '../../../../renderer/ui/editor/document/domain-changes.ts';
import { dataOf, modelTextOf } from '../../../../renderer/ui/editor/document/model-text.ts';
import { newItem, TOOLS } from '../../../../renderer/ui/editor/kinds/lists.ts';
import { featuresOf, gripAt, moveBy } from '../../../../renderer/ui/editor/map/features.ts';
import { fitted, toGround, toScreen, zoomed } from '../../../../renderer/ui/editor/map/viewport.ts';
import { frameOf } from '../../../../renderer/ui/editor/places.ts';

const DOCUMENT = {
  files: new Map(),
  text: `lobatto: 1
domain: { x: [500000, 504000], y: [4000000, 4003000], depth: 2000 }
frequency: 1
duration: 4
layers: [{ vp: 4000, vs: 2000, rho: 2600 }]
sources: [{ at: { x: 500500, y: 4000500 }, force: { z: 1 } }]
receivers:
  - { name: L, line: { from: { x: 501000, y: 4001000 }, to: { x: 503000, y: 4002000 }, count: 5 } }
`,
};
const dataIn = (document) => dataOf(modelTextOf(document));
const domain = frameOf(dataIn(DOCUMENT));
const viewport = { ...fitted(domain, 500, 400), width: 500, height: 400 };

test('north is up, and zooming holds the point under the pointer', () => {
  const [southWest, northEast] = [toScreen(viewport, [500000, 4000000]), toScreen(viewport, [504000, 4003000])];
  expect((northEast[0] - southWest[0]) / (southWest[1] - northEast[1])).toBeCloseTo(4 / 3);
  const point = toGround(viewport, [100, 50]);
  expect(toScreen({ ...viewport, ...zoomed(viewport, 3, point) }, point)).toEqual([
    expect.closeTo(100),
    expect.closeTo(50),
  ]);
});

test("a line's end moves alone, and any other of its stations moves the whole", () => {
  const dragged = (from) => {
    const grip = gripAt(featuresOf(dataIn(DOCUMENT), domain), viewport, toScreen(viewport, from));
    const { line } = readModel(applyChanges(DOCUMENT, moveBy(grip, [100, -50], domain))).receivers[0];
    return [line.from.x, line.from.y, line.to.x, line.to.y];
  };
  expect(dragged([503000, 4002000])).toEqual([501000, 4001000, 503100, 4001950]);
  expect(dragged([502000, 4001500])).toEqual([501100, 4000950, 503100, 4001950]);
  expect(gripAt(featuresOf(dataIn(DOCUMENT), domain), viewport, toScreen(viewport, [503500, 4000200]))).toBeUndefined();
});

test('whatever the tools add can be run, and the map marks the stations that the run will have', () => {
  const document = [...TOOLS, ...TOOLS].reduce(
    (last, tool) => applyChanges(last, [append([tool.list.key], [newItem(tool, dataIn(last), domain)])]),
    DOCUMENT,
  );
  const { model, problems } = analyse(document, undefined);
  expect(problems).toEqual([]);
  const marked = featuresOf(dataIn(document), domain).flatMap(({ list, glyph, points }) =>
    list === 'receivers' && glyph !== 'dot' ? points : [],
  );
  expect(new Set(marked.map(String))).toEqual(
    new Set(
      expandReceivers(model)
        .filter(({ cable }) => !cable)
        .map(({ at }) => `${at.x},${at.y}`),
    ),
  );
});

test('a domain turns to degrees and back with everything in its place, and is dragged on in degrees', () => {
  const switched = (document) => applyChanges(document, switchDomainUnits(dataIn(document), frameOf(dataIn(document))));
  const offsets = (document) => {
    const model = readModel(document);
    return expandReceivers(model).flatMap(({ at }) => [at.x - model.domain.x[0], at.y - model.domain.y[0]]);
  };
  const near = (values) => values.map((value) => expect.closeTo(value, -0.5));
  const inDegrees = switched(DOCUMENT);
  expect(dataIn(inDegrees).domain).toMatchObject({ latitude: expect.any(Array), longitude: expect.any(Array) });
  expect(offsets(inDegrees)).toEqual(near(offsets(DOCUMENT)));
  expect(offsets(switched(inDegrees))).toEqual(near(offsets(DOCUMENT)));

  const frame = frameOf(dataIn(inDegrees));
  const placed = applyChanges(inDegrees, [
    append(['receivers'], [newItem(TOOLS[1], dataIn(inDegrees), frame, [100, 200])]),
  ]);
  const feature = featuresOf(dataIn(placed), frame).find(({ name }) => name === 'R1');
  const moved = applyChanges(placed, moveBy({ feature, handles: feature.handles }, [300, -50], frame));
  expect(Object.keys(dataIn(moved).receivers[1].at)).toEqual(['latitude', 'longitude', 'depth']);
  const { x, y } = readModel(moved).receivers[1].at;
  expect([x, y]).toEqual(near([400, 150]));
});

test('ground is blue only under a sea', () => {
  const isBlue = (z: number, seaLevel?: number) => {
    const [red, green, blue] = tintAt({ lowest: -700, highest: 300, seaLevel }, z);
    return blue > Math.max(red, green);
  };
  expect([-700, -1, 0, 300].map((z) => isBlue(z, 0))).toEqual([true, true, false, false]);
  expect([-700, 300].map((z) => isBlue(z))).toEqual([false, false]);
});
