import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { formatBytes } from '../../core/exports/amounts.ts';
import { resultRows, rooflineOf } from '../../core/exports/bench-tables.ts';
import { kernelRows, rooflineSvg, rooflineText } from '../../core/exports/roofline.ts';
import type { Model } from '../../core/model/schema.ts';
import {
  type BenchReport,
  benchResult,
  type BenchResult,
  builtInModel,
} from '../../core/solver/measure/bench-report.ts';
import { measureCeilings } from '../../core/solver/measure/benchmark.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { planRun } from '../../core/solver/plan.ts';
import { VERSION } from '../../core/version.ts';
import type { LoadedInput } from '../io/load-input.ts';
import { writeWhole } from '../io/whole-files.ts';
import { benchContractions } from './bench-contractions.ts';
import { benchMatrix, isMatrixPath } from './bench-matrix.ts';
import { chooseBackend, describeDevice, tuningFor, withBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { print, printJson, say, table } from './terminal.ts';
import { requireWritable } from './writable.ts';

interface BenchFlags extends SolverFlags {
  readonly roofline?: string;
  readonly contractions?: boolean;
}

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
    function measure(input: string, model: Model): Promise<BenchResult> {
      say(`Measuring ${input}...`);
      return benchResult(input, model, backend, ceilings, tuning);
    }
    const results: BenchResult[] = [];
    for (const [index, input] of inputs.entries())
      results.push(await located(input, () => measure(paths[index], input.model)));
    if (inputs.length === 0)
      results.push(await measure('built-in', builtInModel(await profileDevice(backend, tuning))));

    const device = describeDevice(backend.info);
    const report: BenchReport = { version: VERSION, ...backend.info, ...ceilings, results };
    const roofline = rooflineOf(report, device);
    if (flags.roofline !== undefined && roofline) {
      mkdirSync(dirname(flags.roofline), { recursive: true });
      writeWhole(flags.roofline, rooflineSvg(roofline));
    } else if (flags.roofline !== undefined) {
      say(`warning: No roofline was written: it needs a GPU with timestamps, and this is ${device}.`);
    }
    if (flags.json) return printJson(report);
    print(`${device}, which copies ${formatBytes(ceilings.copyRate)}/s\n\n${table(resultRows(report), 1)}`);
    if (roofline) print(`\n${table(kernelRows(roofline), 3)}\n\n${rooflineText(roofline)}`);
  });
}
