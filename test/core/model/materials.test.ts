import { deviation, mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { attenuationOf, attenuationSettings, fitError, fittedAt } from '../../../core/model/attenuation.ts';
import { specfemAttenuation } from '../../../core/model/attenuation-specfem.ts';
import { modelDoubts } from '../../../core/model/doubts.ts';
import { degreesAt } from '../../../core/model/geography.ts';
import { groundMaterials } from '../../../core/model/ground-materials.ts';
import type { ModelInput } from '../../../core/model/schema.ts';
import { HARD, modelWith, problemsOf, SOFT } from './fixtures.ts';

const SOIL = { vp: 1200, vs: 400, rho: 1800 };

function groundOf(changes: Partial<ModelInput>) {
  const { anywhere } = groundMaterials(modelWith(changes));
  return (x: number, y: number, z: number) => anywhere.at?.(x, y, z) ?? anywhere;
}

test('a gradient counts from the top of its layer, and a floor raises slow ground', () => {
  const at = groundOf({
    minimumVs: 500,
    layers: [
      { ...SOIL, thickness: 1000, gradient: { vs: 0.5, vp: 1 } },
      { ...HARD, gradient: { vs: 0.1 } },
    ],
  });
  expect([-100, -600, -3000].map((z) => at(0, 0, z).vs)).toEqual([500, 700, expect.closeTo(3664, 9)]);
});

test('bodies replace the layers within their shapes, and later ones win', () => {
  const at = groundOf({
    bodies: [
      { ...SOIL, bowl: { x: 0, y: 0, radii: [2000, 500], depth: 400, azimuth: 90 } },
      { ...SOIL, vs: 410, ellipsoid: { at: { x: 5000, y: 0, depth: 3000 }, radii: [300, 900, 100] } },
      { ...SOIL, vs: 420, cylinder: { x: 0, y: 0, radius: 100, depth: [0, 2000] } },
      { ...SOIL, vs: 430, basin: { bottom: { base: 10, hills: [{ x: 8000, y: 6000, height: -300, width: 500 }] } } },
    ],
  });
  const places = [
    [1900, 0, -10],
    [0, 600, -10],
    [5800, 0, -3000],
    [5000, 400, -3000],
    [50, 0, -100],
    [8000, 6000, -280],
    [8000, 6000, -300],
  ];
  expect(places.map(([x, y, z]) => at(x, y, z).vs)).toEqual([400, 2000, 410, 3464, 420, 430, 2000]);
});

test('heterogeneity has its deviation and its correlation length, and repeats with its seed', () => {
  const field = (seed: number) =>
    groundOf({ frequency: 50, layers: [{ ...HARD, heterogeneity: { sigma: 0.05, length: 300, hurst: 0.5, seed } }] });
  const [first, again, other] = [field(7), field(7), field(8)];
  const places = range(6000).map((n) => [
    -2500 + ((n * 7919) % 12000),
    -2500 + ((n * 104729) % 11003),
    -100 - ((n * 613) % 5801),
  ]);
  const sample = (at: typeof first, shift = 0) => places.map(([x, y, z]) => at(x + shift, y, z).vs / HARD.vs - 1);
  const [here, there] = [sample(first), sample(first, 300)];
  expect(sample(again)).toEqual(here);
  expect(Math.abs(mean(here)!)).toBeLessThan(0.005);
  expect(deviation(here)).toBeCloseTo(0.05, 2);
  const correlation = (values: number[]) => mean(here, (value, n) => value * values[n])! / deviation(here)! ** 2;
  expect(correlation(there)).toBeCloseTo(Math.exp(-1), 0.8);
  expect(Math.abs(correlation(sample(other)))).toBeLessThan(0.1);
});

test.each([5, 40, 300])(
  'a Q of %d is flat within 3 %% over the default band, and speeds hold at the reference',
  (q) => {
    const model = modelWith({ layers: [{ ...SOFT, qs: q }], attenuation: { reference: 0.7 } });
    const fit = attenuationOf(model)!;
    expect(fitError(fit, q, attenuationSettings(model).band)).toBeLessThan(0.03);
    expect(fittedAt(fit, q, 0.7).speed).toBeCloseTo(1, 6);
  },
);

test('SPECFEM3D’s fit gives SPECFEM3D’s unrelaxed modulus', () => {
  const top = 1 / 0.38671875;
  const fit = specfemAttenuation({ band: [top / 10 ** 1.75, top], reference: 1.5, scaled: true, constants: [20] });
  expect(fit.relaxation(20).unrelaxed).toBeCloseTo(1.063992, 5);
});

test.each<[string, object, (string | number)[]]>([
  ['Thomsen’s parameters in per cent', { ...SOFT, thomsen: { epsilon: 0.1, delta: 20 } }, ['layers', 0, 'thomsen']],
  [
    'constants that store negative energy',
    { rho: 2000, stiffness: { c11: 1e9, c22: 1e9, c33: 1e9, c12: 2e9, c44: 1e9, c55: 1e9, c66: 1e9 } },
    ['layers', 0, 'stiffness'],
  ],
])('%s are refused as not positive definite', (_, layer, field) => {
  expect(problemsOf(() => modelWith({ layers: [layer] }))).toMatchObject([
    { field, message: expect.stringMatching(/positive definite/) },
  ]);
});

test('a domain in degrees is true to scale, and is flagged when it is too wide to be flat', () => {
  const placed = (half: number) =>
    modelWith({
      domain: { latitude: [45 - half, 45 + half], longitude: [179.9 - half, 179.9 + half], depth: 6000 },
      receivers: [
        { name: 'N', at: { latitude: 45.1, longitude: 179.9 } },
        { name: 'E', at: { latitude: 45, longitude: -179.95 } },
      ],
    });
  const model = placed(0.3);
  const [north, east] = model.receivers.map(({ at }) => at!);
  // WGS84's degree at 45° is 111,132 m of latitude and 78,847 m of longitude.
  expect([north.y, east.x]).toEqual([expect.closeTo(11_113.3, 0), expect.closeTo(0.15 * 78_847, 0)]);
  expect(degreesAt(model, east.x, east.y)).toEqual({
    latitude: expect.closeTo(45, 8),
    longitude: expect.closeTo(-179.95, 8),
  });
  expect([...modelDoubts(model)]).toEqual([]);
  expect([...modelDoubts(placed(1.5))]).toMatchObject([{ field: ['domain'], message: expect.stringMatching(/flat/) }]);
});
