import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test as base } from '../e2e/fixtures.ts';

/** `outside` is a folder from which nothing of the checkout can be found. */
export const test = base.extend<{ outside: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  outside: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'lobatto install '));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

/** Without what npm tells the script that runs these tests about the checkout. */
const PLAIN = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|INIT_CWD)/.test(name)),
);

export function attempt(cwd: string, [program, ...args]: string[], env: NodeJS.ProcessEnv = {}) {
  return spawnSync(program, args, { cwd, env: { ...PLAIN, ...env }, encoding: 'utf8', timeout: 600_000 });
}

export function succeed(cwd: string, command: string[], env?: NodeJS.ProcessEnv) {
  const { status, stdout, stderr } = attempt(cwd, command, env);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}
