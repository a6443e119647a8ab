// Runs reference cases through the built command line and prints their misfits. It imports no package, so it also runs
// on a machine that has only Node, the build and the cases.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { DeviceInfo } from '../core/solver/run-types.ts';
import { findCases, type Case } from './validation/cases.ts';
import { checkCase, listDevices, runCase, type Outcome } from './validation/judge.ts';

const USAGE = 'Usage: npm run validate -- FOLDER [--backend gpu|cpu|auto] [--cli FILE] [CASE...]';
const HEADING = ['Case', 'Backend', 'Misfit', 'Limit', 'ms/step', 'Result', 'Worst station, or reason'];
const WIDTHS = [7, 10, 6, 8, 7];

class UsageError extends Error {}

function parseArguments(): { root: string; names: string[]; backend?: string; cli: string } {
  const options = {
    backend: { type: 'string' },
    cli: { type: 'string', default: join(import.meta.dirname, '..', 'out', 'cli.js') },
  } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { ...values, root: positionals[0] ?? '', names: positionals.slice(1) };
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function chooseCases(root: string, names: readonly string[]): Case[] {
  const cases = root ? findCases(root) : [];
  if (!cases.length) throw new UsageError('Name the folder that holds reference/, speed/ or benchmarks/.');
  const unknown = names.find((name) => !cases.some((known) => known.name === name));
  if (unknown) throw new UsageError(`There is no case ${unknown}. There are: ${cases.map((c) => c.name).join(', ')}.`);
  return names.length ? cases.filter(({ name }) => names.includes(name)) : cases;
}

/** The devices that may be used, the fastest first. */
function chooseDevices(cli: string, backend: string | undefined): DeviceInfo[] {
  if (!existsSync(cli)) throw new UsageError(`There is no ${cli}. Build it with npm run build.`);
  const rank = (device: DeviceInfo): number => (device.hardware ? 0 : device.backend === 'cpu' ? 1 : 2);
  const devices = listDevices(cli).sort((a, b) => rank(a) - rank(b));
  if (backend === 'auto') return devices.slice(0, 1);
  const chosen = devices.filter((device) => device.backend === (backend ?? device.backend));
  if (!chosen.length) throw new UsageError(`There is no backend ${backend} on this machine.`);
  return chosen;
}

function percent(fraction: number): string {
  return `${Number((100 * fraction).toPrecision(2))} %`;
}

function cellsOf({ name, tolerance }: Case, { verdict, note, worst, run }: Outcome): string[] {
  return [
    name,
    run?.backend ?? '',
    worst ? percent(worst.misfit) : '',
    percent(tolerance),
    run ? ((1000 * run.loopSeconds) / run.steps).toFixed(3) : '',
    verdict,
    note ?? `${worst?.station} ${worst?.quantity}`,
  ];
}

function validate(): number {
  const { root, names, backend, cli } = parseArguments();
  const cases = chooseCases(root, names);
  const devices = chooseDevices(cli, backend);
  const widths = [Math.max(...cases.map(({ name }) => name.length)), ...WIDTHS, 0];
  const printRow = (cells: string[]): void => console.log(cells.map((cell, c) => cell.padEnd(widths[c])).join('  '));
  console.log(`${devices.map((device) => `${device.backend}: ${device.adapter}`).join('\n')}\n`);
  printRow(HEADING);

  const verdicts: Outcome['verdict'][] = [];
  for (const reference of cases) {
    const runs = reference.small || devices[0].hardware || names.length > 0;
    for (const device of reference.small ? devices : devices.slice(0, 1)) {
      const outcome = runs ? runCase(cli, reference, device.backend) : checkCase(cli, reference);
      printRow(cellsOf(reference, outcome));
      verdicts.push(outcome.verdict);
      if (outcome.verdict === 'refused') break;
    }
  }
  const counts = [...new Set(verdicts)].map((kind) => `${verdicts.filter((other) => other === kind).length} ${kind}`);
  console.log(`\n${counts.join(', ')}`);
  return verdicts.includes('pass') && !verdicts.includes('MISS') && !verdicts.includes('FAILED') ? 0 : 1;
}

try {
  process.exitCode = validate();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 2;
}
