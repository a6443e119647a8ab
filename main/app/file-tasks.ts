/// <reference types="electron-vite/node" />
import { once } from 'node:events';
import { valueOf, type Outcome } from '../../core/model/error-data.ts';
import type { FileTasks } from './file-worker.ts';
import createWorker from './file-worker.ts?nodeWorker';

/** Does a long job of reading or writing on a thread of its own, so that the main process keeps answering. */
export async function inWorker<Name extends keyof FileTasks>(
  name: Name,
  input: Parameters<FileTasks[Name]>[0],
  transferList: ArrayBuffer[] = [],
): Promise<Awaited<ReturnType<FileTasks[Name]>>> {
  const worker = createWorker({ workerData: { name, input }, transferList });
  const [outcome] = (await once(worker, 'message')) as [Outcome<Awaited<ReturnType<FileTasks[Name]>>>];
  return valueOf(outcome);
}
