import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ElementShape } from '../../../core/mesh/element-shape.ts';
import { elementCount, isFluidElement, type Mesh } from '../../../core/mesh/mesh.ts';
import { meshOf } from '../../../core/mesh/model-mesh.ts';
import { isSponge } from '../../../core/mesh/selection.ts';
import { createBasis } from '../../../core/mesh/basis.ts';
import type { ModelInput } from '../../../core/model/schema.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { StabilityAnalysis } from '../../../core/solver/stability.ts';
import { HARD, modelWith, SOFT } from '../model/fixtures.ts';

const SOIL = { vp: 1500, vs: 600, rho: 1900 };

function meshWith(changes: Partial<ModelInput>) {
  const model = modelWith({ accuracy: 'draft', frequency: 0.8, ...changes });
  const plan = planRun(model);
  return { plan, mesh: meshOf(model, plan.grid) };
}

const elementsOf = (mesh: Mesh) => Array.from({ length: elementCount(mesh) }, (_, element) => element);

/** The faces that only one element has, and that neither absorb nor look up. A conforming mesh has none. */
function looseFaces(mesh: Mesh) {
  const faces = new Map<string, number[]>();
  for (const element of elementsOf(mesh)) {
    for (let face = 0; face < 6; face++) {
      const own = [0, 1, 2, 3, 4, 5, 6, 7].filter((corner) => ((corner >> (face >> 1)) & 1) === (face & 1));
      const key = own
        .map((corner) => mesh.corners[8 * element + corner])
        .sort((a, b) => a - b)
        .join();
      if (!faces.delete(key)) faces.set(key, [element, face]);
    }
  }
  return [...faces.values()].filter(
    ([element, face]) => face !== 5 && !((mesh.absorbingFaces[element] >> face) & 1) && !isFluidElement(mesh, element),
  );
}

test('on any terrain, with layers that pinch out, a coarsened mesh conforms and has no inverted corner', () => {
  const hill = fc.record({
    x: fc.integer({ min: -3000, max: 11000 }),
    y: fc.integer({ min: -3000, max: 9000 }),
    height: fc.integer({ min: -1200, max: 2500 }),
    width: fc.integer({ min: 400, max: 2500 }),
  });
  let coarsened = 0;
  fc.assert(
    fc.property(fc.array(hill, { minLength: 1, maxLength: 3 }), fc.boolean(), fc.boolean(), (hills, pinched, wet) => {
      const { plan, mesh } = meshWith({
        domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 16000 },
        terrain: { base: -300, hills },
        ...(wet && { sea: {} }),
        layers: [{ ...SOIL, ...(pinched ? { bottom: -900 } : { thickness: 500 }) }, { ...SOFT, thickness: 3000 }, HARD],
      });
      const shape = new ElementShape(mesh);
      expect(elementsOf(mesh).filter((element) => !(shape.load(element).scaledJacobian() > 0))).toEqual([]);
      expect(looseFaces(mesh)).toEqual([]);
      coarsened += Number(plan.grid?.doublings.length !== 0);
    }),
    { numRuns: 12, seed: 4 },
  );
  expect(coarsened).toBeGreaterThan(5);
});

test('coarsening saves over half of the cubes that LOH.1’s layer would need throughout', () => {
  const planWith = (mesh: ModelInput['mesh']) => planRun(modelWith({ frequency: 5, mesh }));
  const elementSize = 14_000 / planWith({ coarsen: false }).grid!.columns[0];
  expect(planWith({}).elements).toBeLessThan(planWith({ elementSize }).elements / 2);
});

test('the sponge lies outside the domain, as the Plan counts it, and leaves the step as it was', () => {
  const layers = [
    { ...SOIL, thickness: 600, elements: 2 },
    { ...HARD, elements: 5 },
  ];
  const mesh: ModelInput['mesh'] = { columns: [24, 20], doublings: [5] };
  const [bare, wrapped] = [meshWith({ layers, mesh }), meshWith({ layers, mesh, boundaries: {} })];
  const outside = elementsOf(wrapped.mesh).filter((element) => isSponge(wrapped.mesh, element));
  expect([elementCount(wrapped.mesh), outside.length]).toEqual([wrapped.plan.elements, wrapped.plan.spongeElements]);
  expect(elementCount(wrapped.mesh) - outside.length).toBe(elementCount(bare.mesh));
  expect(looseFaces(wrapped.mesh)).toEqual([]);
  const [without, within] = [bare, wrapped].map(
    ({ mesh }) => new StabilityAnalysis(mesh, createBasis(4)).safeLimit().dt,
  );
  expect(within / without).toBeCloseTo(1, 3);
});

test('the sea covers the ground that is under its level, up to a shore', () => {
  const terrain = { base: -800, hills: [{ x: 4000, y: 3000, height: 1600, width: 2000 }] };
  const { mesh, plan } = meshWith({ terrain, sea: { level: -100 } });
  const shape = new ElementShape(mesh);
  const water = elementsOf(mesh)
    .filter((element) => isFluidElement(mesh, element))
    .map((element) => shape.load(element).position());
  expect(Math.max(...water.map(([, , z]) => z))).toBeLessThan(-100);
  // The hill passes the sea's level 2,570 m from its summit.
  const nearest = Math.min(...water.map(([x, y]) => Math.hypot(x - 4000, y - 3000)));
  expect(nearest).toBeGreaterThan(2570);
  expect(nearest).toBeLessThan(4500);
  expect(plan.warnings.map(({ field }) => field)).toContainEqual(['sea']);
});
