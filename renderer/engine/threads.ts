import type { Threads } from '../../core/solver/simd/threads.ts';
import Helper from './helper.ts?worker';

/** With more than two cores, one is left to draw the interface. */
const SPARED = navigator.hardwareConcurrency > 2 ? 1 : 0;

export const WINDOW_THREADS: Threads = {
  count: navigator.hardwareConcurrency - SPARED,
  start: (job, onFailure) =>
    new Promise((resolve, reject) => {
      const helper = new Helper();
      helper.onmessage = (): void => resolve();
      helper.onerror = ({ message }): void => {
        onFailure();
        reject(new Error(`A thread failed: ${message}`));
      };
      helper.postMessage(job);
    }),
};
