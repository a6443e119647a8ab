import { group, max, sum } from 'd3-array';
import type { Sweep } from './expand.ts';

/** What a whole sweep will cost. The times are there if it was planned for a device. */
export interface SweepCost {
  readonly runs: number;
  readonly meshes: number;
  /** Of the largest run. */
  readonly elements: number;
  readonly deviceBytes: number;
  readonly longestSeconds?: number;
  /** Of all together. Runs that share a mesh set it up once. */
  readonly steps: number;
  readonly traceBytes: number;
  readonly expectedSeconds?: number;
}

export function costOf({ runs }: Sweep): SweepCost {
  const plans = runs.map(({ plan }) => plan);
  const longestSeconds = max(plans, (plan) => plan.expectedSeconds);
  const savedSeconds = sum(group(runs, ({ mesh }) => mesh).values(), (sharing) =>
    sum(sharing.slice(1), ({ plan }) => plan.meshSeconds),
  );
  return {
    runs: runs.length,
    meshes: max(runs, ({ mesh }) => mesh) ?? 0,
    elements: max(plans, (plan) => plan.elements) ?? 0,
    deviceBytes: max(plans, (plan) => plan.deviceBytes) ?? 0,
    steps: sum(plans, (plan) => plan.steps),
    traceBytes: sum(plans, (plan) => plan.traceBytes),
    ...(longestSeconds !== undefined && {
      longestSeconds,
      expectedSeconds: sum(plans, (plan) => plan.expectedSeconds) - savedSeconds,
    }),
  };
}
