import type { Solution, SolveOptions } from '../krylov/refinement.ts';
import type { Backend } from '../solver/backend-types.ts';
import type { ConvergencePoint, ResponseOptions, SolvePrecision, SolveReport } from './results.ts';

/** On the CPU, 64-bit floats stand for quasi-double and cost no more than 32-bit ones. */
export function precisionOn({ info }: Backend, asked: SolvePrecision | undefined): SolvePrecision {
  if (info.backend === 'gpu') return asked ?? 'refined';
  return asked === undefined || asked === 'quasi-double' ? 'double' : asked;
}

/** Runs a solve as one stage of the work: it tells of its progress, heeds a cancel, and is reported with its history. */
export async function watchedSolve(
  stage: string,
  { signal, onProgress }: ResponseOptions,
  setting: Pick<SolveReport, 'precision' | 'preconditioner' | 'unknowns' | 'tolerance'>,
  run: (options: SolveOptions) => Promise<Solution>,
): Promise<{ x: Float64Array; report: SolveReport }> {
  const { tolerance } = setting;
  const history: ConvergencePoint[] = [];
  const record = (...point: ConvergencePoint): void => {
    signal?.throwIfAborted();
    history.push(point);
    onProgress?.({ stage, convergence: { point, tolerance } });
  };
  record(0, 1);
  const { x, ...outcome } = await run({ tolerance, onProgress: record });
  return { x, report: { ...setting, ...outcome, history } };
}

/** Tells of a stage, and lets the event loop turn so that the news gets out and a cancel gets in. */
export async function beginStage(stage: string, { signal, onProgress }: ResponseOptions): Promise<void> {
  onProgress?.({ stage });
  await new Promise((resolve) => setTimeout(resolve, 0));
  signal?.throwIfAborted();
}

export function deviceOf({
  info: { backend, adapter, hardware },
}: Backend): Pick<Backend['info'], 'backend' | 'adapter' | 'hardware'> {
  return { backend, adapter, hardware };
}
