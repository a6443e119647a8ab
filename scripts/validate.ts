// Runs reference cases through the built command line and prints their misfits. It is built into one file beside the
// command line, so it also runs on a machine that has only Node, the build and the cases.
import { existsSync } from 'node:fs';
import { join, matchesGlob } from 'node:path';
import { parseArgs } from 'node:util';
import type { DeviceInfo } from '../core/solver/run-types.ts';
import type { Case } from './validation/case.ts';
import { findCases } from './validation/cases.ts';
import { writeReport } from './validation/report.ts';
import {
  executorOf,
  newestResults,
  percents,
  readResults,
  RESULTS_FILE,
  writeResults,
  type Result,
} from './validation/results.ts';
import { checkCase, listDevices, runCase } from './validation/runner.ts';

const USAGE = `Usage: npm run validate -- FOLDER [--backend gpu|simd|cpu|auto] [--cli FILE] [--out RESULTS] [CASE...]
       npm run validate -- --report PAGE.md RESULTS...`;
const HEADING = ['Case', 'Backend', 'Elements', 'Misfit', 'Limit', 'ms/step', 'Result', 'Worst station, or reason'];
const WIDTHS = [7, 9, 18, 6, 8, 7];

interface Options {
  readonly backend?: string;
  readonly cli: string;
  readonly out?: string;
  readonly report?: string;
}

class UsageError extends Error {}

function parseArguments(): { values: Options; positionals: string[] } {
  const options = {
    backend: { type: 'string' },
    cli: { type: 'string', default: join(import.meta.dirname, 'cli.js') },
    out: { type: 'string' },
    report: { type: 'string' },
  } as const;
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function chooseCases(root: string | undefined, patterns: readonly string[]): Case[] {
  if (!root || !['reference', 'speed', 'benchmarks'].some((part) => existsSync(join(root, part)))) {
    throw new UsageError('Name the folder that holds reference/, speed/ or benchmarks/.');
  }
  const cases = findCases(root);
  const unknown = patterns.find((pattern) => !cases.some(({ name }) => matchesGlob(name, pattern)));
  if (unknown) throw new UsageError(`There is no case ${unknown}. There are: ${cases.map((c) => c.name).join(', ')}.`);
  return patterns.length ? cases.filter(({ name }) => patterns.some((pattern) => matchesGlob(name, pattern))) : cases;
}

/** The devices that may be used, the fastest first. */
function chooseDevices(cli: string, backend: string | undefined): DeviceInfo[] {
  if (!existsSync(cli)) throw new UsageError(`There is no ${cli}. Build it with npm run build.`);
  const rank = (device: DeviceInfo): number => (device.hardware ? 0 : device.backend === 'cpu' ? 1 : 2);
  const devices = listDevices(cli).sort((a, b) => rank(a) - rank(b));
  if (backend === 'auto') return devices.slice(0, 1);
  const chosen = devices.filter((device) => executorOf(device) === (backend ?? executorOf(device)));
  if (!chosen.length) throw new UsageError(`There is no backend ${backend} on this machine.`);
  return chosen;
}

function cellsOf({ name, tolerance, verdict, note, misfits, changes, overlay, run }: Result): string[] {
  return [
    name,
    run ? executorOf(run) : '',
    run?.elements.toLocaleString('en') ?? '',
    percents(misfits),
    percents([tolerance]),
    run ? ((1000 * run.loopSeconds) / run.steps).toFixed(3) : '',
    verdict,
    note ?? (changes ? `changes by ${percents(changes)}` : `${overlay?.station} ${overlay?.quantity}`),
  ];
}

function validate(root: string | undefined, patterns: readonly string[], { backend, cli, out }: Options): number {
  const cases = chooseCases(root, patterns);
  const devices = chooseDevices(cli, backend);
  const widths = [Math.max(...cases.map(({ name }) => name.length)), ...WIDTHS, 0];
  const printRow = (cells: string[]): void => console.log(cells.map((cell, c) => cell.padEnd(widths[c])).join('  '));
  console.log(`${devices.map((device) => `${executorOf(device)}: ${device.adapter}`).join('\n')}\n`);
  printRow(HEADING);

  const results = out ? readResults(out) : [];
  const verdicts: Result['verdict'][] = [];
  for (const chosen of cases) {
    const runs = chosen.small || devices[0].hardware || patterns.length > 0;
    const base = results.findLast(({ name }) => name === chosen.varies)?.overlay;
    for (const device of chosen.small ? devices : devices.slice(0, 1)) {
      const result = runs ? runCase(cli, chosen, device, base) : checkCase(cli, chosen);
      printRow(cellsOf(result));
      verdicts.push(result.verdict);
      if (runs) results.push(result);
      if (out) writeResults(out, newestResults(results));
      if (result.verdict === 'refused') break;
    }
  }
  const counts = [...new Set(verdicts)].map((kind) => `${verdicts.filter((other) => other === kind).length} ${kind}`);
  console.log(`\n${counts.join(', ')}`);
  return verdicts.includes('pass') && !verdicts.includes('MISS') && !verdicts.includes('FAILED') ? 0 : 1;
}

function report(page: string, folders: readonly string[]): number {
  const absent = [page, ...folders.map((folder) => join(folder, RESULTS_FILE))].find((path) => !existsSync(path));
  if (absent) throw new UsageError(`There is no ${absent}.`);
  if (!folders.length) throw new UsageError('Name a folder that --out has filled.');
  writeReport(page, newestResults(folders.flatMap(readResults)));
  return 0;
}

try {
  const { values, positionals } = parseArguments();
  process.exitCode = values.report
    ? report(values.report, positionals)
    : validate(positionals.at(0), positionals.slice(1), values);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 2;
}
