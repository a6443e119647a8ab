import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildMesh } from '../../../core/mesh/build-mesh.ts';
import { elementMap, mapPoint } from '../../../core/mesh/element-map.ts';
import { evenGrid } from '../../../core/mesh/grid.ts';
import { MeshLocator, placePoint } from '../../../core/mesh/locate.ts';
import type { Mesh } from '../../../core/mesh/mesh.ts';
import { add, type Vec3 } from '../../../core/model/vector.ts';
import { HARD, modelWith, problemsOf } from '../model/fixtures.ts';

const [EAST, NORTH] = [500_000, 4_000_000];
const model = modelWith({
  domain: { x: [EAST, EAST + 500], y: [NORTH, NORTH + 400], depth: 300 },
  terrain: { hills: [{ x: EAST + 200, y: NORTH + 200, height: 250, width: 90 }] },
  layers: [HARD],
});
const columns = buildMesh(model, evenGrid(model, [5, 4], [3]));

/** The same elements with no trace of a grid: vertices moved sideways, and each element's axes turned. */
const scrambled: Mesh = {
  ...columns,
  vertices: columns.vertices.map((value, n) => value + (n % 3 < 2 ? 12 * Math.sin(n * n) : 0)),
  corners: columns.corners.map((_, n) => {
    const [corner, turns] = [n & 7, (n >> 3) % 3];
    return columns.corners[n - corner + (((corner << turns) | (corner >> (3 - turns))) & 7)];
  }),
};

const pointOf = (mesh: Mesh, element: number, reference: Vec3) =>
  add(mesh.origin, mapPoint(elementMap(mesh, element), reference));
const inside = fc.double({ min: -0.999, max: 0.999, noNaN: true });

describe.each([
  ['columns', columns],
  ['a scrambled mesh', scrambled],
])('in %s', (_, mesh) => {
  const locator = new MeshLocator(mesh);

  test('a point inside an element is found there and nowhere else', () => {
    const property = fc.property(fc.nat(59), fc.tuple(inside, inside, inside), (element, reference) => {
      const found = locator.find(pointOf(mesh, element, reference));
      expect(found.map((location) => location.element)).toEqual([element]);
      reference.forEach((value, axis) => expect(found[0].reference[axis]).toBeCloseTo(value, 9));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('a point on a face, edge or corner is in every element that shares it', () => {
    const shared: Vec3[] = [
      [1, 0.2, 0.3],
      [1, -1, 0.3],
      [1, -1, 1],
    ];
    expect(shared.map((reference) => locator.find(pointOf(mesh, 27, reference)).length)).toEqual([2, 4, 8]);
  });

  test('the surface is that of the top faces', () => {
    const property = fc.property(fc.integer({ min: 40, max: 59 }), inside, inside, (element, xi, eta) => {
      const [x, y, z] = pointOf({ ...mesh, corners: columns.corners }, element, [xi, eta, 1]);
      expect(locator.surfaceHeight(x, y)).toBeCloseTo(z, 6);
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
    expect(locator.surfaceHeight(EAST - 20, NORTH)).toBeUndefined();
  });

  test('a point just above the surface is taken, and one farther up is not', () => {
    const above = (zeta: number) => locator.find(pointOf({ ...mesh, corners: columns.corners }, 47, [0.3, 0.1, zeta]));
    expect(above(1.01)).toMatchObject([{ element: 47 }]);
    expect(above(1.011)).toEqual([]);
  });
});

describe('placing a point', () => {
  const locator = new MeshLocator(columns);
  const summit = { x: EAST + 200, y: NORTH + 200 };

  test('measures depth from the mesh, to its very corner', () => {
    expect(placePoint(locator, { ...summit, depth: 10 }, []).position[2]).toBeCloseTo(240, 9);
    expect(placePoint(locator, { x: EAST + 500, y: NORTH + 400 }, []).locations).toMatchObject([{ element: 59 }]);
  });

  test.each([
    [{ ...summit, x: 0 }, /outside the mesh/],
    [{ ...summit, z: 260 }, /10 m above/],
    [{ ...summit, depth: 600 }, /600 m below the ground, where there is no mesh/],
  ])('refuses %j', (position, wording) => {
    const [problem] = problemsOf(() => placePoint(locator, position, ['sources', 0, 'at']));
    expect(problem.field).toEqual(['sources', 0, 'at']);
    expect(problem.message).toMatch(wording);
  });
});
