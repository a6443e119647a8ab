import { createBasis } from '../../mesh/basis.ts';
import { type Backend, BackendError, DeviceLost, type Repeater } from '../backend-types.ts';
import type { Executor, WaveProblem } from '../executor.ts';
import {
  type GpuPrecision,
  hasHalfOperands,
  lacking,
  POLICIES,
  type Precision,
  type PrecisionPolicy,
} from '../precision.ts';
import type { DeviceInfo } from '../run-types.ts';
import { createBatchedProducts } from './batched-products.ts';
import { BufferPool } from './buffers.ts';
import { type Capabilities, capabilitiesOf, requestFullDevice, truncatesHalves } from './capabilities.ts';
import { GpuExecutor, type Guard } from './gpu-executor.ts';
import { ARITHMETIC_KERNEL, ARITHMETIC_TURNS, COPY_KERNEL, POINT_THREADS, workgroupsFor } from './kernel-sources.ts';
import { type Dispatch, encodePass, KernelCache } from './kernel.ts';
import { type PatchVariant, variantsFor } from './variant.ts';

const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;

/** A read fails a moment before the device says why. */
const LOSS_NOTICE_MS = 200;

export function describeAdapter({ info }: GPUAdapter): DeviceInfo {
  const { vendor, architecture, device, description } = info;
  const software = info.isFallbackAdapter || SOFTWARE_NAMES.test([vendor, architecture, device, description].join(' '));
  // Browsers give only the vendor and the architecture; Dawn adds the card's name, and the driver as its description.
  const adapter =
    (/[a-z]{3}/i.test(device) ? device : description).replaceAll('-', ' ').trim() || `${vendor} ${architecture}`.trim();
  return { backend: 'gpu', adapter: adapter || 'unnamed WebGPU adapter', hardware: !software, precision: 'single' };
}

export class GpuBackend implements Backend {
  readonly info: DeviceInfo;
  readonly identity: string;
  readonly device: GPUDevice;
  readonly capabilities: Capabilities;
  readonly kernels: KernelCache;
  private readonly policy: PrecisionPolicy;

  constructor(
    info: DeviceInfo,
    device: GPUDevice,
    capabilities: Capabilities,
    kernels: KernelCache = new KernelCache(device),
  ) {
    this.info = info;
    const { vendor, architecture, device: card, description } = device.adapterInfo;
    this.identity = [vendor, architecture, card, description, info.precision].join(' ');
    this.device = device;
    this.capabilities = capabilities;
    this.kernels = kernels;
    this.policy = POLICIES[info.precision as GpuPrecision];
  }

  static async open(adapter: GPUAdapter, tensorCores: boolean): Promise<GpuBackend> {
    const device = await requestFullDevice(adapter, tensorCores);
    return new GpuBackend(describeAdapter(adapter), device, { ...capabilitiesOf(device, adapter.info), tensorCores });
  }

  inPrecision(precision: Precision): GpuBackend {
    const { adapter } = this.info;
    if (precision === 'double')
      throw lacking(precision, adapter, 'WebGPU has no 64-bit floats', 'Use single, or double on the CPU.');
    if (precision === 'tensor' && !this.capabilities.tile) {
      const reason =
        this.capabilities.tensorCores === false
          ? 'tensor cores are experimental, and have not been turned on in the settings'
          : 'it offers no subgroup matrices that multiply 16-bit floats into 32-bit ones';
      throw lacking(precision, adapter, reason, 'The nearest is half, which keeps the same 16-bit wavefield.');
    }
    return new GpuBackend({ ...this.info, precision }, this.device, this.capabilities, this.kernels);
  }

  async loss(): Promise<DeviceLost | undefined> {
    const lost = await Promise.race([
      this.device.lost,
      new Promise<void>((resolve) => setTimeout(resolve, LOSS_NOTICE_MS)),
    ]);
    return lost
      ? new DeviceLost(`The GPU was lost (${lost.message.split('\n')[0].replace(/\.$/, '') || lost.reason}).`)
      : undefined;
  }

  variants(degree: number): string[] {
    return this.patchVariants(degree + 1).map(({ name }) => name);
  }

  patchVariants(size: number): PatchVariant[] {
    const variants = variantsFor(size, this.capabilities, this.policy);
    if (variants.length > 0) return variants;
    const reason = `its workgroups have too little memory for degree ${size - 1}`;
    throw lacking(this.info.precision, this.info.adapter, reason, 'The nearest is half.');
  }

  createExecutor(problem: WaveProblem, variant?: string): Promise<Executor> {
    const variants = this.patchVariants(problem.basis.size);
    return this.createVariant(problem, variants.find(({ name }) => name === variant) ?? variants[0]);
  }

  /** Fills in what only the device can say. */
  async settle(variant: PatchVariant): Promise<PatchVariant> {
    return hasHalfOperands(variant.policy)
      ? { ...variant, truncates: await truncatesHalves(this.device, this.kernels) }
      : variant;
  }

  async createVariant(problem: WaveProblem, wanted: PatchVariant): Promise<Executor> {
    const variant = await this.settle(wanted);
    const pool = new BufferPool(this.device);
    const guard: Guard = (work) => this.guarded(pool, work);
    return guard(() => GpuExecutor.create(problem, { pool, kernels: this.kernels, variant }, guard));
  }

  /** Work that fails takes the pool with it. */
  async guarded<Result>(pool: Pick<BufferPool, 'bytes' | 'dispose'>, work: () => Promise<Result>): Promise<Result> {
    const { device } = this;
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    const [made] = await Promise.allSettled([work()]);
    const [outOfMemory, invalid] = await Promise.all([device.popErrorScope(), device.popErrorScope()]);
    if (made.status === 'fulfilled' && !outOfMemory && !invalid) return made.value;

    const gigabytes = (pool.bytes / 1e9).toFixed(1);
    pool.dispose();
    if (outOfMemory) {
      throw new BackendError(
        `${this.info.adapter} has too little free memory for this run's ${gigabytes} GB. Lower the frequency or shrink the domain.`,
      );
    }
    if (invalid) throw new BackendError(`${this.info.adapter} refused the run: ${invalid.message}`);
    throw (await this.loss()) ?? (made as PromiseRejectedResult).reason;
  }

  async withCopier<T>(bytes: number, use: (copy: Repeater) => Promise<T>): Promise<T> {
    const size = Math.min(bytes, 16 * Math.floor(this.device.limits.maxStorageBufferBindingSize / 16));
    const pool = new BufferPool(this.device);
    const buffers = {
      original: pool.upload(new Uint32Array(size / 4).map((_, at) => Math.imul(at, 0x9e3779b1) >>> 2)),
      duplicate: pool.zeros(size),
    };
    const dispatch = (await this.kernels.get(COPY_KERNEL)).bind(buffers, workgroupsFor(size / 16));
    return use(this.repeater(dispatch, 2 * size)).finally(() => pool.dispose());
  }

  async withArithmetic<T>(use: (multiply: Repeater) => Promise<T>): Promise<T> {
    const workgroups = this.info.hardware ? 4096 : 32;
    const threads = workgroups * POINT_THREADS;
    const pool = new BufferPool(this.device);
    const operands = pool.upload(new Float32Array(2 + threads).fill(0.5));
    const dispatch = (await this.kernels.get(ARITHMETIC_KERNEL)).bind({ operands }, workgroups);
    return use(this.repeater(dispatch, 32 * ARITHMETIC_TURNS * threads)).finally(() => pool.dispose());
  }

  async withBatchedProducts<T>(degree: number, elements: number, use: (apply: Repeater) => Promise<T>): Promise<T> {
    const tile = this.inPrecision('tensor').capabilities.tile as number;
    const [pool, basis] = [new BufferPool(this.device), createBasis(degree)];
    const field = new Float64Array(3 * basis.size ** 3).map((_, at) => Math.sin(at));
    const { dispatch } = await createBatchedProducts(pool, this.kernels, { basis, tile, elements }, field);
    return use(this.repeater(dispatch, elements)).finally(() => pool.dispose());
  }

  dispose(): void {
    this.device.destroy();
  }

  private repeater(dispatch: Dispatch, work: number): Repeater {
    return async (times) => {
      this.device.queue.submit([encodePass(this.device, new Array<Dispatch>(times).fill(dispatch)).finish()]);
      await this.device.queue.onSubmittedWorkDone();
      return work * times;
    };
  }
}
