import type { Model } from '../../model/schema.ts';
import type { Backend, Repeater } from '../backend-types.ts';
import type { Executor, KernelCount } from '../executor.ts';
import { type Plan, planRun } from '../plan.ts';
import { prepareSimulation } from '../simulation.ts';
import { Stopwatch } from '../stopwatch.ts';
import { medianOf, type Round, roundOf, roundOfSteps } from './timing.ts';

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

/** A model that is set up to be timed. */
export interface Bench {
  readonly plan: Plan;
  readonly executor: Executor;
  readonly setupSeconds: number;
  readonly round: Round;
}

export async function withBench<Result>(
  model: Model,
  backend: Backend,
  { variant, roundSeconds }: { readonly variant?: string; readonly roundSeconds: number },
  use: (bench: Bench) => Promise<Result>,
): Promise<Result> {
  const stopwatch = new Stopwatch();
  const plan = planRun(model);
  const simulation = prepareSimulation(model, plan);
  const executor = await backend.createExecutor(simulation.problem, variant);
  const setupSeconds = stopwatch.seconds;
  try {
    return await use({ plan, executor, setupSeconds, round: await roundOfSteps(simulation, executor, roundSeconds) });
  } finally {
    executor.dispose();
  }
}

export function benchmarkModel(model: Model, backend: Backend, variant?: string): Promise<Benchmark> {
  return withBench(model, backend, { variant, roundSeconds: 0.4 }, async ({ plan, executor, setupSeconds, round }) => ({
    elements: plan.elements,
    degree: plan.degree,
    variant,
    setupSeconds,
    secondsPerStep: await medianOf(round),
    bytesPerStep: executor.bytesPerStep,
    deviceBytes: executor.deviceBytes,
    kernels: (await executor.countKernels?.()) ?? [],
  }));
}

/** The most that a device was measured to do in a second. */
export interface Ceilings {
  /** Bytes read and written by a plain copy of far more than any cache holds. */
  readonly copyRate: number;
  /** Flops of a kernel that only multiplies and adds; on a GPU. */
  readonly flopRate?: number;
}

export async function measureCeilings(backend: Backend): Promise<Ceilings> {
  const rateOf = async (repeat: Repeater): Promise<number> =>
    (await repeat(1)) / (await medianOf(await roundOf(repeat, 0.1)));
  return {
    copyRate: await backend.withCopier(2 ** (backend.info.hardware ? 29 : 27), rateOf),
    flopRate: await backend.withArithmetic?.(rateOf),
  };
}
