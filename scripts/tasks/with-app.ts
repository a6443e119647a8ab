import { join } from 'node:path';
import { runChild } from '../toolchain/child.js';
import { provideDisplay, provideElectron } from '../toolchain/electron.ts';
import { ROOT } from '../toolchain/system.ts';
import { buildApp } from './build.ts';

/** Gets Electron, a display and a build of the app, and gives the words to put before a command that drives them. */
export async function prepareApp(): Promise<string[]> {
  await provideElectron();
  const display = await provideDisplay();
  await buildApp();
  return display;
}

export async function runAppScript(script: string, args: readonly string[]): Promise<number> {
  const [program, ...words] = [...(await prepareApp()), process.execPath, join(ROOT, 'scripts', script), ...args];
  return runChild(program, words);
}
