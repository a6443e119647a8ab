import type { Model } from '../../model/schema.ts';
import type { Backend, Repeater } from '../backend-types.ts';
import type { KernelCount } from '../executor.ts';
import { planRun } from '../plan.ts';
import { prepareSimulation } from '../simulation.ts';
import { Stopwatch } from '../stopwatch.ts';
import { medianSeconds, secondsPerStepOf } from './timing.ts';

export interface Benchmark {
  readonly elements: number;
  readonly degree: number;
  readonly variant?: string;
  readonly setupSeconds: number;
  /** The median over several timed rounds of whole steps: sources, receivers and boundaries included. */
  readonly secondsPerStep: number;
  readonly bytesPerStep: number;
  readonly deviceBytes: number;
  readonly kernels: readonly KernelCount[];
}

export interface BenchmarkOptions {
  readonly variant?: string;
  readonly roundSeconds?: number;
  readonly countKernels?: boolean;
}

export async function benchmarkModel(model: Model, backend: Backend, options: BenchmarkOptions): Promise<Benchmark> {
  const { variant, roundSeconds = 0.4 } = options;
  const stopwatch = new Stopwatch();
  const plan = planRun(model);
  const simulation = prepareSimulation(model, plan);
  const executor = await backend.createExecutor(simulation.problem, variant);
  const setupSeconds = stopwatch.seconds;
  try {
    const secondsPerStep = await secondsPerStepOf(simulation, executor, roundSeconds);
    const [{ elements, degree }, { bytesPerStep, deviceBytes }] = [plan, executor];
    const kernels = (options.countKernels && (await executor.countKernels?.())) || [];
    return { elements, degree, variant, setupSeconds, secondsPerStep, bytesPerStep, deviceBytes, kernels };
  } finally {
    executor.dispose();
  }
}

/** The most that a device was measured to do in a second. */
export interface Ceilings {
  /** Bytes read and written by a plain copy of far more than any cache holds. */
  readonly copyRate: number;
  /** Flops of a kernel that only multiplies and adds; on a GPU. */
  readonly flopRate?: number;
}

export async function measureCeilings(backend: Backend): Promise<Ceilings> {
  const rateOf = async (repeat: Repeater): Promise<number> => (await repeat(1)) / (await medianSeconds(repeat, 0.1));
  return {
    copyRate: await backend.withCopier(2 ** (backend.info.hardware ? 29 : 27), rateOf),
    flopRate: await backend.withArithmetic?.(rateOf),
  };
}
