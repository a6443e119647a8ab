import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planRun } from '../../../core/solver/plan.ts';
import { loadInput } from '../../../main/io/load-input.ts';
import { ROOT } from '../../../scripts/toolchain/system.ts';

test.each(['valley', 'sea-floor', 'lossy'])(
  'the tutorial’s %s.yaml draws no warning, and suits a CPU',
  async (name) => {
    const { model, warnings } = await loadInput(join(ROOT, 'resources', 'tutorials', `${name}.yaml`));
    const plan = planRun(model);
    expect([...warnings, ...plan.warnings]).toEqual([]);
    expect(plan.elements * plan.steps).toBeLessThan(5e6);
  },
);
