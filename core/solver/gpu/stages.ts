import { median, rollups, sum } from 'd3-array';
import type { KernelCount } from '../executor.ts';
import type { BufferPool } from './buffers.ts';
import type { Dispatch, KernelCache, KernelSource } from './kernel.ts';

/** What a dispatch must read and write in memory, and its arithmetic. A multiply-add is two flops. */
export interface Work {
  readonly bytes: number;
  readonly flops: number;
}

export function totalWork(works: readonly Work[]): Work {
  return { bytes: sum(works, ({ bytes }) => bytes), flops: sum(works, ({ flops }) => flops) };
}

/** One dispatch of a step. */
export interface Stage extends Work {
  readonly name: string;
  readonly dispatch: Dispatch;
}

/** None, where there are no workgroups. */
export async function stageOf(
  kernels: KernelCache,
  source: KernelSource,
  buffers: Readonly<Record<string, GPUBuffer>>,
  workgroups: number,
  work: Work,
): Promise<Stage[]> {
  if (workgroups === 0) return [];
  return [{ name: source.name, ...work, dispatch: (await kernels.get(source)).bind(buffers, workgroups) }];
}

const TIMED_STEPS = 15;

/** Takes some steps with a pass for each stage, since only passes have timestamps. Stages of one name are added up. */
export async function timeStages(pool: BufferPool, stages: readonly Stage[]): Promise<KernelCount[]> {
  const count = 2 * stages.length;
  const querySet = pool.device.createQuerySet({ type: 'timestamp', count });
  const resolved = pool.forQueries(count);
  const readings: Promise<ArrayBuffer[]>[] = [];
  for (let step = 0; step < TIMED_STEPS; step++) {
    const encoder = pool.device.createCommandEncoder();
    stages.forEach(({ dispatch }, at) => {
      const timestampWrites = { querySet, beginningOfPassWriteIndex: 2 * at, endOfPassWriteIndex: 2 * at + 1 };
      const pass = encoder.beginComputePass({ timestampWrites });
      dispatch(pass);
      pass.end();
    });
    encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
    readings.push(pool.submitAndRead(encoder, [resolved]));
  }
  const steps = (await Promise.all(readings)).map(([bytes]) => new BigInt64Array(bytes));
  querySet.destroy();
  const timed = stages.map((stage, at) => ({
    ...stage,
    seconds: 1e-9 * (median(steps, (stamps) => Number(stamps[2 * at + 1] - stamps[2 * at])) ?? 0),
  }));
  const total = (alike: typeof timed): KernelCount => ({
    name: alike[0].name,
    dispatches: alike.length,
    seconds: sum(alike, ({ seconds }) => seconds),
    ...totalWork(alike),
  });
  return rollups(timed, total, ({ name }) => name).map(([, kernel]) => kernel);
}
