import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Model } from '../../core/model/schema.ts';
import { validateModel } from '../../core/model/validate.ts';
import { benchmarkModel, measureCeilings, type Benchmark, type Ceilings } from '../../core/solver/measure/benchmark.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { variantFor, workloadOf } from '../../core/solver/measure/tuning.ts';
import { planRun } from '../../core/solver/plan.ts';
import type { DeviceProfile } from '../../core/solver/run-types.ts';
import { VERSION } from '../../core/version.ts';
import type { LoadedInput } from '../io/load-input.ts';
import { writeWhole } from '../io/whole-files.ts';
import { benchContractions } from './bench-contractions.ts';
import { benchMatrix, isMatrixPath } from './bench-matrix.ts';
import { chooseBackend, describeDevice, tuningFor, withBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { describeKernels, rooflineSvg, rooflineText } from './roofline.ts';
import { formatBytes, formatCount, formatFigure, formatSeconds, print, printJson, say, table } from './terminal.ts';
import { requireWritable } from './writable.ts';

interface BenchFlags extends SolverFlags {
  readonly roofline?: string;
  readonly contractions?: boolean;
}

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

export async function bench(paths: readonly string[], flags: BenchFlags): Promise<void> {
  if (flags.contractions) return benchContractions(paths, flags);
  if (paths.some(isMatrixPath)) return benchMatrix(paths, flags);
  const [choice, tuning] = [chooseBackend(flags), tuningFor(flags)];
  if (flags.roofline !== undefined) requireWritable(flags.roofline, 'file', '--roofline');
  const inputs: LoadedInput[] = [];
  for (const path of paths) {
    const input = await openInput(path, flags.model);
    await located(input, () => planRun(input.model));
    inputs.push(input);
  }

  await withBackend(choice, async (backend) => {
    const ceilings = await measureCeilings(backend);
    async function measure(input: string, model: Model): Promise<BenchResult> {
      const variant = await variantFor(backend, workloadOf(model, planRun(model)), tuning);
      say(`Measuring ${input}...`);
      return withRates(input, await benchmarkModel(model, backend, variant), ceilings);
    }
    const results: BenchResult[] = [];
    for (const [index, input] of inputs.entries())
      results.push(await located(input, () => measure(paths[index], input.model)));
    if (inputs.length === 0)
      results.push(await measure('built-in', builtInModel(await profileDevice(backend, tuning))));

    const device = describeDevice(backend.info);
    const { copyRate, flopRate } = ceilings;
    const roofline = flopRate && results[0].kernels.length > 0 ? { device, copyRate, flopRate, results } : undefined;
    if (flags.roofline !== undefined && roofline) {
      mkdirSync(dirname(flags.roofline), { recursive: true });
      writeWhole(flags.roofline, rooflineSvg(roofline));
    } else if (flags.roofline !== undefined) {
      say(`warning: No roofline was written: it needs a GPU with timestamps, and this is ${device}.`);
    }
    if (flags.json) return printJson({ version: VERSION, ...backend.info, ...ceilings, results });
    print(`${device}, which copies ${formatBytes(copyRate)}/s\n\n${describeResults(results)}`);
    if (roofline) print(`\n${describeKernels(roofline)}\n\n${rooflineText(roofline)}`);
  });
}

function withRates(input: string, measured: Benchmark, { copyRate }: Ceilings): BenchResult {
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
