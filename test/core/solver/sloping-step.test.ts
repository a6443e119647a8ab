import { min } from 'd3-array';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { allElements, elementCentre } from '../../../core/mesh/selection.ts';
import { sampledPiece } from '../../../core/solver/media.ts';
import { MeshedGround } from '../../../core/solver/meshed-ground.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { StabilityAnalysis } from '../../../core/solver/stability.ts';
import { loadInput } from '../../../main/io/load-input.ts';
import { ROOT } from '../../../scripts/toolchain/system.ts';

test('the step suits the sloping elements at the surface, though over a thousand level ones are thinner', async () => {
  const { model } = await loadInput(join(ROOT, 'resources', 'tutorials', 'valley.yaml'));
  const { mesh, basis, step } = new MeshedGround(model, planRun(model));
  const upper = [...allElements(mesh)].filter((element) => elementCentre(mesh, element)[2] > 400);
  const limits = upper.map(
    (element) => new StabilityAnalysis(sampledPiece(mesh, basis, Uint32Array.of(element)), basis).safeLimit().dt,
  );
  expect(upper.length).toBeGreaterThan(50);
  expect(step.longest / min(limits)!).toBeCloseTo(0.98, 3);
});
