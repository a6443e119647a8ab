import { join } from 'node:path';
import { hasGpuDevice } from '../../main/cli/dawn.ts';
import { isInstalled, provideCondaPackages } from './conda.ts';
import { requireAptPackages, isOnPath, TOOL_CACHE, Unavailable } from './system.ts';

/** Dawn rejects Debian 12's older lavapipe. */
const VERSION = '26.2.3';
const PREFIX = join(TOOL_CACHE, `lavapipe-${VERSION}`);
const DRIVER = join(PREFIX, 'share', 'vulkan', 'icd.d', 'lvp_icd.x86_64.json');
/** Mesa's device-selection layer is turned off, because it complains when there is no desktop session. */
const ENVIRONMENT = { VK_ICD_FILENAMES: DRIVER, NODEVICE_SELECT: '1' };

/** The environment that gives Dawn lavapipe, if that is installed, the machine has no GPU and the user named no driver. */
export function softwareAdapterEnvironment(): Record<string, string> {
  const userChose = process.env.VK_ICD_FILENAMES ?? process.env.VK_DRIVER_FILES;
  if (userChose || hasGpuDevice() || !isInstalled(PREFIX)) return {};
  return ENVIRONMENT;
}

/** Installs Mesa's software Vulkan driver and gives the environment that selects it, or throws `Unavailable`. */
export async function provideLavapipe(): Promise<Record<string, string>> {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Unavailable('lavapipe needs Linux on x86-64.');
  if (isOnPath('apt-get')) await requireAptPackages(['libvulkan1']);
  await provideCondaPackages(PREFIX, 'lavapipe, a software WebGPU adapter', [`mesa-lavapipe=${VERSION}`]);
  return ENVIRONMENT;
}
