import type { Executor, WaveProblem } from './executor.ts';
import type { DeviceInfo } from './run-types.ts';

/** A device that cannot be had, or cannot hold a run. The message is for the user. */
export class BackendError extends Error {
  override readonly name: string = 'BackendError';
}

/** An open device, on which any number of runs can follow each other. */
export interface Backend {
  readonly info: DeviceInfo;
  createExecutor(problem: WaveProblem): Promise<Executor>;
  /** Lends `use` a function that copies about `bytes` so many times, and resolves with the bytes read and written. */
  withCopier<T>(bytes: number, use: (copy: (times: number) => Promise<number>) => Promise<T>): Promise<T>;
  dispose(): void;
}
