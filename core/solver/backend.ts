import { type Backend, BackendError } from './backend-types.ts';
import { CpuExecutor } from './cpu/cpu-executor.ts';
import { describeAdapter, GpuBackend } from './gpu/gpu-backend.ts';
import type { BackendChoice } from './run-types.ts';

export { type Backend, BackendError, describeAdapter };

const CPU_BACKEND: Backend = {
  info: { backend: 'cpu', adapter: 'CPU', hardware: false, precision: 'double' },
  createExecutor: (problem) => Promise.resolve(new CpuExecutor(problem)),
  withCopier(bytes, use) {
    const [original, duplicate] = [new Uint8Array(bytes).fill(1), new Uint8Array(bytes)];
    return use((times) => {
      for (let time = 0; time < times; time++) duplicate.set(original);
      return Promise.resolve(2 * bytes * times);
    });
  },
  dispose: () => undefined,
};

/** `auto` takes a hardware GPU or else the CPU, which outruns any software adapter; `gpu` takes any adapter. */
export async function openBackend(choice: BackendChoice, gpu: GPU | undefined): Promise<Backend> {
  if (choice === 'cpu') return CPU_BACKEND;
  const adapter =
    (await gpu?.requestAdapter({ powerPreference: 'high-performance' })) ??
    (await gpu?.requestAdapter({ forceFallbackAdapter: true }));
  if (adapter && (choice === 'gpu' || describeAdapter(adapter).hardware)) return GpuBackend.open(adapter);
  if (choice === 'auto') return CPU_BACKEND;
  throw new BackendError(
    'No WebGPU adapter was found. Install a graphics driver with Vulkan, Metal or Direct3D 12, or use the CPU backend.',
  );
}
