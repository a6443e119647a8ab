import { describe, expect, test } from 'vitest';
import type { Mesh } from '../../../core/mesh/mesh.ts';
import type { Vec3 } from '../../../core/model/vector.ts';
import { lowPassSections } from '../../../core/signal/butterworth.ts';
import { CpuExecutor } from '../../../core/solver/cpu/cpu-executor.ts';
import type { Executor, WaveProblem } from '../../../core/solver/executor.ts';
import { positionOfPoint } from '../../../core/solver/growth.ts';
import {
  CRYSTAL,
  curved,
  gridMesh,
  jitter,
  LOSSES,
  painted,
  periodic,
  ROCK,
  scrambled,
  SEDIMENT,
  seededRandom,
  tetrahedralMesh,
  varying,
  WATER,
} from '../../support/meshes.ts';
import { drive, nodalState, problemOn, roughField, setField, worstDifference } from '../../support/problems.ts';

export const materials = [ROCK, SEDIMENT];
export const absorbing = 0b011111;
/** A few steps of f32 rounding. A wrong term at a single point shows as 1e-3 or more. */
export const ROUNDING = 2e-5;

export const deformed = () => scrambled(gridMesh([5, 3, 3], { warp: jitter(22), absorbing, materials }));
export const hill = ([x, y, z]: Vec3): Vec3 => [x, y, z * (1 + 0.2 * Math.sin(x / 90) * Math.cos(y / 130)) + 0.1 * x];

export const lossy = { ...SEDIMENT, qMu: 8, qKappa: 30 };
export const sponge = (x: number, y: number, z: number) => {
  const dampers = [x - 300, 150 - y, 100 - z].map((beyond) =>
    beyond > 0 ? { gain: beyond / 500, slope: 0.004, time: beyond / 4000 } : undefined,
  );
  return dampers.some(Boolean) ? dampers : undefined;
};
export const bend = ([x, y, z]: Vec3): Vec3 => [
  x + 9 * Math.sin(y / 40),
  y + 8 * Math.sin(z / 50),
  z + 11 * Math.cos(x / 45),
];

/** Water over a stepped floor that comes up to a shore, with a free surface over it. */
export function coast(solid = ROCK, water = WATER): Mesh {
  const mesh = painted(gridMesh([5, 3, 3], { warp: jitter(15), absorbing }), [solid, water], ([x, , z]) =>
    Number(z > 100 && x + z > 350),
  );
  return {
    ...mesh,
    releasedFaces: Uint8Array.from(mesh.materialOf, (fluid, element) => (fluid && element >= 30 ? 32 : 0)),
  };
}

/** Loads and probes of every kind: in the first elements, which must be solid, in the last, and in one between. */
export function withPoints(mesh: Mesh, degree: number, rest: Partial<WaveProblem> = {}) {
  const count = mesh.materialOf.length;
  const at = (element: number, ...reference: [number, number, number]) => ({ element, reference });
  return problemOn(mesh, degree, {
    loads: [
      {
        locations: [at(0, -0.7, -0.9, -0.2)],
        history: 0,
        strength: { tensor: [3e15, -1e15, 2e15, 4e15, -2e15, 1e15] },
      },
      { locations: [at(0, 0, 0, -1)], history: 2, strength: { traction: [1e10, 2e10, -3e10] } },
      { locations: [at(1 % count, 0.3, 0.8, -1)], history: 1, strength: { force: [2e14, -1e14, 3e14] } },
      {
        locations: [at(count >> 1, -0.5, 0.1, 0.6), at(count - 1, 0, 0, 0)],
        history: 2,
        strength: { tensor: [-1e15, 0, 4e15, 0, 1e15, 0] },
      },
    ],
    histories: 3,
    probes: [
      at(count - 1, 1, -0.4, 0.2),
      at(0, -1, -1, -1),
      at(count >> 1, 0.31, 0.5, -0.77),
      { ...at(0, 0.4, 0.1, -0.3), along: 1 },
    ],
    ...rest,
  });
}

export async function stepFromRough(problem: WaveProblem, executor: Executor, steps = 4) {
  // The one periodic mesh here is 300 m by 400 m, and its joined sides must start alike.
  const wrapped = ([x, y, z]: Vec3): Vec3 => [x > 299.99 ? 0 : x, y > 399.99 ? 0 : y, z];
  setField(problem, executor, (at) => roughField(problem.mesh.twins ? wrapped(at) : at));
  const readings = await drive(problem, executor, steps, (step, load) => Math.cos(step + 2 * load));
  return { readings, ...(await nodalState(problem, executor)) };
}

export async function expectAsOracle(problem: WaveProblem, executor: Executor, rounding = ROUNDING) {
  const fast = await stepFromRough(problem, executor);
  const cpu = await stepFromRough(problem, new CpuExecutor({ ...problem, partitions: 1 }));
  executor.dispose();
  for (const key of ['displacement', 'change'] as const) {
    expect(worstDifference(fast[key], cpu[key]), key).toBeLessThan(rounding);
  }
  // Probes differ in their units.
  problem.probes.forEach((_, probe) => {
    const own = (_: number, at: number) => Math.floor(at / 6) % problem.probes.length === probe;
    expect(worstDifference(fast.readings.filter(own), cpu.readings.filter(own)), `probe ${probe}`).toBeLessThan(
      5 * rounding,
    );
  });
}

/** What every executor in single precision must do as the plain one does. */
export function testAgainstOracle(create: (problem: WaveProblem) => Promise<Executor>) {
  const agrees = async (problem: WaveProblem) => expectAsOracle(problem, await create(problem));

  describe('steps as the plain executor does', () => {
    test.for([2, 3, 4, 5, 6, 7])('on a deformed, scrambled mesh of degree %i', (degree) =>
      agrees(withPoints(deformed(), degree)),
    );

    test('on boxes', () =>
      agrees(withPoints(gridMesh([5, 4, 3], { warp: ([x, y, z]) => [1.3 * x, y, 0.6 * z], absorbing, materials }), 4)));

    test('under terrain', () => agrees(withPoints(gridMesh([3, 5, 4], { warp: hill, absorbing, materials }), 4)));

    test('where all three geometries meet', () => {
      const lean = ([x, y, z]: Vec3): Vec3 => (x > 450 ? [x + 0.2 * y, y, z] : x > 250 ? hill([x, y, z]) : [x, y, z]);
      return agrees(withPoints(gridMesh([7, 3, 2], { warp: lean, absorbing }), 4));
    });

    test('on curved elements', () => agrees(withPoints(curved(deformed(), bend), 4)));

    test('across periodic sides', () =>
      agrees(
        withPoints(periodic(gridMesh([3, 4, 2], { absorbing: 0b010000, materials }), 3, 4), 4, { partitions: 2 }),
      ));

    test.for(
      Object.entries({
        'an anisotropic solid': [CRYSTAL],
        'a solid with losses': [lossy, { ...ROCK, qMu: 20 }],
        'a varying solid': [varying(ROCK)],
        'every kind of solid at once': [ROCK, lossy, CRYSTAL, varying(lossy), varying({ ...CRYSTAL, qKappa: 12 })],
      }),
    )('in %s', ([, solids]) =>
      agrees(
        withPoints({ ...gridMesh([5, 3, 3], { warp: hill, absorbing, materials: solids }), attenuation: LOSSES }, 4),
      ),
    );

    test('in a sponge', () => agrees(withPoints({ ...deformed(), sponge }, 4)));

    test('in water and the ground beneath it', () => agrees(withPoints(coast(), 4)));

    test('with varying water, losses and a sponge, in partitions', () =>
      agrees(withPoints({ ...coast(lossy, varying(WATER)), sponge, attenuation: LOSSES }, 3, { partitions: 3 })));

    test('on an unstructured mesh', () => agrees(withPoints(tetrahedralMesh([2, 2, 2], { materials }), 4)));

    test('on one element with no boundary', () => agrees(withPoints(gridMesh([1, 1, 1]), 4)));
  });

  test.for([1e-4, 1e3])('keeps its accuracy with lengths and strengths scaled by %f', async (scale) => {
    const mesh = gridMesh([3, 3, 2], { size: 100 * scale, warp: jitter(20 * scale), absorbing });
    const loads = [
      {
        locations: [{ element: 4, reference: [0.2, 0.1, -0.3] as Vec3 }],
        history: 0,
        strength: { tensor: [0, 0, 0, 1e12 * scale ** 4, 0, 0] },
      },
    ];
    const problem = withPoints(mesh, 4, { loads });
    const executor = await create(problem);
    const pulse = (step: number) => Math.sin(step / 5);
    const readings = await drive(problem, executor, 20, pulse);
    expect(worstDifference(readings, await drive(problem, new CpuExecutor(problem), 20, pulse))).toBeLessThan(ROUNDING);
    executor.dispose();
  });

  test('finds the extremes of the field, and where they are', async () => {
    const problem = withPoints(deformed(), 4, { partitions: 3 });
    const found = [];
    for (const executor of [await create(problem), new CpuExecutor(problem)]) {
      setField(problem, executor, roughField);
      const { displacement, change, partition, point } = (await executor.advance(2, new Float64Array(6))).extremes;
      found.push({
        sizes: [displacement, change],
        position: positionOfPoint(problem, executor.parts[partition], point),
      });
      executor.dispose();
    }
    expect(worstDifference(found[0].sizes, found[1].sizes)).toBeLessThan(ROUNDING);
    expect(worstDifference(found[0].position, found[1].position)).toBeLessThan(1e-12);
  });

  test('takes the frames and peaks that the CPU executor takes', async () => {
    const random = seededRandom(11);
    const points = (count: number) => ({
      elements: new Uint32Array(count).map(() => 45 * random()),
      references: new Float32Array(3 * count).map(() => 2 * random() - 1),
    });
    const views = {
      framePoints: [points(37), points(1501)],
      peakPoints: points(131),
      peakStride: 2,
      peakFilter: lowPassSections(4, 0.1, 1),
    };
    const problem = withPoints(curved(coast(), bend), 4, { views, partitions: 2 });
    const [fast, cpu] = [await create(problem), new CpuExecutor({ ...problem, partitions: 1 })];
    for (const executor of [fast, cpu]) {
      await stepFromRough(problem, executor, 6);
      // A second frame must owe nothing to the first.
      await executor.readFrame();
      setField(problem, executor, () => ({ u: [0, 0, 0], w: [0, 0, 0] }));
      await drive(problem, executor, 9, () => 0.01);
    }
    const [frame, expectedFrame] = [await fast.readFrame(), await cpu.readFrame()];
    expect(frame).toHaveLength(2);
    frame.forEach(({ scales, values }, set) => {
      scales.forEach((scale, channel) => expect(scale / expectedFrame[set].scales[channel]).toBeCloseTo(1, 4));
      expect(worstDifference(values, expectedFrame[set].values)).toBeLessThan(2.5 / 32767);
    });
    const [peaks, expectedPeaks] = [await fast.readPeaks(), await cpu.readPeaks()];
    expect(worstDifference(peaks.velocity, expectedPeaks.velocity)).toBeLessThan(ROUNDING);
    expect(worstDifference(peaks.acceleration, expectedPeaks.acceleration)).toBeLessThan(ROUNDING);
    fast.dispose();
  });
}
