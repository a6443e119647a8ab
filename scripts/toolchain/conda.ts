import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { capture, requireMicromamba } from './system.ts';

/** A conda prefix cannot be moved into place once made, so this file tells that it is whole. */
const COMPLETE = 'complete';

export function isInstalled(prefix: string): boolean {
  return existsSync(join(prefix, COMPLETE));
}

/** Installs packages from conda-forge, once, or throws `Unavailable`. */
export async function provideCondaPackages(prefix: string, what: string, packages: readonly string[]): Promise<void> {
  await withLock(`${prefix}.lock`, async () => {
    if (isInstalled(prefix)) return;
    requireMicromamba(what);
    console.error(`Installing ${what}...`);
    await capture('micromamba', ['create', '--yes', '--prefix', prefix, '-c', 'conda-forge', ...packages]);
    writeFileSync(join(prefix, COMPLETE), '');
  });
}
