import type { Model } from '../../model/schema.ts';
import { validateModel } from '../../model/validate.ts';
import type { Backend } from '../backend-types.ts';
import { planRun } from '../plan.ts';
import type { DeviceInfo, DeviceProfile } from '../run-types.ts';
import { type Benchmark, benchmarkModel, type Ceilings } from './benchmark.ts';
import { variantFor, type VariantOptions, workloadOf } from './tuning.ts';

export interface BenchResult extends Benchmark {
  readonly input: string;
  readonly secondsPerElementStep: number;
  readonly bytesPerSecond: number;
  readonly shareOfCopyRate: number;
}

/** A device's measured ceilings, and how near some models come to them. */
export interface BenchReport extends DeviceInfo, Ceilings {
  readonly version: string;
  readonly results: readonly BenchResult[];
}

/** The built-in model is as large as keeps a step under this time, up to 64 x 64 x 32 elements. */
const LONGEST_STEP_SECONDS = 0.02;
const COLUMN_CHOICES = [64, 48, 32, 24, 16, 12, 8];
const ELEMENT_SIZE = 500;

/** Times a model with the kernels that a run of it would take. */
export async function benchResult(
  input: string,
  model: Model,
  backend: Backend,
  { copyRate }: Ceilings,
  tuning: VariantOptions,
): Promise<BenchResult> {
  const variant = await variantFor(backend, workloadOf(model, planRun(model)), tuning);
  const measured = await benchmarkModel(model, backend, variant);
  const bytesPerSecond = measured.bytesPerStep / measured.secondsPerStep;
  return {
    input,
    ...measured,
    secondsPerElementStep: measured.secondsPerStep / measured.elements,
    bytesPerSecond,
    shareOfCopyRate: bytesPerSecond / copyRate,
  };
}

/** A half-space of cubic elements with one earthquake and one station. */
export function builtInModel({ secondsPerElementStep }: Pick<DeviceProfile, 'secondsPerElementStep'>): Model {
  const columns = COLUMN_CHOICES.find((count) => (count ** 3 / 2) * secondsPerElementStep <= LONGEST_STEP_SECONDS) ?? 6;
  const half = (columns * ELEMENT_SIZE) / 2;
  return validateModel({
    lobatto: 1,
    name: 'Benchmark',
    domain: { x: [-half, half], y: [-half, half], depth: half },
    frequency: 2,
    duration: 30,
    layers: [{ vp: 6000, vs: 3464, rho: 2700, elements: columns / 2 }],
    sources: [{ at: { x: 0, y: 0, depth: half / 2 }, mechanism: { strike: 30, dip: 60, rake: 90, magnitude: 4 } }],
    receivers: [{ name: 'A', at: { x: half / 2, y: half / 3 } }],
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    mesh: { columns: [columns, columns] },
  });
}
