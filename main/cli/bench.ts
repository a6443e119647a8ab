import type { Model } from '../../core/model/schema.ts';
import { validateModel } from '../../core/model/validate.ts';
import type { Backend } from '../../core/solver/backend.ts';
import { benchmarkModel, measureCopyRate, profileDevice, type Benchmark } from '../../core/solver/benchmark.ts';
import { planRun } from '../../core/solver/plan.ts';
import type { DeviceProfile } from '../../core/solver/run-types.ts';
import { VERSION } from '../../core/version.ts';
import type { LoadedInput } from '../io/load-input.ts';
import { chooseBackend, describeDevice, withBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { formatBytes, formatCount, formatFigure, formatSeconds, print, printJson, say, table } from './terminal.ts';

interface BenchResult extends Benchmark {
  readonly input: string;
  readonly secondsPerElementStep: number;
  readonly bytesPerSecond: number;
  readonly shareOfCopyRate: number;
}

/** The built-in model is as large as keeps a step under this time, up to 64 x 64 x 32 elements. */
const LONGEST_STEP_SECONDS = 0.02;
const COLUMN_CHOICES = [64, 48, 32, 24, 16, 12, 8];
const ELEMENT_SIZE = 500;

export async function bench(paths: readonly string[], flags: SolverFlags): Promise<void> {
  const choice = chooseBackend(flags);
  const inputs: LoadedInput[] = [];
  for (const path of paths) {
    const input = await openInput(path, flags.model);
    await located(input, () => planRun(input.model));
    inputs.push(input);
  }

  await withBackend(choice, async (backend) => {
    const copyRate = await measureCopyRate(backend);
    const results: BenchResult[] = [];
    for (const [index, input] of inputs.entries()) {
      results.push(await located(input, () => measure(paths[index], input.model, backend, copyRate)));
    }
    if (inputs.length === 0) {
      results.push(await measure('built-in', builtInModel(await profileDevice(backend)), backend, copyRate));
    }
    if (flags.json) return printJson({ version: VERSION, ...backend.info, copyRate, results });
    print(`${describeDevice(backend.info)}, which copies ${formatBytes(copyRate)}/s\n\n${describeResults(results)}`);
  });
}

async function measure(input: string, model: Model, backend: Backend, copyRate: number): Promise<BenchResult> {
  say(`Measuring ${input}...`);
  const measured = await benchmarkModel(model, backend);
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

function describeResults(results: readonly BenchResult[]): string {
  const heading = ['Input', 'Elements', 'Degree', 'Set-up', 'Step', 'Per element', 'Bandwidth', 'Of copy', 'Memory'];
  const rows = results.map((result) => [
    result.input,
    formatCount(result.elements),
    String(result.degree),
    formatSeconds(result.setupSeconds),
    formatSeconds(result.secondsPerStep),
    `${formatFigure(result.secondsPerElementStep * 1e9)} ns`,
    `${formatBytes(result.bytesPerSecond)}/s`,
    `${formatFigure(100 * result.shareOfCopyRate)} %`,
    formatBytes(result.deviceBytes),
  ]);
  return table([heading, ...rows], 1);
}
