import rounding from '../../../shaders/rounding.wgsl?raw';
import { BufferPool } from './buffers.ts';
import { encodePass, type KernelCache } from './kernel.ts';

export interface DeviceLimits {
  readonly maxBufferSize: number;
  readonly maxStorageBufferBindingSize: number;
  readonly maxComputeInvocationsPerWorkgroup: number;
  readonly maxComputeWorkgroupSizeX: number;
  readonly maxComputeWorkgroupStorageSize: number;
}

/** What a device offers the kernels. */
export interface Capabilities {
  readonly limits: DeviceLimits;
  /** The size of its subgroups, if it has them and they are always of one size. */
  readonly lanes?: number;
  /** The side of the largest square matrices that it multiplies from 16-bit floats into 32-bit ones. */
  readonly tile?: number;
  /** False if the user has not allowed them. */
  readonly tensorCores?: boolean;
}

interface MatrixConfig {
  readonly componentType: string;
  readonly resultComponentType: string;
  readonly M: number;
  readonly N: number;
  readonly K: number;
}

const SUBGROUP_MATRICES = 'chromium-experimental-subgroup-matrix';
const WANTED_FEATURES = ['timestamp-query', 'subgroups'];
const TENSOR_FEATURES = ['shader-f16', SUBGROUP_MATRICES];

const RAISED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupStorageSize',
  'maxStorageBuffersPerShaderStage',
] as const;

/** Asks for all that the kernels can use of an adapter. */
export function requestFullDevice(adapter: GPUAdapter, tensorCores: boolean): Promise<GPUDevice> {
  const wanted = tensorCores ? [...WANTED_FEATURES, ...TENSOR_FEATURES] : WANTED_FEATURES;
  return adapter.requestDevice({
    requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
    requiredFeatures: wanted.filter((feature) => adapter.features.has(feature)) as GPUFeatureName[],
  });
}

/** Under Node, only the adapter's own `info` lists its matrices. */
export function capabilitiesOf({ limits, features }: GPUDevice, adapterInfo: GPUAdapterInfo): Capabilities {
  const { subgroupMinSize, subgroupMaxSize } = adapterInfo;
  const { subgroupMatrixConfigs = [] } = adapterInfo as { subgroupMatrixConfigs?: Iterable<MatrixConfig> };
  const tiles = Array.from(TENSOR_FEATURES.every((name) => features.has(name)) ? subgroupMatrixConfigs : [])
    .filter(({ componentType, resultComponentType }) => componentType === 'f16' && resultComponentType === 'f32')
    .filter(({ M, N, K }) => M === N && N === K && M >= 8)
    .map(({ M }) => M);
  return {
    limits,
    ...(features.has('subgroups') && subgroupMinSize === subgroupMaxSize && { lanes: subgroupMinSize }),
    ...(tiles.length > 0 && { tile: Math.max(...tiles) }),
  };
}

/** Whether the device rounds towards zero as it makes a 16-bit float. */
export async function truncatesHalves(device: GPUDevice, kernels: KernelCache): Promise<boolean> {
  const pool = new BufferPool(device);
  // Three quarters of the way from 1 to the next.
  const sample = pool.upload(new Float32Array(2).fill(1 + 0.75 * 2 ** -10));
  const kernel = await kernels.get({ name: 'rounding', files: [rounding], constants: {} });
  const encoder = encodePass(device, [kernel.bind({ sample }, 1)]);
  const [bytes] = await pool.submitAndRead(encoder, [sample]).finally(() => pool.dispose());
  return new Float32Array(bytes)[0] === 1;
}
