import type { Work } from '../../../core/seismograms/work.ts';

/** Half a frame at 60 Hz, which leaves the other half for input and painting. */
const SLICE_MILLISECONDS = 8;

const HELD_MILLISECONDS = 50;

export interface WorkOptions {
  readonly signal?: AbortSignal;
  readonly onprogress?: (fraction: number) => void;
  /** Told the milliseconds that each slice took. */
  readonly onspent?: (milliseconds: number) => void;
  /** While this is true the work stands aside for something more urgent. */
  readonly held?: () => boolean;
}

/** Does the work in slices, letting the page respond between them. Gives undefined if it is aborted. */
export async function inSlices<Result>(work: Work<Result>, options: WorkOptions = {}): Promise<Result | undefined> {
  while (!options.signal?.aborted) {
    const began = performance.now();
    let step = work.next();
    while (!step.done && performance.now() < began + SLICE_MILLISECONDS) step = work.next();
    options.onspent?.(performance.now() - began);
    if (step.done) return step.value;
    options.onprogress?.(step.value);
    await nextTask();
    while (options.held?.() && !options.signal?.aborted)
      await new Promise((resolve) => setTimeout(resolve, HELD_MILLISECONDS));
  }
  return undefined;
}

/** A message comes back at once, where nested timers are held to 4 ms each. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
