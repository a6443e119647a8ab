import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Algebra, withAlgebras } from '../../../core/krylov/algebra.ts';
import { CpuAlgebra } from '../../../core/krylov/cpu-algebra.ts';
import { type ElementForm, NO_OWNER, pointTable } from '../../../core/krylov/element-form.ts';
import { NOTHING, type Operator, vectorOf } from '../../../core/krylov/space.ts';
import { createBasis } from '../../../core/mesh/basis.ts';
import type { Mesh } from '../../../core/mesh/mesh.ts';
import { createNodeMap, plainNumbering } from '../../../core/mesh/numbering.ts';
import { allElements } from '../../../core/mesh/selection.ts';
import { buildTopology } from '../../../core/mesh/topology.ts';
import { compressRows } from '../../../core/model/sparse-matrix.ts';
import { type Backend, openBackend } from '../../../core/solver/backend.ts';
import { roughVector } from '../../../core/solver/lanczos.ts';
import { mediaOf } from '../../../core/solver/media.ts';
import { hasGpu, skipWithoutGpu, testGpu } from '../../support/gpu.ts';
import {
  CRYSTAL,
  curved,
  gridMesh,
  jitter,
  ROCK,
  scrambled,
  seededRandom,
  varying,
  WATER,
} from '../../support/meshes.ts';
import { worstDifference } from '../../support/problems.ts';

let backend: Backend;
skipWithoutGpu();
beforeAll(async () => {
  if (hasGpu) backend = await openBackend('gpu', testGpu());
});
afterAll(() => backend?.dispose());

const PRECISIONS = [
  ['single', 5e-6],
  ['quasi-double', 1e-12],
] as const;

/** What an operator makes of a rough vector, over a product that is not zero to begin with. */
async function productOn(algebra: Algebra, length: number, make: (algebra: Algebra) => Promise<Operator<unknown>>) {
  const [x, product] = [1, 0.1].map((size) =>
    vectorOf(
      algebra.space,
      roughVector(length).map((value) => size * value),
    ),
  );
  (await make(algebra))(product, x);
  return algebra.space.read(product);
}

async function differenceIn(
  precision: (typeof PRECISIONS)[number][0],
  length: number,
  make: (algebra: Algebra) => Promise<Operator<unknown>>,
) {
  const found = await withAlgebras(backend, precision, length, ({ inner }) => productOn(inner, length, make));
  return worstDifference(found, await productOn(new CpuAlgebra(length, 'double') as Algebra, length, make));
}

/** Each element's own medium, and a damper along one axis. */
function formOf(mesh: Mesh, degree: number): ElementForm {
  const basis = createBasis(degree);
  const numbering = plainNumbering(buildTopology(mesh, allElements(mesh)), createNodeMap(degree));
  const terms = mediaOf(mesh, basis).flatMap(({ law, moduli }, element) => {
    const factor = law === 'acoustic' ? 10 : 1e-12;
    return [
      { element, law, moduli, factor },
      { element, law, moduli, factor: -0.7 * factor, axis: element % 3 },
    ];
  });
  return { mesh, basis, points: pointTable(numbering), pointCount: numbering.pointCount, terms };
}

test.for(PRECISIONS)(
  "the element kernel in %s gives the CPU's product under every law",
  async ([precision, rounding]) => {
    const materials = [ROCK, varying(ROCK), CRYSTAL, varying(CRYSTAL), WATER, varying(WATER)];
    const grid = gridMesh([3, 2, 2], { warp: jitter(12) });
    const form = formOf(scrambled({ ...grid, materials, materialOf: grid.materialOf.map((_, at) => at % 6) }), 4);
    expect(await differenceIn(precision, 3 * form.pointCount, (on) => on.addStiffness(form))).toBeLessThan(rounding);
  },
);

test.for(PRECISIONS)('and in %s on curved elements of another degree', async ([precision, rounding]) => {
  const mesh = curved(gridMesh([2, 2, 2]), ([x, y, z]) => [
    x + 9 * Math.sin(z / 70),
    y,
    z + 8 * Math.cos((x + y) / 90),
  ]);
  const form = formOf(mesh, 3);
  expect(await differenceIn(precision, 3 * form.pointCount, (on) => on.addStiffness(form))).toBeLessThan(rounding);
});

test.for(PRECISIONS)("a matrix between points in %s gives the CPU's product", async ([precision, rounding]) => {
  const [size, random] = [301, seededRandom(3)];
  const [rows, columns] = [0, 1].map(() => Array.from({ length: 700 }, () => Math.floor(size * random())));
  const matrix = compressRows(size, rows, columns, roughVector(700));
  expect(await differenceIn(precision, 3 * size, (on) => on.onPoints(matrix))).toBeLessThan(rounding);
});

test.for(PRECISIONS)(
  "interpolation from corners in %s, and its transpose, give the CPU's",
  async ([precision, rounding]) => {
    const { points, pointCount } = formOf(scrambled(gridMesh([3, 2, 2])), 3);
    const owners = new Uint32Array(pointCount).map((_, point) => (point % 7 === 0 ? NO_OWNER : points.indexOf(point)));
    const map = { points, owners, shapes: roughVector(8 * 64) };
    // The corners' vector is the shorter, and stands at the start of one of the points' length.
    for (const way of ['prolong', 'gather'] as const) {
      const make = async (on: Algebra): Promise<Operator<unknown>> => {
        const operator = (await on.onCorners(map))[way];
        return (product, x) => {
          on.space.update(product, NOTHING, NOTHING, x);
          operator(product, x);
        };
      };
      expect(await differenceIn(precision, 3 * pointCount, make), way).toBeLessThan(rounding);
    }
  },
);

test('a vector passes between the arithmetics on the device, rounded to 32 bits', async () => {
  const values = roughVector(600_001);
  await withAlgebras(backend, 'refined', values.length, async ({ inner, outer }) => {
    const [single, pair] = [inner.space.vector(), vectorOf(outer.space, values)];
    expect(worstDifference(await outer.space.read(pair), values)).toBeLessThan(1e-14);
    expect(inner.space.convert?.(single, outer.space, pair)).toBe(true);
    expect(outer.space.convert?.(pair, inner.space, single)).toBe(true);
    expect(worstDifference(await outer.space.read(pair), values.map(Math.fround))).toBe(0);
  });
});

test("a matrix that is too large to be timed whole gives the CPU's product", async () => {
  const [size, width] = [44_000, 50];
  const rows = new Uint32Array(size * width).map((_, at) => at / width);
  const columns = rows.map((row, at) => (row + (at % width) ** 2) % size);
  const matrix = compressRows(size, rows, columns, roughVector(rows.length));
  expect(await differenceIn('single', size, (on) => on.sparse(matrix))).toBeLessThan(5e-6);
});
