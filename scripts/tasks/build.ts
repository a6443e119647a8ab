import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runChild } from '../toolchain/child.js';
import { withLock } from '../toolchain/lock.js';
import { ROOT, toolCommand } from '../toolchain/system.ts';

const OUT = resolve(ROOT, process.env.LOBATTO_OUT ?? 'out');
export const CLI = join(OUT, 'cli.js');
export const VALIDATOR = join(OUT, 'validate.js');
export const APP = join(OUT, 'main', 'index.js');

const SHARED_SOURCES = [
  'package.json',
  'package-lock.json',
  'core',
  'shaders',
  'kernels',
  'scripts/kernels-plugin.ts',
  'resources',
  'main/io',
  'main/store',
];

export class BuildError extends Error {}

export function buildCli(): Promise<void> {
  return buildProgram('cli', 'the command line', 'main/cli/index.ts', 'main/cli');
}

export function buildValidator(): Promise<void> {
  return buildProgram('validate', 'the validator', 'scripts/validate.ts', 'scripts/validation');
}

/** The library for scripts, and its types. */
export async function buildLibrary(): Promise<void> {
  await buildProgram('library', 'the library', 'main/library.ts', 'main/cli');
  const types = join(OUT, 'types');
  await buildIfStale('types', types, ['main/library.ts', 'main/cli', 'tsconfig.library.json'], async () => {
    rmSync(types, { recursive: true, force: true });
    const [program, ...words] = [...toolCommand('tsc'), '--project', 'tsconfig.library.json', '--outDir', types];
    if ((await runChild(program, words, { cwd: ROOT, stdio: ['ignore', 2, 2] })) !== 0)
      throw new BuildError("Building the library's types failed.");
  });
}

/** One file, `name`.js, which needs only Node. */
function buildProgram(name: string, what: string, entry: string, folder: string): Promise<void> {
  const product = join(OUT, `${name}.js`);
  return buildIfStale(name, product, [entry, folder, 'vite.cli.config.ts'], async () => {
    // Built aside and moved in, so that a run which starts meanwhile never reads half a file.
    const aside = join(OUT, `.${name}`);
    await runBundler(what, 'vite', ['--config', 'vite.cli.config.ts', '--ssr', entry, '--outDir', aside]);
    renameSync(join(aside, 'cli.js'), product);
    rmSync(aside, { recursive: true });
  });
}

export function buildApp(): Promise<void> {
  return buildIfStale('app', APP, ['main/app', 'renderer', 'electron.vite.config.ts'], () =>
    runBundler('the app', 'electron-vite', []),
  );
}

async function runBundler(what: string, bundler: string, args: readonly string[]): Promise<void> {
  console.error(`Building ${what}...`);
  const [program, ...words] = [...toolCommand(bundler), 'build', '--logLevel', 'warn', ...args];
  const status = await runChild(program, words, { cwd: ROOT, stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new BuildError(`Building ${what} failed.`);
}

async function buildIfStale(
  name: string,
  product: string,
  ownSources: readonly string[],
  build: () => Promise<void>,
): Promise<void> {
  const stamp = join(OUT, `.${name}.stamp`);
  const wanted = fingerprint([...SHARED_SOURCES, ...ownSources]);
  const isFresh = (): boolean => existsSync(product) && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted;
  if (isFresh()) return;
  await withLock(join(OUT, `.${name}.lock`), async () => {
    if (isFresh()) return;
    writeFileSync(stamp, '');
    await build();
    writeFileSync(stamp, wanted);
  });
}

/** Changes whenever a file among the sources is edited, added or removed. */
function fingerprint(sources: readonly string[]): string {
  const hash = createHash('sha256');
  const visit = (path: string): void => {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of readdirSync(join(ROOT, path)).sort()) visit(join(path, name));
    else hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
  };
  sources.forEach(visit);
  return hash.digest('hex');
}
