import { expect, test } from 'vitest';
import type { Mesh } from '../../../core/mesh/mesh.ts';
import { validateModel } from '../../../core/model/validate.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import { CpuExecutor } from '../../../core/solver/cpu/cpu-executor.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { TimeLoop } from '../../../core/solver/time-loop.ts';
import { prepareSimulation } from '../../../core/solver/simulation.ts';
import { StabilityAnalysis } from '../../../core/solver/stability.ts';
import { gridMesh, jitter, ROCK, SEDIMENT } from '../../support/meshes.ts';
import { drive, problemOn, roughField, setField } from '../../support/problems.ts';
import { componentsOf, simulate } from '../../support/runs.ts';

const BOX = gridMesh([3, 2, 2], { warp: jitter(15), materials: [ROCK, SEDIMENT] });

/** Leapfrog's energy, ½ (w′ M w′ + u′ M (w − w′)) / dt², every 100 steps from a rough field. */
async function energiesOf(mesh: Mesh) {
  const problem = problemOn(mesh, 4);
  const executor = new CpuExecutor(problem);
  setField(problem, executor, roughField);
  const energies: number[] = [];
  for (let turn = 0; turn < 6; turn++) {
    await drive(problem, executor, 99, () => 0);
    const before = (await executor.readState())[0].change.slice();
    await drive(problem, executor, 1, () => 0);
    const [{ displacement: u, change: w }] = await executor.readState();
    const { mass } = executor.parts[0];
    energies.push(
      w.reduce((sum, _, at) => sum + mass[Math.floor(at / 3)] * (w[at] ** 2 + u[at] * (before[at] - w[at])), 0),
    );
  }
  return energies;
}

test('a closed box keeps its energy', async () => {
  const [first, ...later] = await energiesOf(BOX);
  expect(first).toBeGreaterThan(0);
  for (const energy of later) expect(energy / first).toBeCloseTo(1, 10);
});

test.each<[string, Partial<Mesh>]>([
  ['Stacey’s faces', { absorbingFaces: gridMesh([3, 2, 2], { absorbing: 0b011111 }).absorbingFaces }],
  ['a sponge', { sponge: (x) => (x > 100 ? [{ gain: 1, slope: 0.005, time: 0.005 }] : undefined) }],
])('%s can only take energy away', async (_, changes) => {
  const energies = await energiesOf({ ...BOX, ...changes });
  energies.slice(1).forEach((energy, turn) => expect(energy).toBeLessThan(energies[turn]));
});

const COAST = {
  domain: { x: [0, 1500], y: [0, 1200], depth: 1100 },
  terrain: { base: -200, hills: [{ x: 1300, y: 500, height: 450, width: 400 }] },
  sea: {},
  frequency: 1.5,
  duration: 1.6,
  accuracy: 'draft',
  layers: [
    { ...SEDIMENT, thickness: 350, qs: 20, qp: 30 },
    { ...ROCK, thomsen: { epsilon: 0.15, gamma: 0.1, delta: 0.05, tilt: 30, azimuth: 70 } },
  ],
  mesh: { columns: [5, 4], degree: 3 },
};
const [HERE, THERE] = [
  { x: 1250, y: 450 },
  { x: 300, y: 800, depth: 500 },
];
const PULSE = { shape: 'gaussian', sigma: 0.12, centre: 0.5 };

const pushAt = (at: object, force: object, to: object) => ({
  ...COAST,
  sources: [{ at, force, pulse: PULSE }],
  receivers: [{ name: 'R', at: to }],
});

test('a source and a receiver may change places, over a coast with losses and anisotropy', async () => {
  const out = await simulate(pushAt(HERE, { z: 1e9 }, THERE));
  const back = await simulate(pushAt(THERE, { x: 1e9 }, HERE));
  expect(
    misfit([componentsOf(out.traces, 'velocity', 0)[0]], [componentsOf(back.traces, 'velocity', 0)[2]]),
  ).toBeLessThan(1e-9);
});

test('several partitions give the traces of one', async () => {
  const [whole, cut] = [
    await simulate(pushAt(HERE, { z: 1e9 }, THERE)),
    await simulate(pushAt(HERE, { z: 1e9 }, THERE), { partitions: 5 }),
  ];
  expect(misfit(componentsOf(cut.traces, 'velocity', 0), componentsOf(whole.traces, 'velocity', 0))).toBeLessThan(
    1e-12,
  );
});

test.each([
  [0.995, 'done'],
  [1.01, 'failed'],
])('at %s of the limit that the operator gives, a run has %s', async (share, status) => {
  const model = validateModel({
    lobatto: 1,
    domain: { x: [0, 300], y: [0, 200], depth: 200 },
    frequency: 5,
    duration: 6,
    layers: [{ ...ROCK, elements: 2 }],
    mesh: { columns: [3, 2] },
    boundaries: { sides: 'free', bottom: 'stacey' },
    sources: [{ at: { x: 130, y: 80, depth: 70 }, force: { z: 1 } }],
  });
  const simulation = prepareSimulation(model, planRun(model));
  const { mesh, basis } = simulation.problem;
  const problem = { ...simulation.problem, dt: share * new StabilityAnalysis(mesh, basis).sharpLimit().dt };
  const loop = new TimeLoop({ ...simulation, problem }, new CpuExecutor(problem), 'double', {});
  const running = loop.run(() => Promise.reject(new Error('No checkpoint is wanted.')));
  if (status === 'failed') {
    await expect(running).rejects.toThrow(/growing without bound near x = .*, z = .* Use a shorter time step/);
    expect(loop.stepsDone).toBeLessThan(simulation.steps / 2);
  } else {
    await running;
    expect(loop.stepsDone).toBe(simulation.steps);
  }
});
