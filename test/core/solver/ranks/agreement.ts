import { sum } from 'd3-array';
import { expect } from 'vitest';
import type { Model } from '../../../../core/model/schema.ts';
import type { Backend } from '../../../../core/solver/backend.ts';
import type { RunOptions } from '../../../../core/solver/run-types.ts';
import { worstDifference } from '../../../support/problems.ts';
import { host } from '../memory-host.ts';
import { worstTrace } from './coast-model.ts';
import { withTeam } from './team.ts';

/** Of a trace's peak. The second is some hundreds of steps of rounding in 32 bits. */
export const [DOUBLE, SINGLE] = [1e-9, 1e-4];

export const runOnRanks = (backend: Backend, count: number, on: ReturnType<typeof host>, options: RunOptions = {}) =>
  count === 1 ? on.run(options) : withTeam(Array(count - 1).fill(backend), (leader) => on.run({ ...options, leader }));

export async function resultsOf(backend: Backend, model: Model, count: number, options: RunOptions = {}) {
  const on = host(backend, model);
  const record = await runOnRanks(backend, count, on, options);
  expect(record, record.error).toMatchObject({ status: 'done', ranks: count });
  return { ...on.results, record };
}

type Results = Awaited<ReturnType<typeof resultsOf>>;

export function expectAlike(shared: Results, whole: Results, tolerance: number) {
  const { dt, steps, elements, warnings, receivers, sources } = whole.record;
  expect(shared.record).toMatchObject({ dt, steps, elements, warnings, receivers, sources });
  expect(sum(shared.record.parts!, (part) => part.elements)).toBe(elements);
  expect(worstTrace(shared.traces!, whole.traces!)).toBeLessThan(tolerance);
  // Maps are kept in 32 bits, and frames in 16.
  for (const map of ['velocity', 'acceleration'] as const)
    expect(worstDifference(shared.peaks![map], whole.peaks![map])).toBeLessThan(Math.max(tolerance, 1e-6));
  expect(shared.frames).toHaveLength(whole.frames.length);
  for (const set of ['surface', 'volume'] as const) {
    const [own, expected] = [shared, whole].map(({ frames }) => frames.at(-1)![set]);
    expect(worstDifference(own.values, expected.values)).toBeLessThan(tolerance + 2 / 32767);
    expect(worstDifference(own.scales, expected.scales)).toBeLessThan(Math.max(tolerance, 1e-6));
  }
}
