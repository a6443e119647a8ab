import { expect, test } from 'vitest';
import { solve } from '../../main/library.ts';
import { errorAgainst, HALF_SPACE_CASES, staticModel } from '../core/response/static-cases.ts';

test('solve gives a converged answer, and rejects one that has stalled', async () => {
  const { input, exact } = HALF_SPACE_CASES.inflation;
  const answer = await solve(staticModel(input), { kind: 'static', tolerance: 1e-5 }, { backend: 'cpu' });
  expect(errorAgainst(answer, exact)).toBeLessThan(0.02);
  const model = staticModel({ ...input, static: { refinement: 0.25 } });
  const beyondSingle = { kind: 'static', precision: 'single', tolerance: 1e-12 } as const;
  await expect(solve(model, beyondSingle, { backend: 'cpu', threads: 1 })).rejects.toThrow(/did not converge/);
});

test("solve refuses a linear solver's precision for a transform, as the command line does", async () => {
  const model = staticModel(HALF_SPACE_CASES.inflation.input);
  await expect(solve(model, { kind: 'harmonic', precision: 'refined' })).rejects.toThrow(/a transform has none/);
});
