import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { createBasis } from '../../../../core/mesh/basis.ts';
import type { Vec3 } from '../../../../core/model/vector.ts';
import { openBackend } from '../../../../core/solver/backend.ts';
import { CpuExecutor } from '../../../../core/solver/cpu/cpu-executor.ts';
import { ElementOperator } from '../../../../core/solver/cpu/element-operator.ts';
import type { WaveProblem } from '../../../../core/solver/executor.ts';
import { createBatchedProducts } from '../../../../core/solver/gpu/batched-products.ts';
import { BufferPool } from '../../../../core/solver/gpu/buffers.ts';
import type { GpuBackend } from '../../../../core/solver/gpu/gpu-backend.ts';
import { encodePass } from '../../../../core/solver/gpu/kernel.ts';
import { elementEntries, entryInTiles } from '../../../../core/solver/gpu/tile-operators.ts';
import { leastExponent } from '../../../../core/solver/gpu/triples.ts';
import { POLICIES } from '../../../../core/solver/precision.ts';
import { hasGpu, skipWithoutGpu, testGpu } from '../../../support/gpu.ts';
import { gridMesh, LOSSES, varying, WATER } from '../../../support/meshes.ts';
import { drive, problemOn, roughField, setField, worstDifference } from '../../../support/problems.ts';
import { absorbing, coast, deformed, expectAsOracle, lossy, sponge, withPoints } from '../executor-cases.ts';

let single: GpuBackend;
skipWithoutGpu();
beforeAll(async () => {
  if (hasGpu) single = (await openBackend('gpu', testGpu())) as GpuBackend;
});
afterAll(() => single?.dispose());

/** A few steps of the coarsest rounding in each: 2⁻¹⁴ of a triple, or 2⁻¹¹ of an operand. */
const ROUNDINGS = { mixed: 2e-4, half: 2e-3, tensor: 2e-3, tf32: 2e-3 } as const;

describe.for(Object.entries(ROUNDINGS) as [keyof typeof ROUNDINGS, number][])(
  '%s steps as the CPU executor does',
  ([precision, rounding]) => {
    beforeEach(({ skip }) => skip(precision === 'tensor' && !single.capabilities.tile, 'no subgroup matrices'));

    async function agrees(problem: WaveProblem) {
      const backend = single.inPrecision(precision);
      const variant = {
        ...backend.patchVariants(problem.basis.size)[0],
        leastRuns: 2,
        leastColoured: 1,
        leastGroup: Infinity,
      };
      await expectAsOracle(problem, await backend.createVariant(problem, variant), rounding);
    }

    test('with water, losses, a sponge and materials that vary', () =>
      agrees(withPoints({ ...coast(varying(lossy), varying(WATER)), sponge, attenuation: LOSSES }, 4)));

    if (precision === 'half' || precision === 'tensor') test('at degree 7', () => agrees(withPoints(deformed(), 7)));
  },
);

test('half underflows without its scaling, and with it follows a field that grows by twenty octaves', async () => {
  const mesh = gridMesh([3, 3, 2], { absorbing });
  // About magnitude −2.
  const strength = { tensor: [0, 0, 0, 1e6, 0, 0] };
  const loads = [{ locations: [{ element: 4, reference: [0.2, 0.1, -0.3] as Vec3 }], history: 0, strength }];
  const problem = withPoints(mesh, 4, { loads });
  const pulse = (step: number) => 2 ** (step / 2 - 20) * Math.cos(step / 3);
  const wanted = await drive(problem, new CpuExecutor(problem), 40, pulse);
  const half = single.inPrecision('half');
  const readingsWith = async (scaled: boolean) => {
    const executor = await half.createVariant(problem, {
      ...half.patchVariants(5)[0],
      policy: { ...POLICIES.half, scaled },
    });
    return drive(problem, executor, 40, pulse).finally(() => executor.dispose());
  };
  expect((await readingsWith(false)).every((value) => value === 0)).toBe(true);
  const scaled = await readingsWith(true);
  for (const steps of [4, 20, 40])
    expect(worstDifference(scaled.slice(0, 24 * steps), wanted.slice(0, 24 * steps))).toBeLessThan(5e-3);
});

test.for([NaN, Infinity, 2 ** 40])('half does not take a push of %d for a field at rest', async (push) => {
  const strength = { tensor: [0, 0, 0, 1e6, 0, 0] };
  const loads = [{ locations: [{ element: 0, reference: [0.2, 0.1, -0.3] as Vec3 }], history: 0, strength }];
  const problem = withPoints(gridMesh([2, 2, 2], { absorbing }), 4, { loads });
  const half = single.inPrecision('half');
  const executor = await half.createVariant(problem, half.patchVariants(5)[0]);
  const sound = await executor.advance(2, Float64Array.of(1, 0));
  const spoilt = await executor.advance(2, Float64Array.of(push, 0));
  executor.dispose();
  expect(spoilt.extremes.change).toBeGreaterThan(1e6 * sound.extremes.change);
});

test.for(['half', 'tensor'] as const)(
  'in %s, ground whose faintest motion has just rounded to nothing is not blown up by its memory of it',
  async (precision, { skip }) => {
    skip(precision === 'tensor' && !single.capabilities.tile, 'no subgroup matrices');
    const problem = problemOn({ ...gridMesh([2, 2, 2], { materials: [lossy] }), sponge, attenuation: LOSSES }, 4);
    const backend = single.inPrecision(precision);
    const executor = await backend.createVariant(problem, backend.patchVariants(5)[0]);
    // Some of the field's least units, as ahead of a wave's front.
    const faint = (size: number) => (position: Vec3) => ({
      u: roughField(position).u.map((value) => size * value) as unknown as Vec3,
      w: [0, 0, 0] as Vec3,
    });
    const size = 64 * 2 ** (leastExponent(POLICIES.half) - 127 - 12);
    setField(problem, executor, faint(size));
    const moving = await executor.advance(1, new Float64Array());
    setField(problem, executor, faint(0));
    const still = await executor.advance(1, new Float64Array());
    executor.dispose();
    expect(moving.extremes.change).toBeGreaterThan(0);
    expect(still.extremes.change).toBeLessThan(10 * size);
  },
);

test('separate batched products give the CPU’s K u', async ({ skip }) => {
  const { tile } = single.capabilities;
  if (!tile) return skip('no subgroup matrices');
  const [basis, pool] = [createBasis(4), new BufferPool(single.device)];
  const field = new Float64Array(375).map((_, at) => Math.round(512 * Math.sin(at * at)) / 512);
  const { dispatch, forces } = await createBatchedProducts(pool, single.kernels, { basis, tile, elements: 5 }, field);
  const [bytes] = await pool.submitAndRead(encodePass(single.device, [dispatch]), [forces]);
  pool.dispose();
  const last = new Float32Array(bytes).subarray(4 * elementEntries(5, tile));
  const found = field.map((_, at) => {
    const node = Math.floor(at / 3);
    const weight = [1, 5, 25].reduce((product, stride) => product * basis.weights[Math.floor(node / stride) % 5], 1);
    return weight * last[entryInTiles(5, tile, at % 3, node)];
  });
  const cube = gridMesh([1, 1, 1], { size: 2, materials: [{ vp: Math.sqrt(3), vs: 1, rho: 1 }] });
  const wanted = new Float64Array(375);
  new ElementOperator(cube, basis).addForce(
    0,
    new Uint32Array(125).map((_, node) => node),
    field,
    wanted,
  );
  expect(worstDifference(found, wanted)).toBeLessThan(ROUNDINGS.tensor);
});
