import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { withLock } from './lock.js';

export const ROOT = join(import.meta.dirname, '..', '..');
export const IS_ROOT_USER = process.getuid?.() === 0;

/** Outside node_modules, so that large downloads outlive `npm ci` and serve every checkout. */
export const TOOL_CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lobatto-tools');

/** A tool that this machine cannot have. The message says why, and what would get it. */
export class Unavailable extends Error {}

export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

const TOOL_ENTRIES: Readonly<Record<string, string>> = {
  'electron-builder': 'electron-builder/cli.js',
  'electron-vite': 'electron-vite/bin/electron-vite.js',
  eslint: 'eslint/bin/eslint.js',
  playwright: '@playwright/test/cli.js',
  prettier: 'prettier/bin/prettier.cjs',
  'svelte-check': 'svelte-check/bin/svelte-check',
  tsc: 'typescript/bin/tsc',
  vite: 'vite/bin/vite.js',
  vitest: 'vitest/vitest.mjs',
};

/** The words that start an installed tool. Its link in node_modules/.bin would need a shell on Windows. */
export function toolCommand(tool: string): string[] {
  return [process.execPath, join(ROOT, 'node_modules', TOOL_ENTRIES[tool])];
}

/** Runs an installer out of sight and gives what it printed. */
export async function capture(program: string, args: readonly string[], cwd?: string): Promise<string> {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Unavailable((error as Error).message.trim(), { cause: error });
  }
}

/** Makes sure that Debian packages are present: installs them as root, and otherwise names the command. */
export async function requireAptPackages(packages: readonly string[]): Promise<void> {
  if (!isOnPath('apt-get')) throw new Unavailable(`Install ${packages.join(', ')} with the system's package manager.`);
  const listing = await capture('dpkg-query', ['--show', '--showformat=${Package} ${db:Status-Status}\\n']);
  const installed = new Set(listing.split('\n'));
  const missing = packages.filter((name) => !installed.has(`${name} installed`));
  if (missing.length === 0) return;
  if (!IS_ROOT_USER) throw new Unavailable(`Packages are missing. Run: sudo apt-get install ${missing.join(' ')}`);
  await withLock(join(TOOL_CACHE, 'apt.lock'), async () => {
    console.error(`Installing ${missing.join(', ')}...`);
    await capture('apt-get', ['update']);
    await capture('apt-get', ['install', '--yes', ...missing]);
  });
}

export function requireMicromamba(forWhat: string): void {
  if (!isOnPath('micromamba'))
    throw new Unavailable(`${forWhat} comes from conda-forge: install micromamba to get it.`);
}

/** A folder in the tool cache. `make` returns a finished folder inside its scratch space, which appears all at once. */
export async function cachedFolder(name: string, make: (scratch: string) => Promise<string>): Promise<string> {
  const folder = join(TOOL_CACHE, name);
  if (existsSync(folder)) return folder;
  await withLock(`${folder}.lock`, async () => {
    if (existsSync(folder)) return;
    mkdirSync(TOOL_CACHE, { recursive: true });
    const scratch = mkdtempSync(`${folder}.part-`);
    try {
      renameSync(await make(scratch), folder);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
  return folder;
}
