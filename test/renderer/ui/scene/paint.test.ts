import { pairs, range } from 'd3-array';
import { lab } from 'd3-color';
import { describe, expect, test } from 'vitest';
import { DIVERGING, MATERIAL, SEQUENTIAL } from '../../../../renderer/ui/scene/colour-maps.ts';
import { normalise, strongLevel, unpack } from '../../../../renderer/ui/scene/field.ts';
import { CAMERA_PRESETS } from '../../../../renderer/ui/scene/orbit.ts';
import { Painter, placeOnScale } from '../../../../renderer/ui/scene/paint.ts';
import type { RunData } from '../../../../renderer/ui/scene/picture.ts';
import { defaultSettings, feasible, type Settings } from '../../../../renderer/ui/scene/settings.ts';
import { textureMapping } from '../../../../renderer/ui/scene/uniforms.ts';
import { worldOf } from '../../../../renderer/ui/scene/world.ts';
import { evenFrame, LAYOUT, pack, smallModel } from './support.ts';

const world = worldOf(smallModel());

function paint(settings: Partial<Settings>, run: RunData = {}) {
  return new Painter().paint({
    world,
    settings: { ...defaultSettings(false), quantity: 'up', ...settings },
    orbit: CAMERA_PRESETS[0].orbit,
    theme: 'light',
    selectedStation: undefined,
    run: { layout: LAYOUT, ...run },
  });
}

/** Levels are read from a histogram with bins 4.4 % wide. */
function expectLevel(actual: number, expected: number) {
  expect(Math.abs(actual / expected - 1)).toBeLessThan(0.044);
}

describe('fields', () => {
  test.each([1, 1e-30, 1e20])('unpack to a channel or a magnitude at size %d', (size) => {
    const channels = [
      [3, 0],
      [-4, 1],
      [12, 0],
      [-2, 1],
      [0, 0],
    ];
    const packed = pack(channels.map((values) => values.map((value) => value * size)));
    const valuesOf = (names: Parameters<typeof unpack>[1]) => {
      const { values, peak } = unpack(packed, names);
      return [...values].map((value) => Number(((value * peak) / size).toFixed(3)));
    };
    expect(valuesOf(['north'])).toEqual([-4, 1]);
    expect(valuesOf(['divergence'])).toEqual([-2, 1]);
    expect(valuesOf(['curl'])).toEqual([0, 0]);
    expect(valuesOf(['east', 'north', 'up'])).toEqual([13, 1]);
  });

  test('have the level of their waves, not of the source or of the ground at rest', () => {
    const values = new Float32Array(300_000).fill(-2, 1000, 4000).fill(500, 0, 9);
    expectLevel(strongLevel(normalise(values), 0.01), 2);
  });

  test('lie on the box with their edges at the centres of the outer texels', () => {
    const { scale, offset } = textureMapping(world.ground.box, { ...LAYOUT.volume, z: [-1000, 1000] });
    expect(offset).toEqual([0.5 / 20, 0.5 / 10, 0.5 / 5]);
    expect(offset[0] + scale[0]).toBeCloseTo(19.5 / 20, 12);
    expect(offset[2] + scale[2]).toBeCloseTo(0.5, 12);
  });
});

describe('the colour scale', () => {
  const frame = evenFrame(30, 4e-3, 2e-3);

  test('follows the frame, over the gain, unless it is fixed for that unit', () => {
    expectLevel(paint({}, { frame }).scale.high, 2e-3);
    expectLevel(paint({ mode: 'surface' }, { frame }).scale.high, 4e-3);
    expectLevel(paint({ gain: 4 }, { frame }).scale.high, 5e-4);
    const fixed = { gain: 4, fixedLimits: { 'm/s': 0.1 } };
    expect(paint(fixed, { frame })).toMatchObject({ scale: { low: -0.1, high: 0.1 }, clipped: false });
    expectLevel(paint({ ...fixed, quantity: 'curl' }, { frame }).scale.high, 5e-4);
  });

  test('does not magnify the noise before the waves arrive, or after they leave', () => {
    expectLevel(paint({ mode: 'surface' }, { frame: evenFrame(3, 1e-9, 1) }).scale.high, 0.25);
    expectLevel(paint({}, { frame: evenFrame(99, 1e-9, 1e-9), reference: frame }).scale.high, 2e-4);
  });

  test('is usable when nothing moves', () => {
    expect(paint({}, { frame: evenFrame(0, 0, 0) })).toMatchObject({ scale: { high: 1 }, subtitle: 't = −0.50 s' });
  });

  test('puts values in their places, linearly or by square root', () => {
    const places = (settings: Partial<Settings>, values: number[]) => {
      const { scale } = paint({ fixedLimits: { 'm/s': 4 }, ...settings }, { frame });
      return values.map((value) => placeOnScale(scale, value));
    };
    expect(places({}, [-9, -1, 0, 4])).toEqual([0, 0.375, 0.5, 1]);
    expect(places({ squareRoot: true }, [-1, 1])).toEqual([0.25, 0.75]);
    expect(places({ quantity: 'magnitude' }, [0, 1, 9])).toEqual([0, 0.25, 1]);
  });

  test('spans the model’s materials', () => {
    expect(paint({ quantity: 'vs' }).scale).toMatchObject({ low: 1000, high: 2000 });
    expect(paint({ quantity: 'density' }).scale).toMatchObject({ low: 2000, high: 2600 });
  });

  test('labels a peak map with its band and largest value, and leaves the map as it was', () => {
    const [velocity, acceleration] = [0.0125, 0.31].map((value) => new Float32Array(200).fill(value));
    const peaks = { grid: LAYOUT.surface, band: 2.4999, velocity, acceleration };
    expect(paint({ quantity: 'pgv' }, { peaks }).subtitle).toBe('Low-passed at 2.5 Hz · largest 12.5 mm/s');
    expect(paint({ quantity: 'pga' }, { peaks }).subtitle).toMatch(/310 mm\/s²$/);
    expect(velocity[0]).toBeCloseTo(0.0125, 8);
  });
});

test.each([
  ['light', -1],
  ['dark', 1],
] as const)('in the %s theme, stronger motion always stands further from the background', (theme, direction) => {
  const ramps = [
    SEQUENTIAL[theme],
    (place: number) => DIVERGING[theme](0.5 + place / 2),
    (place: number) => DIVERGING[theme](0.5 - place / 2),
  ];
  for (const ramp of ramps) {
    const lightness = range(11).map((step) => lab(ramp(step / 10)).l);
    for (const [weaker, stronger] of pairs(lightness)) expect(Math.sign(stronger - weaker)).toBe(direction);
  }
  expect(lab(MATERIAL(0)).l).toBeGreaterThan(lab(MATERIAL(1)).l);
});

test('choices without data fall back to what can be shown', () => {
  const chosen: Settings = { ...defaultSettings(false), quantity: 'curl', mode: 'volume' };
  expect(feasible(chosen, ['Model'])).toMatchObject({ quantity: 'layers', mode: 'slices' });
  expect(feasible(chosen, ['Model', 'Wavefield'])).toEqual(chosen);
  expect(feasible({ ...chosen, quantity: 'pgv' }, ['Model', 'Peak motion']).mode).toBe('surface');
});
