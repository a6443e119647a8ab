import { setTimeout } from 'node:timers/promises';
import type { startProgram } from '../main/cli/command-line.ts';

type Program = ReturnType<typeof startProgram>;

/** Gives a time up to `longest`. */
export type Moments = (longest: number) => number;

export function seededMoments(seed: number): Moments {
  return (longest) => (longest * (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0)) / 2 ** 32;
}

/** Resolves at once, where polling would let the program run on, or else when the program ends. */
export function whenSaid({ child, result }: Program, pattern: RegExp) {
  const said = new Promise((resolve) => child.stderr.on('data', (text: string) => pattern.test(text) && resolve(text)));
  return Promise.race([said, result]);
}

/** Gives all that the program had said. */
export async function killAfter({ child, result }: Program, milliseconds: number) {
  await setTimeout(milliseconds);
  child.kill('SIGKILL');
  return (await result).stderr;
}
