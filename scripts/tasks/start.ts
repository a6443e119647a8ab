import { join } from 'node:path';
import { hasGpuDevice } from '../../main/cli/dawn.ts';
import { runChild, STOPPED_BY_USER } from '../toolchain/child.js';
import {
  hasDisplay,
  provideElectron,
  SANDBOX_FLAGS,
  sandboxAdvice,
  SOFTWARE_GPU_FLAGS,
} from '../toolchain/electron.ts';
import { ROOT, Unavailable } from '../toolchain/system.ts';
import { buildApp, buildCli, CLI } from './build.ts';

const EXAMPLE = join(ROOT, 'resources', 'examples', 'first-light.yaml');
const EXAMPLE_OUT = join(ROOT, 'lobatto-runs', 'first-light');

/** Opens the app on an example or, where no window can be opened, runs the example on the command line. */
export async function start(args: readonly string[]): Promise<number> {
  if (!hasDisplay()) return runExample('There is no display.');
  let electron: string;
  try {
    electron = await provideElectron();
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    return runExample(error.message);
  }
  await buildApp();
  const flags = [...SANDBOX_FLAGS, ...(hasGpuDevice() ? [] : SOFTWARE_GPU_FLAGS)];
  const status = await runChild(electron, [ROOT, ...flags, ...(args.length ? args : ['--example'])]);
  if (status === 0 || STOPPED_BY_USER.includes(status)) return status;
  return runExample(`The app ended with status ${status}. ${sandboxAdvice(electron)}`.trim());
}

async function runExample(reason: string): Promise<number> {
  console.error(`${reason}\nRunning the example on the command line instead.`);
  await buildCli();
  return runChild(process.execPath, [CLI, 'run', EXAMPLE, '--out', EXAMPLE_OUT]);
}
