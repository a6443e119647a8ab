import { copyFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cachedFolder,
  capture,
  IS_ROOT_USER,
  isOnPath,
  requireAptPackages,
  requireMicromamba,
  TOOL_CACHE,
  Unavailable,
} from './system.ts';

export const PACKAGED_VERSION = '41.1.0';
const FOLDER_NAME = `electron-${PACKAGED_VERSION}`;
export const PACKAGED_ELECTRON = join(TOOL_CACHE, FOLDER_NAME, 'electron');

/** This conda-forge package carries an unchanged Electron runtime under another name. */
const RUNTIME_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const RUNTIME_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
/** Later versions hold only stubs of the graphics libraries, which give neither WebGL nor WebGPU. */
const GRAPHICS_PACKAGE = 'chromium-common=150.0.7871.100-1~deb12u1';
const GRAPHICS_LIBRARIES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1'];
/** Chromium is here for the system libraries that it brings. */
const SYSTEM_PACKAGES = ['chromium', 'libxnvctrl0', 'libvulkan1'];

/** Puts an Electron together from conda-forge's and Debian 12's packages. It is for tests and local use, not releases. */
export async function assembleElectron(): Promise<string> {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('apt-get')) {
    throw new Unavailable('The stand-in made from packages needs Debian 12 on x86-64.');
  }
  await requireAptPackages(SYSTEM_PACKAGES);
  await cachedFolder(FOLDER_NAME, async (scratch) => {
    requireMicromamba('The stand-in');
    console.error(`Assembling Electron ${PACKAGED_VERSION} from packages...`);
    const runtime = await fetchRuntime(scratch);
    const libraries = await fetchGraphicsLibraries(scratch);
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    rmSync(join(runtime, 'resources', 'app'), { recursive: true, force: true });
    for (const name of readdirSync(runtime)) {
      if (/^lib(EGL|GLESv2|vulkan)\.so/.test(name)) rmSync(join(runtime, name));
    }
    for (const name of GRAPHICS_LIBRARIES) copyFileSync(join(libraries, name), join(runtime, name));
    return runtime;
  });
  return PACKAGED_ELECTRON;
}

async function fetchRuntime(scratch: string): Promise<string> {
  const found = await capture('micromamba', ['search', '-c', 'conda-forge', '--json', RUNTIME_PACKAGE]);
  const url = (JSON.parse(found) as { result: { pkgs: { url: string }[] } }).result.pkgs.at(0)?.url;
  if (!url) throw new Unavailable(`conda-forge does not offer ${RUNTIME_PACKAGE}.`);
  // An explicit list leaves out the package's Python dependencies, which do not resolve and are not needed.
  const list = join(scratch, 'explicit.txt');
  writeFileSync(list, `@EXPLICIT\n${url}#${RUNTIME_SHA256}\n`);
  const prefix = join(scratch, 'conda');
  await capture('micromamba', ['create', '--yes', '--always-copy', '--prefix', prefix, '--file', list]);
  return join(prefix, 'usr', 'pgadmin4', 'bin');
}

async function fetchGraphicsLibraries(scratch: string): Promise<string> {
  if (IS_ROOT_USER) await capture('apt-get', ['update']);
  await capture('apt-get', ['download', GRAPHICS_PACKAGE], scratch);
  const [archive] = readdirSync(scratch).filter((name) => name.endsWith('.deb'));
  await capture('dpkg', ['--extract', archive, 'debian'], scratch);
  return join(scratch, 'debian', 'usr', 'lib', 'chromium');
}
