import kernels from 'virtual:kernels';
import { countOf } from '../model/wording.ts';
import { type Backend, BackendError } from './backend-types.ts';
import { CpuExecutor } from './cpu/cpu-executor.ts';
import type { Executor } from './executor.ts';
import { describeAdapter, GpuBackend } from './gpu/gpu-backend.ts';
import { lacking } from './precision.ts';
import type { BackendChoice } from './run-types.ts';
import { SimdExecutor } from './simd/simd-executor.ts';
import type { Threads } from './simd/threads.ts';

export { type Backend, BackendError, describeAdapter };

const withCopier: Backend['withCopier'] = (bytes, use) => {
  const [original, duplicate] = [new Uint8Array(bytes).fill(1), new Uint8Array(bytes)];
  return use((times) => {
    for (let time = 0; time < times; time++) duplicate.set(original);
    return Promise.resolve(2 * bytes * times);
  });
};

const PLAIN_BACKEND: Backend = {
  info: { backend: 'cpu', adapter: 'CPU', hardware: false, precision: 'double' },
  inPrecision(precision): Backend {
    if (precision === 'double') return PLAIN_BACKEND;
    if (precision === this.info.precision) return this;
    throw lacking(
      precision,
      'the CPU',
      'it is a mode of the GPU’s kernels',
      'Use single, or take WebGPU as the backend.',
    );
  },
  variants: () => [],
  createExecutor: (problem) => Promise.resolve(new CpuExecutor(problem)),
  withCopier,
  dispose: () => undefined,
};

async function openSimd(threads: Threads | undefined): Promise<Backend> {
  const module = await WebAssembly.compile(kernels);
  const count = threads?.count ?? 1;
  return {
    ...PLAIN_BACKEND,
    info: { backend: 'cpu', adapter: `CPU, ${countOf(count, 'thread')}`, hardware: false, precision: 'single' },
    threads: count,
    async createExecutor(problem): Promise<Executor> {
      const executor = new SimdExecutor(problem, module);
      if (threads) await executor.startHelpers(threads);
      return executor;
    },
  };
}

/**
 * `auto` takes a hardware GPU or else `simd`, which outruns any software adapter; `gpu` takes any adapter. Without
 * `threads`, `simd` runs on the caller's alone.
 */
export async function openBackend(
  choice: BackendChoice,
  gpu: GPU | undefined,
  threads?: Threads,
  { tensorCores = true }: { readonly tensorCores?: boolean } = {},
): Promise<Backend> {
  if (choice === 'cpu') return PLAIN_BACKEND;
  if (choice === 'simd') return openSimd(threads);
  const adapter =
    (await gpu?.requestAdapter({ powerPreference: 'high-performance' })) ??
    (await gpu?.requestAdapter({ forceFallbackAdapter: true }));
  if (adapter && (choice === 'gpu' || describeAdapter(adapter).hardware)) return GpuBackend.open(adapter, tensorCores);
  if (choice === 'auto') return openSimd(threads);
  throw new BackendError(
    'No WebGPU adapter was found. Install a graphics driver with Vulkan, Metal or Direct3D 12, or use the CPU backend.',
  );
}
