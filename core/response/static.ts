import { withAlgebras } from '../krylov/algebra.ts';
import { conjugateGradients } from '../krylov/conjugate-gradients.ts';
import { solve } from '../krylov/refinement.ts';
import { elementCount } from '../mesh/mesh.ts';
import type { Model } from '../model/schema.ts';
import { multiplyPoints } from '../model/sparse-matrix.ts';
import type { Backend } from '../solver/backend-types.ts';
import { Stopwatch } from '../solver/stopwatch.ts';
import { VERSION } from '../version.ts';
import type { ResponseOptions, StaticResult } from './results.ts';
import { readAt } from './sites.ts';
import { beginStage, deviceOf, precisionOn, watchedSolve } from './solving.ts';
import { prepareStatic } from './static/problem.ts';
import { staticOperator, staticSystem } from './static/system.ts';

/** The default for each precision. A source's own forces are so large that looser ones show in the far field. */
const TOLERANCES = { single: 1e-5, refined: 1e-8, 'quasi-double': 1e-8, double: 1e-8 } as const;

/** The displacement that is left when every source has its full strength and the waves have gone. */
export async function solveStatic(
  model: Model,
  backend: Backend,
  options: ResponseOptions = {},
): Promise<StaticResult> {
  const stopwatch = new Stopwatch();
  const precision = precisionOn(backend, options.precision);
  const { preconditioner = 'two-level', tolerance = TOLERANCES[precision] } = options;
  await beginStage('Meshing', options);
  const problem = prepareStatic(model);
  const { form, load, sites, sources, warnings } = problem;
  const [elements, unknowns] = [elementCount(form.mesh), 3 * form.isFree.reduce((sum, is) => sum + is, 0)];
  options.onLog?.(
    `Solving for ${unknowns.toLocaleString('en-US')} unknowns in ${elements.toLocaleString('en-US')} elements on ${backend.info.adapter}.`,
  );
  await beginStage('Preparing the solver', options);

  return withAlgebras(backend, precision, load.length, async (algebras) => {
    const inner = await staticSystem(algebras.inner, problem, preconditioner);
    const outer =
      algebras.outer === algebras.inner
        ? inner
        : { space: algebras.outer.space, apply: await staticOperator(algebras.outer, problem) };
    const setupSeconds = stopwatch.seconds;
    const { x, report } = await watchedSolve(
      'Solving',
      options,
      { precision, preconditioner, unknowns, tolerance },
      (watch) => solve(outer, inner, conjugateGradients, load, watch),
    );
    const field = new Float64Array(x.length);
    multiplyPoints(form.spread, field, x);
    const motions = sites.all.map((site) => readAt(site, form, field));
    return {
      kind: 'static',
      status: report.stalled ? 'stalled' : 'done',
      version: VERSION,
      name: model.name,
      ...deviceOf(backend),
      elements,
      degree: form.basis.degree,
      setupSeconds,
      solveSeconds: stopwatch.seconds - setupSeconds,
      deviceBytes: algebras.deviceBytes(),
      warnings,
      sources,
      stations: sites.stations,
      grid: sites.grid,
      offsets: motions.slice(0, sites.stations.length),
      map: Float32Array.from(motions.slice(sites.stations.length).flat()),
      solve: report,
    };
  });
}
