import type { Executor } from '../executor.ts';
import type { Simulation } from '../simulation.ts';
import { Stopwatch } from '../stopwatch.ts';

const ROUNDS = 7;

/** The median cost of one unit of work, over rounds that last about `roundSeconds` each. */
export async function medianSeconds(work: (units: number) => Promise<unknown>, roundSeconds: number): Promise<number> {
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

/** Whole steps, with two batches under way as in a run. */
export function secondsPerStepOf(simulation: Simulation, executor: Executor, roundSeconds: number): Promise<number> {
  let stepsDone = 0;
  return medianSeconds(async (steps) => {
    let running: Promise<unknown> = Promise.resolve();
    for (const end = stepsDone + steps; stepsDone < end;) {
      const count = Math.min(executor.longestBatch, end - stepsDone);
      const next = executor.advance(count, simulation.amplitudes(stepsDone, count));
      stepsDone += count;
      await running;
      running = next;
    }
    await running;
  }, roundSeconds);
}
