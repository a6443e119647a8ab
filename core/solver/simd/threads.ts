/** What a helper thread is sent. It instantiates the module over the memory and calls `help(scratch)`, which returns at the run's end. */
export interface HelperJob {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly scratch: number;
}

/** The host's threads, which `core` has no way of its own to start. */
export interface Threads {
  /** Counting the caller's own. */
  readonly count: number;
  /** Resolves once the helper is about to call `help`. If it fails after that, `onFailure` is called. */
  start(job: HelperJob, onFailure: () => void): Promise<void>;
}

export interface Kernels {
  lead(tasks: number, scratch: number): number;
  help(scratch: number): void;
  halt(): void;
  frameChannels(group: number, scratch: number): void;
}

export function kernelsOver({ module, memory }: Omit<HelperJob, 'scratch'>): Kernels {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
}
