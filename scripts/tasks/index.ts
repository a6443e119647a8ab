import { enableCompileCache } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runChild } from '../toolchain/child.js';
import { softwareAdapterEnvironment } from '../toolchain/lavapipe.ts';
import { ROOT, Unavailable } from '../toolchain/system.ts';
import { buildApp, buildCli, BuildError, buildLibrary, buildValidator, CLI, VALIDATOR } from './build.ts';

type Task = (args: readonly string[]) => Promise<number>;

// Most are loaded on demand, to keep the command line quick to start.
const TASKS: Readonly<Record<string, Task | undefined>> = {
  start: async (args) => (await import('./start.ts')).start(args),
  test: async (args) => (await import('./test.ts')).runTests(args),
  'test:long': async (args) => (await import('./test.ts')).runLongTests(args),
  'test:install': async (args) => (await import('./test.ts')).runInstallTests(args),
  'bench:app': async (args) => (await import('./with-app.ts')).runAppScript('bench-app.ts', args),
  'bench:ranks': (args) => runBenchmark('bench-ranks.ts', args),
  'bench:scale': (args) => runBenchmark('bench-scale.ts', args),
  'bench:speed': (args) => runBenchmark('bench-speed.ts', args),
  'bench:sweep': (args) => runBenchmark('bench-sweep.ts', args),
  screenshot: async (args) => (await import('./with-app.ts')).runAppScript('screenshot.ts', args),
  package: async (args) => (await import('./package.ts')).packageApp(args),
  build,
  prepare,
  lobatto,
  validate,
};

/** Runs one npm script, in the folder where the user stands, and gives its exit status. */
export async function runTask(name: string, args: readonly string[]): Promise<number> {
  const task = TASKS[name];
  if (!task) throw new RangeError(`There is no task "${name}".`);
  process.chdir(process.env.INIT_CWD ?? process.cwd());
  // Tools that start `node` by name must get the project's own.
  process.env.PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
  // Editors' terminals set this, and Electron would then behave as plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  try {
    return await task(args);
  } catch (error) {
    if (!(error instanceof BuildError || error instanceof Unavailable)) throw error;
    console.error(error.message);
    return 1;
  }
}

/** What `npm pack`, and an install from a git URL, put into the package. */
async function prepare(): Promise<number> {
  await buildCli();
  await buildLibrary();
  return 0;
}

async function build(): Promise<number> {
  await prepare();
  await buildValidator();
  await buildApp();
  return 0;
}

/** The command line runs in this very process, so that signals reach it. It ends the process itself. */
async function lobatto(args: readonly string[]): Promise<number> {
  await buildCli();
  Object.assign(process.env, softwareAdapterEnvironment());
  process.argv = [process.execPath, CLI, ...args];
  enableCompileCache();
  await import(pathToFileURL(CLI).href);
  return 0;
}

async function runBenchmark(script: string, args: readonly string[]): Promise<number> {
  await buildCli();
  return runChild(process.execPath, [join(ROOT, 'scripts', script), ...args]);
}

async function validate(args: readonly string[]): Promise<number> {
  await buildCli();
  await buildValidator();
  Object.assign(process.env, softwareAdapterEnvironment());
  return runChild(process.execPath, [VALIDATOR, ...args]);
}
