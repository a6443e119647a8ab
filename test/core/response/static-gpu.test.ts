import { expect } from 'vitest';
import { withAlgebras } from '../../../core/krylov/algebra.ts';
import { conjugateGradients } from '../../../core/krylov/conjugate-gradients.ts';
import { CpuAlgebra } from '../../../core/krylov/cpu-algebra.ts';
import { solve } from '../../../core/krylov/refinement.ts';
import { prepareStatic } from '../../../core/response/static/problem.ts';
import { staticOperator, staticSystem } from '../../../core/response/static/system.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { gpuTest, testGpu } from '../../support/gpu.ts';
import { HALF_SPACE_CASES, staticModel } from './static-cases.ts';

gpuTest(
  'on the GPU, refined and quasi-double reach a residual of 1e-10 as float64 has it, where single stalls',
  async () => {
    const problem = prepareStatic(
      staticModel({ ...HALF_SPACE_CASES['point thrust'].input, static: { refinement: 0.25 } }),
    );
    const { load } = problem;
    const apply = await staticOperator(new CpuAlgebra(load.length, 'double'), problem);
    const trueResidual = (x: Float64Array) => {
      const product = new Float64Array(x.length);
      apply(product, x);
      const squared = (values: Float64Array) => values.reduce((sum, value) => sum + value * value, 0);
      return Math.sqrt(squared(product.map((value, at) => value - load[at])) / squared(load));
    };
    const backend = await openBackend('gpu', testGpu());
    for (const precision of ['refined', 'quasi-double', 'single'] as const) {
      const { x, stalled } = await withAlgebras(backend, precision, load.length, async (algebras) => {
        const inner = await staticSystem(algebras.inner, problem, 'two-level');
        const outer = { space: algebras.outer.space, apply: await staticOperator(algebras.outer, problem) };
        return solve(outer, inner, conjugateGradients, load, { tolerance: 1e-10 });
      });
      expect(trueResidual(x) < 1e-10, `${precision}: ${trueResidual(x)}`).toBe(precision !== 'single');
      expect(stalled === undefined, precision).toBe(precision !== 'single');
    }
    backend.dispose();
  },
);
