import { cross, extent, range, sum } from 'd3-array';
import { Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { modelFromData } from '../../../../core/formats/model-file.ts';
import { meshOf } from '../../../../core/mesh/model-mesh.ts';
import { domainElements, elementCentre } from '../../../../core/mesh/selection.ts';
import { planRun } from '../../../../core/solver/plan.ts';
import { alongAxes, AXES, toMetres } from '../../../../renderer/ui/scene/box.ts';
import { mediumIn } from '../../../../renderer/ui/scene/ground.ts';
import { cutGround, type Section } from '../../../../renderer/ui/scene/section.ts';
import { markerDiameter, worldOf } from '../../../../renderer/ui/scene/world.ts';
import { gmshBox } from '../../../../scripts/gmsh-box.ts';
import { smallModel } from './support.ts';

const HILL = { hills: [{ x: 2000, y: 1000, height: 200, width: 700 }] };
const REGIONS = [
  { x: [2, 3], y: [1, 2], z: [1, 2], vp: 3000, vs: 1500, rho: 2300 },
  { x: [3, 3], y: [1, 1], z: [2, 4], vp: 1000, vs: 500, rho: 1800 },
] as never;
const ROCK = { vp: 4000, vs: 2000, rho: 2600 };
const COAST = {
  terrain: { ...HILL, base: -150 },
  sea: {},
  layers: [
    { vp: 2000, vs: 1000, rho: 2000, thickness: 250, elements: 1 },
    { ...ROCK, elements: 3 },
  ],
  mesh: { columns: [8, 4], doublings: [2] },
  boundaries: { spongeElements: 2 },
};

function areaBySpeed({ triangles, media }: Section) {
  const areas: Record<number, number> = {};
  for (let first = 0; first < triangles.length / 3; first += 3) {
    const [a, b, c] = [0, 1, 2].map((vertex) => new Vector3().fromArray(triangles, 3 * (first + vertex)));
    const { vs } = media[first / 3];
    areas[vs] = (areas[vs] ?? 0) + new Triangle(a, b, c).getArea();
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
    expect(ground.mediumAtSurface(0.6, 0.2).vs).toBe(500);
    expect(ground.mediumAtSurface(0.6, 0.7).vs).toBe(1000);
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
  test.each<[string, object]>([
    ['regions', { terrain: HILL, mesh: { columns: [4, 2], regions: REGIONS } }],
    ['a sea, doublings and a sponge', COAST],
    ['an imported mesh', { domain: undefined, layers: [ROCK], mesh: { file: 'box.msh' } }],
  ])('with %s has the very elements and materials of the solver’s mesh', (_, changes) => {
    const file = gmshBox([4, 2, 3], ([a, b, c]) => [4000 * a, 2000 * b, 1000 * (c - 1) + 200 * a * c]);
    const model = modelFromData(
      { ...smallModel(), ...changes },
      new Map([['box.msh', new TextEncoder().encode(file)]]),
    );
    const mesh = meshOf(model, planRun(model).grid);
    const { ground } = worldOf(model);
    const describe = (centre: readonly number[], vs: number) =>
      [...centre.map((value) => Math.round(value + 0.123)), vs].join();
    const wanted = Array.from(domainElements(mesh), (element) => {
      const centre = elementCentre(mesh, element);
      const material = mesh.materials[mesh.materialOf[element]];
      return describe(centre, (material.at?.(...centre) ?? material).vs);
    });
    for (const axis of [0, 2] as const) {
      const drawn = range(0.001, 1, 0.004).flatMap((at) =>
        Array.from(ground.elementsAcross(axis, at), ({ corners, filling }) => {
          const centre = alongAxes((along) => sum(range(8), (corner) => corners[3 * corner + along]) / 8);
          return describe(
            AXES.map((along) => toMetres(ground.box, along, centre[along])),
            mediumIn(filling, centre).vs,
          );
        }),
      );
      expect(new Set(drawn)).toEqual(new Set(wanted));
    }
  });

  test('shows a body finer than its elements, under its own name', () => {
    const bodies = [
      {
        name: 'Lens',
        vp: 3000,
        vs: 1500,
        rho: 2300,
        ellipsoid: { at: { x: 2000, y: 1000, depth: 600 }, radii: [900, 900, 300] },
      },
    ];
    const world = worldOf(smallModel({ bodies } as never));
    const section = cutGround(world.ground, 1, 0.49);
    expect(areaBySpeed(section)[1500]).toBeCloseTo((Math.PI * 900 * 300) / (4000 * 1000), 1.5);
    expect(world.layerNames[section.media.find(({ vs }) => vs === 1500)!.part]).toBe('Lens');
  });

  test('outlines a fault and a fibre', () => {
    const { lines } = worldOf(
      smallModel({
        sources: [
          {
            at: { x: 2000, y: 1000, depth: 100 },
            fault: { strike: 90, dip: 90, rake: 0, length: 2000, width: 500, slip: 1 },
          },
        ],
        receivers: [
          {
            name: 'F',
            fibre: {
              path: [
                { x: 400, y: 200 },
                { x: 400, y: 200, depth: 800 },
              ],
              spacing: 100,
            },
          },
        ],
      }),
    );
    const span = (ends: readonly number[]) => AXES.flatMap((axis) => extent(ends.filter((_, at) => at % 3 === axis)));
    expect(span(lines.sources)).toEqual([0.25, 0.75, 0.5, 0.5, 0.4, 0.9].map((value) => expect.closeTo(value, 9)));
    expect(span(lines.stations)).toEqual([0.1, 0.1, 0.1, 0.1, 0.2, 1].map((value) => expect.closeTo(value, 9)));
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
    expect(vast.meshSummary).toMatch(/3,240,000 elements: too many/);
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
