import { expect, test } from 'vitest';
import { buildMesh } from '../../../core/mesh/build-mesh.ts';
import { elementMap, mapCofactors } from '../../../core/mesh/element-map.ts';
import { evenGrid } from '../../../core/mesh/grid.ts';
import { Pillar } from '../../../core/mesh/pillar.ts';
import type { ModelInput } from '../../../core/model/schema.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { HARD, modelWith, problemsOf, SOFT } from '../model/fixtures.ts';

const FIXED: Partial<ModelInput> = {
  domain: { x: [500_000, 500_300], y: [4e6, 4e6 + 200], depth: 400 },
  terrain: {
    x: [500_000, 500_300],
    y: [4e6, 4e6 + 200],
    heights: [
      [0, 30],
      [60, 90],
    ],
  },
  layers: [
    { bottom: -100, elements: 2, ...SOFT },
    { elements: 1, ...HARD },
  ],
  sources: [{ at: { x: 500_100, y: 4e6 + 100 }, force: { z: 1 } }],
  receivers: [],
  mesh: { columns: [3, 2] },
};

function meshOf(changes: Partial<ModelInput> = {}) {
  const model = modelWith({ ...FIXED, ...changes });
  return buildMesh(model, planRun(model).grid);
}

test('interfaces are sampled at the corners, and each layer is divided evenly', () => {
  const model = modelWith(FIXED);
  const grid = planRun(model).grid!;
  const pillar = new Pillar(model, grid, 1, 1);
  expect(grid.levels.map((level) => pillar.heightOf(level))).toEqual([-400, -100, -30, 40]);
});

test('elements are right-handed, fill the domain, and run along x, then y, then up', () => {
  const mesh = meshOf();
  const maps = Array.from(mesh.materialOf, (_, element) => elementMap(mesh, element));
  const volumes = maps.map((map) => 8 * mapCofactors(map, 0, 0, 0, new Float64Array(9)));
  expect(Math.min(...volumes)).toBeGreaterThan(0);
  expect(volumes.reduce((sum, volume) => sum + volume)).toBeCloseTo(300 * 200 * 445, 5);
  expect(mesh.origin.map((value, axis) => value + maps[4][axis])).toEqual([500_150, 4e6 + 150, -250]);
});

test('later regions are painted over layers and earlier regions', () => {
  const { materials, materialOf } = meshOf({
    mesh: {
      columns: [3, 2],
      regions: [
        { x: [2, 3], y: [1, 1], z: [1, 2], ...SOFT, rho: 1000 },
        { x: [3, 3], y: [1, 2], z: [2, 2], ...SOFT, rho: 2000 },
      ],
    },
  });
  expect(Array.from(materialOf, (index) => materials[index].rho / 100).join(' ')).toBe(
    '27 10 10 27 27 27 26 10 20 26 26 20 26 26 26 26 26 26',
  );
});

test('the sides and bottom absorb unless the model says otherwise', () => {
  const { absorbingFaces } = meshOf();
  expect([absorbingFaces[0], absorbingFaces[7], absorbingFaces[17]]).toEqual([0b010101, 0b000100, 0b001010]);
  const lid = meshOf({ boundaries: { sides: 'free', bottom: 'free', top: 'stacey' } }).absorbingFaces;
  expect([...lid]).toEqual([...Array<number>(12).fill(0), ...Array<number>(6).fill(0b100000)]);
});

test('a crossing that the survey missed is caught at the column', () => {
  const model = { ...modelWith(FIXED), terrain: { base: 0, hills: [{ x: 500_100, y: 4e6, height: -600, width: 1 }] } };
  expect(problemsOf(() => buildMesh(model, evenGrid(model, [3, 2], [2, 1])))[0].message).toMatch(
    /x = 500,100, y = 4,000,000/,
  );
});
