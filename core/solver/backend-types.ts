import type { Executor, WaveProblem } from './executor.ts';
import type { DeviceInfo, Precision } from './run-types.ts';

/** A device that cannot be had, or cannot hold a run. The message is for the user. */
export class BackendError extends Error {
  override readonly name: string = 'BackendError';
}

/** A GPU that went away, as when its driver was reset. Opened again, it may do. */
export class DeviceLost extends BackendError {
  override readonly name: string = 'DeviceLost';
}

/** Does a kernel's work so many times, and resolves with how much that was. */
export type Repeater = (times: number) => Promise<number>;

/** An open device, on which any number of runs can follow each other. */
export interface Backend {
  readonly info: DeviceInfo;
  /** Names a GPU and its driver, for measurements that are kept. */
  readonly identity?: string;
  /** Of a CPU. */
  readonly threads?: number;
  /** Asked after a failure: whether the device is gone. */
  loss?(): Promise<DeviceLost | undefined>;
  /** The same device in another precision, to be disposed of with it. One that it lacks is an InputError. */
  inPrecision(precision: Precision): Backend;
  /** The kernel variants that fit the device, the default first. A CPU has none to choose from. */
  variants(degree: number): readonly string[];
  createExecutor(problem: WaveProblem, variant?: string): Promise<Executor>;
  /** Lends `use` a copy of about `bytes`, which counts the bytes that it reads and writes. */
  withCopier<T>(bytes: number, use: (copy: Repeater) => Promise<T>): Promise<T>;
  /** Lends `use` a kernel of multiply-adds, which counts its flops. */
  withArithmetic?<T>(use: (multiply: Repeater) => Promise<T>): Promise<T>;
  /** Lends `use` K u of so many elements as separate batched matrix products, which counts the elements. */
  withBatchedProducts?<T>(degree: number, elements: number, use: (apply: Repeater) => Promise<T>): Promise<T>;
  dispose(): void;
}
