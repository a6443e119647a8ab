import { cross, sum } from 'd3-array';
import { Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildMesh } from '../../../../core/mesh/build-mesh.ts';
import { planRun } from '../../../../core/solver/plan.ts';
import { AXES, toMetres } from '../../../../renderer/ui/scene/box.ts';
import { cutGround, type Section } from '../../../../renderer/ui/scene/section.ts';
import { markerDiameter, worldOf } from '../../../../renderer/ui/scene/world.ts';
import { smallModel } from './support.ts';

const HILL = { hills: [{ x: 2000, y: 1000, height: 200, width: 700 }] };
const REGIONS = [
  { x: [2, 3], y: [1, 2], z: [1, 2], vp: 3000, vs: 1500, rho: 2300 },
  { x: [3, 3], y: [1, 1], z: [2, 4], vp: 1000, vs: 500, rho: 1800 },
] as never;

function areaBySpeed({ triangles, media }: Section) {
  const areas: Record<number, number> = {};
  for (let first = 0; first < triangles.length / 3; first += 3) {
    const [a, b, c] = [0, 1, 2].map((vertex) => new Vector3().fromArray(triangles, 3 * (first + vertex)));
    areas[media[4 * first + 1]] = (areas[media[4 * first + 1]] ?? 0) + new Triangle(a, b, c).getArea();
  }
  return areas;
}

describe('a slice', () => {
  test.each(cross([...AXES], [0, 0.25, 0.4, 0.5, 1]))('across axis %i at %f covers the box once', (axis, at) => {
    const section = cutGround(worldOf(smallModel()).ground, axis, at);
    expect(sum(Object.values(areaBySpeed(section)))).toBeCloseTo(1, 6);
    expect(section.elementCount).toBe([8, 16, 8][axis]);
  });

  test('shows regions element by element, later ones winning', () => {
    const { ground } = worldOf(smallModel({ mesh: { columns: [4, 2], regions: REGIONS } }));
    const sixteenths = Object.entries(areaBySpeed(cutGround(ground, 1, 0.2))).map(([vs, area]) => [vs, 16 * area]);
    expect(Object.fromEntries(sixteenths)).toEqual({
      500: expect.closeTo(3),
      1000: expect.closeTo(3),
      1500: expect.closeTo(3),
      2000: expect.closeTo(7),
    });
    expect(ground.mediumAtSurface(0.6, 0.2)[1]).toBe(500);
    expect(ground.mediumAtSurface(0.6, 0.7)[1]).toBe(1000);
  });

  test('marks the interface and the outline as borders, and nothing else', () => {
    const { borders } = cutGround(worldOf(smallModel()).ground, 1, 0.2);
    const levels = new Set<number>();
    for (let at = 0; at < borders.length; at += 6) if (borders[at + 2] === borders[at + 5]) levels.add(borders[at + 2]);
    expect([...levels].sort()).toEqual([0, 0.75, 1]);
  });

  test('above the plain cuts only the hill', () => {
    const area = sum(Object.values(areaBySpeed(cutGround(worldOf(smallModel({ terrain: HILL })).ground, 2, 0.95))));
    expect(area).toBeGreaterThan(0.01);
    expect(area).toBeLessThan(0.2);
  });
});

describe('the world', () => {
  test('has the very elements and materials of the solver’s mesh', () => {
    const model = smallModel({ terrain: HILL, mesh: { columns: [4, 2], regions: REGIONS } });
    const mesh = buildMesh(model, planRun(model).grid);
    const { ground } = worldOf(model);
    for (const [i, j] of cross([0, 1, 2, 3], [0, 1])) {
      const column = [...ground.elementsAcross(0, (i + 0.5) / 4)].slice(4 * j, 4 * j + 4);
      expect(column).toHaveLength(4);
      for (const [k, { corners, medium }] of column.entries()) {
        const element = i + 4 * (j + 2 * k);
        const { vp, vs, rho } = mesh.materials[mesh.materialOf[element]];
        expect(medium.slice(0, 3)).toEqual([vp, vs, rho]);
        for (const [corner, axis] of cross([0, 1, 2, 3, 4, 5, 6, 7], AXES)) {
          const expected = mesh.origin[axis] + mesh.vertices[3 * mesh.corners[8 * element + corner] + axis];
          expect(toMetres(ground.box, axis, corners[3 * corner + axis])).toBeCloseTo(expected, 3);
        }
      }
    }
  });

  test('keeps its digits at UTM offsets', () => {
    const [x, y] = [500_000, 5_400_000];
    const { stations } = worldOf(
      smallModel({
        domain: { x: [x, x + 4000], y: [y, y + 2000], depth: 1000 },
        sources: [{ at: { x: x + 9, y: y + 9, depth: 9 }, force: { z: 1 } }],
        receivers: [{ name: 'A', at: { x: x + 1000, y: y + 0.25, depth: 100 } }],
      }),
    );
    expect(stations).toEqual([{ name: 'A', at: [0.25, 0.000125, 0.9], depth: 0.1 }]);
  });

  test('names stations with their network only when there are several', () => {
    const receivers = ['AA', 'BB'].map((network) => ({ network, name: 'S', at: { x: 5, y: 5 } }));
    expect(worldOf(smallModel({ receivers })).stations.map(({ name }) => name)).toEqual(['AA.S', 'BB.S']);
  });

  test('shows the layers, and says why, when there is no plan or the mesh is vast', () => {
    const stray = worldOf({ ...smallModel(), receivers: [{ network: 'XX', name: 'A', at: { x: -900, y: 0 } }] });
    const vast = worldOf(smallModel({ mesh: { columns: [900, 900] } }));
    expect(stray.meshSummary).toMatch(/No mesh/);
    expect(vast.meshSummary).toMatch(/900 × 900 × 4 elements: too many/);
    for (const { ground } of [stray, vast]) {
      expect(ground.isSolverMesh).toBe(false);
      expect(areaBySpeed(cutGround(ground, 0, 0.3))).toEqual({
        1000: expect.closeTo(0.25),
        2000: expect.closeTo(0.75),
      });
    }
  });

  test('draws a dense array smaller than a few stations', () => {
    const diameter = (count: number) => {
      const grid = { x: [100, 3900], y: [100, 1900], count: [count, count] };
      return markerDiameter(worldOf(smallModel({ receivers: [{ name: 'G', grid } as never] })), 'stations');
    };
    expect(diameter(50)).toBeLessThan(diameter(2) / 2);
  });
});
