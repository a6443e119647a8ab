import { least } from 'd3-array';
import { InputError } from '../../model/input-error.ts';
import { type Backend, BackendError } from '../backend-types.ts';
import { planRun } from '../plan.ts';
import type { Precision } from '../precision.ts';
import { prepareSimulation, type Simulation } from '../simulation.ts';
import { standInModel } from './stand-in.ts';
import { medianOf, roundOf, roundOfSteps } from './timing.ts';

/** One way to do the contractions, at one degree: its time, or why the device lacks it. */
export interface ContractionTrial {
  readonly degree: number;
  readonly strategy: string;
  readonly elements: number;
  /** The fastest of the strategy's kernel variants. */
  readonly variant?: string;
  readonly secondsPerElement?: number;
  readonly missing?: string;
}

const DEGREES = [4, 7];
const FUSED: Readonly<Record<string, Precision>> = {
  'on the fly, f32': 'single',
  'on the fly, f16': 'half',
  'fused on tensor cores': 'tensor',
};
const ROUND_SECONDS = 0.03;

type Timing = Pick<ContractionTrial, 'variant' | 'secondsPerElement'>;

async function timeFused(backend: Backend, simulation: Simulation, elements: number): Promise<Timing> {
  const timings: Timing[] = [];
  for (const variant of backend.variants(simulation.problem.basis.degree)) {
    const executor = await backend.createExecutor(simulation.problem, variant);
    try {
      timings.push({
        variant,
        secondsPerElement: (await medianOf(await roundOfSteps(simulation, executor, ROUND_SECONDS))) / elements,
      });
    } finally {
      executor.dispose();
    }
  }
  return least(timings, ({ secondsPerElement }) => secondsPerElement) ?? {};
}

/** Times whole steps with each fused strategy, and K u alone as separate passes, on one cube of rock at each degree. */
export async function compareContractions(
  backend: Backend,
  onTrial?: (trial: ContractionTrial) => void,
): Promise<ContractionTrial[]> {
  const withBatchedProducts = backend.withBatchedProducts?.bind(backend);
  if (!withBatchedProducts) throw new BackendError('Only a GPU has contraction strategies to compare.');
  const trials: ContractionTrial[] = [];
  for (const degree of DEGREES) {
    const model = standInModel({ side: 2 * Math.round((backend.info.hardware ? 80 : 8) / degree), degree });
    const plan = planRun(model);
    const [simulation, { elements }] = [prepareSimulation(model, plan), plan];
    async function attempt(strategy: string, time: () => Promise<Timing>): Promise<void> {
      let trial: ContractionTrial = { degree, strategy, elements };
      try {
        trial = { ...trial, ...(await time()) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        trial = { ...trial, missing: error.problems[0].message };
      }
      trials.push(trial);
      onTrial?.(trial);
    }
    for (const [strategy, precision] of Object.entries(FUSED))
      await attempt(strategy, () => timeFused(backend.inPrecision(precision), simulation, elements));
    await attempt('separate batched passes', () =>
      withBatchedProducts(degree, elements, async (apply) => ({
        secondsPerElement: (await medianOf(await roundOf(apply, ROUND_SECONDS))) / elements,
      })),
    );
  }
  return trials;
}
