import { execFileSync } from 'node:child_process';
import { beforeEach } from 'vitest';
import { provideObsPy } from '../../scripts/toolchain/obspy.ts';
import { Unavailable } from '../../scripts/toolchain/system.ts';

const python = await provideObsPy().catch((error) => (error instanceof Unavailable ? error : Promise.reject(error)));

/** Skips the tests of the calling file or group, with the reason, where ObsPy cannot be had. */
export function needObsPy() {
  beforeEach(({ skip }) => skip(python instanceof Unavailable, String(python)));
}

/** Runs a script in ObsPy's Python, and gives the JSON that it prints. */
export function askPython(script: string, ...args: string[]) {
  return JSON.parse(
    execFileSync(python as string, [script, ...args], { maxBuffer: 2 ** 28, stdio: 'pipe' }).toString(),
  );
}
