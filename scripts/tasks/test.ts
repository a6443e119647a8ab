import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import { provideAdapter } from '../toolchain/adapter.ts';
import { runChild, STOPPED_BY_USER } from '../toolchain/child.js';
import { provideObsPy } from '../toolchain/obspy.ts';
import { ROOT, toolCommand, Unavailable } from '../toolchain/system.ts';
import { BuildError } from './build.ts';
import { playwrightOutcomes, tally, type Outcome } from './tally.ts';
import { prepareApp } from './with-app.ts';

type Stage = (args: readonly string[]) => Promise<Outcome[]>;

const STAGES: Readonly<Record<string, Stage>> = {
  format: () => staticCheck('prettier', ['--check', '--log-level=warn', '.']),
  lint: async () => [
    ...(await staticCheck('eslint', ['--max-warnings=0', '--concurrency=2', '.'])),
    await lintPython(),
  ],
  types: async () => {
    const svelte = ['--workspace', 'renderer', '--tsconfig', '../tsconfig.json', '--fail-on-warnings'];
    return (await Promise.all([staticCheck('tsc', []), staticCheck('svelte-check', svelte)])).flat();
  },
  unit: unitTests,
  e2e: (args) => playwrightTests('e2e', args),
};

/** Thrown when the user stops a stage, so that the next does not begin. */
class Interrupted extends Error {}

/** Runs every stage, or the one that the first argument names; the other arguments go to that stage's tool. */
export function runTests(args: readonly string[]): Promise<number> {
  if (args.length === 0) return runStages(Object.entries(STAGES), []);
  const [name, ...rest] = args;
  if (Object.hasOwn(STAGES, name)) return runStages([[name, STAGES[name]]], rest);
  console.error(`There is no stage "${name}". Choose from ${Object.keys(STAGES).join(', ')}.`);
  return Promise.resolve(2);
}

export function runLongTests(args: readonly string[]): Promise<number> {
  return runStages([['long', unitTests]], ['--mode', 'long', ...args]);
}

export function runInstallTests(args: readonly string[]): Promise<number> {
  return runStages([['install', (rest): Promise<Outcome[]> => playwrightTests('install', rest)]], args);
}

async function runStages(stages: readonly (readonly [string, Stage])[], args: readonly string[]): Promise<number> {
  const outcomes: Outcome[] = [];
  for (const [name, stage] of stages) {
    console.log(`\n== ${name}`);
    const began = performance.now();
    try {
      outcomes.push(...(await stage(args)));
    } catch (error) {
      if (error instanceof Interrupted) return 130;
      if (error instanceof Unavailable)
        outcomes.push({ name: `all ${name} tests`, state: 'skipped', reason: error.message });
      else if (error instanceof BuildError) outcomes.push({ name: error.message, state: 'failed' });
      else throw error;
    }
    console.log(`== ${name} took ${((performance.now() - began) / 1000).toFixed(0)} s`);
  }
  const { lines, passed } = tally(outcomes, process.env.CI === 'true');
  console.log(['', ...lines].join('\n'));
  return passed ? 0 : 1;
}

async function succeeds([program, ...args]: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<boolean> {
  const status = await runChild(program, args, { cwd: ROOT, env: { ...process.env, ...env } });
  if (STOPPED_BY_USER.includes(status)) throw new Interrupted();
  return status === 0;
}

async function staticCheck(tool: string, args: readonly string[]): Promise<Outcome[]> {
  return [{ name: tool, state: (await succeeds([...toolCommand(tool), ...args])) ? 'passed' : 'failed' }];
}

async function lintPython(): Promise<Outcome> {
  try {
    return {
      name: 'pyflakes',
      state: (await succeeds([await provideObsPy(), '-m', 'pyflakes', 'test'])) ? 'passed' : 'failed',
    };
  } catch (error) {
    if (error instanceof Unavailable) return { name: 'pyflakes', state: 'skipped', reason: error.message };
    throw error;
  }
}

async function unitTests(args: readonly string[]): Promise<Outcome[]> {
  await provideAdapter();
  const reporters = ['--reporter=default', '--reporter=./scripts/tasks/vitest-reporter.ts'];
  const command = [...toolCommand('vitest'), 'run', ...reporters, ...args];
  return reportedOutcomes('vitest', command, 'LOBATTO_REPORT', (report) => report as Outcome[]);
}

async function playwrightTests(project: string, args: readonly string[]): Promise<Outcome[]> {
  const display = await prepareApp();
  const command = [
    ...display,
    ...toolCommand('playwright'),
    'test',
    `--project=${project}`,
    '--reporter=list,json',
    ...args,
  ];
  return reportedOutcomes('playwright', command, 'PLAYWRIGHT_JSON_OUTPUT_FILE', (report) =>
    playwrightOutcomes(report as JSONReport),
  );
}

/** Runs a test runner that writes its report to the file which `variable` names. */
async function reportedOutcomes(
  runner: string,
  command: readonly string[],
  variable: string,
  read: (report: unknown) => Outcome[],
): Promise<Outcome[]> {
  const folder = mkdtempSync(join(tmpdir(), 'lobatto-report-'));
  const file = join(folder, 'report.json');
  try {
    const succeeded = await succeeds(command, { [variable]: file });
    const outcomes = existsSync(file) ? read(JSON.parse(readFileSync(file, 'utf8'))) : [];
    // A runner can fail with no test to blame, as when it crashes or finds none.
    const unexplained = !succeeded && !outcomes.some(({ state }) => state === 'failed');
    return unexplained ? [...outcomes, { name: runner, state: 'failed' }] : outcomes;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
