import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { capture, requireAptPackages, requireMicromamba, isOnPath, TOOL_CACHE, Unavailable } from './system.ts';

/** Dawn rejects Debian 12's older lavapipe. */
const VERSION = '26.2.3';
const PREFIX = join(TOOL_CACHE, `lavapipe-${VERSION}`);
const DRIVER = join(PREFIX, 'share', 'vulkan', 'icd.d', 'lvp_icd.x86_64.json');
/** A conda prefix cannot be moved into place once made, so this file tells that it is whole. */
const COMPLETE = join(PREFIX, 'complete');

/** The environment that gives Dawn a software adapter: empty if none is installed, or if the user has named a driver. */
export function softwareAdapterEnvironment(): Record<string, string> {
  const userChose = process.env.VK_ICD_FILENAMES ?? process.env.VK_DRIVER_FILES;
  return !userChose && existsSync(COMPLETE) ? { VK_ICD_FILENAMES: DRIVER } : {};
}

/** Installs Mesa's software Vulkan driver in the tool cache. Throws `Unavailable` if it cannot be had. */
export async function provideLavapipe(): Promise<void> {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Unavailable('lavapipe needs Linux on x86-64.');
  if (isOnPath('apt-get')) await requireAptPackages(['libvulkan1']);
  await withLock(`${PREFIX}.lock`, async (): Promise<void> => {
    if (existsSync(COMPLETE)) return;
    requireMicromamba();
    console.error(`Installing lavapipe ${VERSION}, a software WebGPU adapter...`);
    await capture('micromamba', [
      'create',
      '--yes',
      '--prefix',
      PREFIX,
      '-c',
      'conda-forge',
      `mesa-lavapipe=${VERSION}`,
    ]);
    writeFileSync(COMPLETE, '');
  });
}
