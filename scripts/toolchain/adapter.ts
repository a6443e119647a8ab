import { dirname, join } from 'node:path';
import { openDawn } from '../../main/cli/dawn.ts';
import { provideElectron } from './electron.ts';
import { provideLavapipe, softwareAdapterEnvironment } from './lavapipe.ts';
import { capture, Unavailable } from './system.ts';

/**
 * Sets this process's environment so that Dawn finds an adapter in its children: the machine's own, else lavapipe, else
 * the SwiftShader that comes with Electron. With none, it says why, and the GPU tests skip themselves.
 */
export async function provideAdapter(): Promise<void> {
  Object.assign(process.env, softwareAdapterEnvironment());
  if (await adapterExists()) return;
  for (const offer of [offerLavapipe, offerSwiftShader]) {
    try {
      await offer();
      if (await adapterExists()) return;
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      console.error(error.message);
    }
  }
  console.error('No WebGPU adapter can be had on this machine.');
}

async function offerLavapipe(): Promise<void> {
  Object.assign(process.env, await provideLavapipe());
}

async function offerSwiftShader(): Promise<void> {
  process.env.VK_ICD_FILENAMES = join(dirname(await provideElectron()), 'vk_swiftshader_icd.json');
  console.error("Trying Electron's SwiftShader as the WebGPU adapter.");
}

/** Asks in a new process, since the Vulkan loader reads the environment only once. */
function adapterExists(): Promise<boolean> {
  return capture(process.execPath, [import.meta.filename]).then(
    () => true,
    () => false,
  );
}

if (import.meta.main) {
  const { gpu } = await openDawn();
  process.exit((await gpu?.requestAdapter()) ? 0 : 1);
}
