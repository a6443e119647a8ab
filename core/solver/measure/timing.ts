import { median } from 'd3-array';
import type { Executor } from '../executor.ts';
import type { Simulation } from '../simulation.ts';
import { Stopwatch } from '../stopwatch.ts';

const ROUNDS = 7;
/** The device idles while a round's first batch is encoded, so that one is short. Each later one may be twice the last. */
const FIRST_BATCH = 8;

/** Does some work for a while, and resolves with the seconds that each unit of it took. */
export type Round = () => Promise<number>;

/** Warms the work up. Each round then does enough of it to last about `seconds`. */
export async function roundOf(work: (units: number) => Promise<unknown>, seconds: number): Promise<Round> {
  let units = 1;
  // Every round may grow, since a stall can pass a short one off as long enough, and a short one is mostly latency.
  async function round(): Promise<number> {
    for (; ; units *= 2) {
      const stopwatch = new Stopwatch();
      await work(units);
      const taken = stopwatch.seconds;
      if (taken >= seconds / 2) return taken / units;
    }
  }
  await work(units);
  await round();
  return round;
}

export async function medianOf(round: Round): Promise<number> {
  const results: number[] = [];
  while (results.length < ROUNDS) results.push(await round());
  return median(results) ?? NaN;
}

/** Whole steps, with two batches under way as in a run. */
export function roundOfSteps(simulation: Simulation, executor: Executor, seconds: number): Promise<Round> {
  let stepsDone = 0;
  return roundOf(async (steps) => {
    let running: Promise<unknown> = Promise.resolve();
    for (let most = FIRST_BATCH, end = stepsDone + steps; stepsDone < end; most *= 2) {
      const count = Math.min(most, executor.longestBatch, end - stepsDone);
      const next = executor.advance(count, simulation.amplitudes(stepsDone, count));
      stepsDone += count;
      await running;
      running = next;
    }
    await running;
  }, seconds);
}
