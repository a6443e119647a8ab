import type { Model } from '../model/schema.ts';
import { validateModel } from '../model/validate.ts';
import type { Backend } from './backend-types.ts';
import { planRun } from './plan.ts';
import type { DeviceProfile } from './run-types.ts';
import { prepareSimulation } from './simulation.ts';
import { Stopwatch } from './stopwatch.ts';

export interface Benchmark {
  readonly elements: number;
  readonly degree: number;
  readonly setupSeconds: number;
  /** The median over several timed rounds of whole steps: sources, receivers and boundaries included. */
  readonly secondsPerStep: number;
  readonly bytesPerStep: number;
  readonly deviceBytes: number;
}

const ROUNDS = 7;

/** The median cost of one unit of work, over rounds that last about `roundSeconds` each. */
async function medianSeconds(work: (units: number) => Promise<unknown>, roundSeconds: number): Promise<number> {
  async function timed(units: number): Promise<number> {
    const stopwatch = new Stopwatch();
    await work(units);
    return stopwatch.seconds;
  }
  await work(1);
  let units = 1;
  while ((await timed(units)) < roundSeconds / 2) units *= 2;
  const costs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) costs.push((await timed(units)) / units);
  return costs.sort((a, b) => a - b)[ROUNDS >> 1];
}

export async function benchmarkModel(model: Model, backend: Backend, roundSeconds: number = 0.4): Promise<Benchmark> {
  const stopwatch = new Stopwatch();
  const plan = planRun(model);
  const simulation = prepareSimulation(model, plan);
  const executor = await backend.createExecutor(simulation.problem);
  const setupSeconds = stopwatch.seconds;
  let stepsDone = 0;
  async function advance(steps: number): Promise<void> {
    let running: Promise<unknown> = Promise.resolve();
    for (const end = stepsDone + steps; stepsDone < end;) {
      const count = Math.min(executor.longestBatch, end - stepsDone);
      const next = executor.advance(count, simulation.amplitudes(stepsDone, count));
      stepsDone += count;
      await running;
      running = next;
    }
    await running;
  }
  try {
    const secondsPerStep = await medianSeconds(advance, roundSeconds);
    const { bytesPerStep, deviceBytes } = executor;
    return { elements: plan.elements, degree: plan.degree, setupSeconds, secondsPerStep, bytesPerStep, deviceBytes };
  } finally {
    executor.dispose();
  }
}

/** A cube of so many elements a side, with a source, a receiver and absorbing faces. */
function cubeModel(side: number): Model {
  return validateModel({
    lobatto: 1,
    domain: { x: [0, 1000 * side], y: [0, 1000 * side], depth: 1000 * side },
    frequency: 1,
    duration: 10,
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: side }],
    sources: [
      { at: { x: 400 * side, y: 400 * side, depth: 400 * side }, tensor: { xy: 1e18 }, pulse: { shape: 'gaussian' } },
    ],
    receivers: [{ name: 'A', at: { x: 900 * side, y: 900 * side } }],
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    mesh: { columns: [side, side] },
  });
}

/** Times a tiny mesh and one large enough to fill the device, in about a second. */
export async function profileDevice(backend: Backend): Promise<DeviceProfile> {
  const isFastCpu = backend.info.backend === 'cpu' && backend.info.precision === 'single';
  const tiny = await benchmarkModel(cubeModel(2), backend, 0.02);
  const large = await benchmarkModel(cubeModel(backend.info.hardware ? 32 : isFastCpu ? 14 : 6), backend, 0.06);
  return {
    ...backend.info,
    secondsPerStep: tiny.secondsPerStep,
    secondsPerElementStep: large.secondsPerStep / large.elements,
  };
}

/** Bytes read and written each second by a plain copy of far more than any cache holds. */
export function measureCopyRate(backend: Backend): Promise<number> {
  return backend.withCopier(2 ** (backend.info.hardware ? 29 : 27), async (copy) => {
    const bytes = await copy(1);
    return bytes / (await medianSeconds(copy, 0.1));
  });
}
