import { beforeEach, test } from 'vitest';
import { openDawn } from '../../main/cli/dawn.ts';

const { gpu, failure } = await openDawn();

export const hasGpu = Boolean(await gpu?.requestAdapter());
const NO_GPU = `no WebGPU adapter${failure ? `: ${failure}` : ''}`;

/** Dawn, set up as the command line sets it up, with the WebGPU globals in place. */
export function testGpu(): GPU {
  if (!gpu) throw new Error(NO_GPU);
  return gpu;
}

/** Skips the tests of the enclosing suite or file, with the reason, where there is no adapter. */
export function skipWithoutGpu() {
  beforeEach(({ skip }) => skip(!hasGpu, NO_GPU));
}

/** A test that is skipped, with the reason, where there is no adapter. */
export function gpuTest(name: string, body: () => void | Promise<void>) {
  test(name, ({ skip }) => {
    skip(!hasGpu, NO_GPU);
    return body();
  });
}
