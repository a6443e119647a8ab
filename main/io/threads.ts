import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Threads } from '../../core/solver/simd/threads.ts';

/** As text, since the command line is one file. */
const HELPER = `
const { parentPort, workerData: { module, memory, scratch } } = require('node:worker_threads');
const { help } = new WebAssembly.Instance(module, { env: { memory } }).exports;
parentPort.postMessage('ready');
help(scratch);
`;

export function nodeThreads(count: number = availableParallelism()): Threads {
  return {
    count,
    async start(job, onFailure): Promise<void> {
      const worker = new Worker(HELPER, { eval: true, workerData: job });
      await once(worker, 'message');
      worker.on('error', onFailure).unref();
    },
  };
}
