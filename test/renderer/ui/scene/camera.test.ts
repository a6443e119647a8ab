import { extent } from 'd3-array';
import { expect, test } from 'vitest';
import { BOX_CORNERS } from '../../../../renderer/ui/scene/box.ts';
import { afterDrag, afterKey, afterWheel } from '../../../../renderer/ui/scene/gestures.ts';
import { Lens } from '../../../../renderer/ui/scene/lens.ts';
import { CAMERA_PRESETS, type Orbit } from '../../../../renderer/ui/scene/orbit.ts';
import { stationAt, worldOf } from '../../../../renderer/ui/scene/world.ts';
import { smallModel } from './support.ts';

const line = { from: { x: 500, y: 1000 }, to: { x: 3500, y: 1000 }, count: 4 };
const world = worldOf(smallModel({ receivers: [{ name: 'L', line }] }));
const [OBLIQUE, MAP, SOUTH] = CAMERA_PRESETS.map(({ orbit }) => orbit);

function lensOf(orbit: Orbit, exaggeration = 1, size = { width: 900, height: 600 }) {
  return new Lens(world.ground.box, exaggeration, orbit, size);
}

test.each(CAMERA_PRESETS)('$label fills the view and keeps the whole model in it', ({ orbit }) => {
  for (const size of [
    { width: 500, height: 250 },
    { width: 700, height: 1400 },
  ]) {
    const pixels = BOX_CORNERS.map((corner) => lensOf(orbit, 3, size).project(corner));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(pixels, (pixel) => pixel[axis]) as number[]);
    expect(Math.min(left, top, size.width - right, size.height - bottom)).toBeGreaterThan(30);
    expect(Math.max((right - left) / size.width, (bottom - top) / size.height)).toBeGreaterThan(0.6);
  }
});

test('the map has east to the right and north up, true to its scale', () => {
  const lens = lensOf(MAP);
  const [southWest, northEast] = [lens.project([0, 0, 1]), lens.project([1, 1, 0])];
  expect((northEast[0] - southWest[0]) * lens.metresPerPixel).toBeCloseTo(4000, 6);
  expect((southWest[1] - northEast[1]) * lens.metresPerPixel).toBeCloseTo(2000, 6);
});

test('exaggeration stretches heights alone', () => {
  const lens = lensOf(SOUTH, 2.5);
  const [low, high] = [lens.project([0, 0, 0]), lens.project([1, 0, 1])];
  expect((high[0] - low[0]) * lens.metresPerPixel).toBeCloseTo(4000, 6);
  expect((low[1] - high[1]) * lens.metresPerPixel).toBeCloseTo(2500, 6);
});

test('the camera knows which side of a point it is on', () => {
  expect(lensOf(OBLIQUE).sideOf([0.5, 0.5, 0.5])).toEqual([1, -1, 1]);
  expect(lensOf(SOUTH).sideOf([0.2, 0.5, 0.9])).toEqual([0, -1, 0]);
});

test('the wheel holds the point under the pointer still, even between draws', () => {
  const lens = lensOf(MAP);
  const pointer = lens.project([0.8, 0.3, 1]);
  const zoomed = afterWheel(afterWheel(MAP, lens, pointer, -300), lens, pointer, -300);
  expect(zoomed.zoom).toBeCloseTo(Math.E, 9);
  expect(lensOf(zoomed).project([0.8, 0.3, 1])).toEqual(pointer.map((value) => expect.closeTo(value, 6)));
});

test('the model follows a drag, and the camera stays above the horizon', () => {
  const lens = lensOf(SOUTH);
  const [x, y] = lens.project([0.5, 0, 0.5]);
  const slid = lensOf(afterDrag(SOUTH, lens, [30, -20], true));
  expect(slid.project([0.5, 0, 0.5])).toEqual([expect.closeTo(x + 30), expect.closeTo(y - 20)]);
  const turned = afterDrag(SOUTH, lens, [30, -200], false);
  expect(lensOf(turned).project([0.5, 0, 0.5])[0]).toBeGreaterThan(x);
  expect(turned.elevation).toBe(0);
});

test('number keys choose presets, and other keys are left alone', () => {
  const after = (key: string) => afterKey(OBLIQUE, lensOf(OBLIQUE), key, false);
  expect(after('2')).toBe(MAP);
  expect(['0', '9', 'Tab'].map(after)).toEqual([undefined, undefined, undefined]);
});

test('a click picks the nearest station within reach', () => {
  const lens = lensOf(OBLIQUE);
  const [x, y] = lens.project(world.stations[2].at);
  expect(stationAt(world, lens, [x + 4, y - 4])).toBe(2);
  expect(stationAt(world, lens, [x, y - 40])).toBeUndefined();
});
