import { dirname } from 'node:path';
import { runChild } from '../toolchain/child.js';
import { provideElectron } from '../toolchain/electron.ts';
import { PACKAGED_ELECTRON, PACKAGED_VERSION } from '../toolchain/packaged-electron.ts';
import { ROOT, toolCommand } from '../toolchain/system.ts';
import { buildApp } from './build.ts';

/** Makes this system's installers in dist/. The arguments go to electron-builder. */
export async function packageApp(args: readonly string[]): Promise<number> {
  await buildApp();
  const isStandIn = (await provideElectron()) === PACKAGED_ELECTRON;
  if (isStandIn) console.error('With this Electron only a folder is made, for tests. Do not release it.');
  const standIn = ['--dir', `-c.electronDist=${dirname(PACKAGED_ELECTRON)}`, `-c.electronVersion=${PACKAGED_VERSION}`];
  const [program, ...words] = [
    ...toolCommand('electron-builder'),
    '--publish',
    'never',
    ...(isStandIn ? standIn : []),
    ...args,
  ];
  return runChild(program, words, { cwd: ROOT });
}
