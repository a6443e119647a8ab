import { expect, test, vi } from 'vitest';
import type { Executor } from '../../../../core/solver/executor.ts';
import { medianOf, roundOf, roundOfSteps } from '../../../../core/solver/measure/timing.ts';
import type { Simulation } from '../../../../core/solver/simulation.ts';

test('a round begins with short batches, so that the device works while the rest are encoded', async () => {
  let [now, batches] = [0, [] as number[]];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const advance = (steps: number) => {
    batches.push(steps);
    now += steps;
    return Promise.resolve();
  };
  const simulation = { amplitudes: () => new Float64Array() } as unknown as Simulation;
  const round = await roundOfSteps(simulation, { longestBatch: 64, advance } as unknown as Executor, 0.5);
  batches = [];
  expect(await round()).toBeCloseTo(0.001, 9);
  clock.mockRestore();
  expect(batches).toEqual([8, 16, 32, 64, 64, 64, 8]);
});

test('a stall while the work warms up does not leave its rounds short', async () => {
  let [now, calls] = [0, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const latency = 5;
  const round = await roundOf((units) => Promise.resolve((now += units + (++calls < 4 ? 900 : latency))), 1);
  const seconds = await medianOf(round);
  clock.mockRestore();
  expect(seconds).toBeCloseTo((512 + latency) / 512 / 1000, 9);
});
