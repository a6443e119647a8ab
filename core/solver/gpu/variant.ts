/** The size of a patch, and of the workgroup that steps it. */
export interface PatchVariant {
  readonly elements: number;
  readonly threads: number;
}

export interface WorkgroupLimits {
  readonly maxComputeInvocationsPerWorkgroup: number;
  readonly maxComputeWorkgroupStorageSize: number;
}

/** Larger workgroups have less rim, but too few of them fit a multiprocessor to hide each other's barriers. */
const MOST_THREADS = 256;
const MOST_WORKGROUP_BYTES = 32768;

/** The distance between planes of nodes in workgroup memory, as PLANE in element.wgsl. */
export function planeStride(size: number): number {
  return (size * size) | 1;
}

/** The largest patch that fits, for elements of `size` nodes an edge. A power of two keeps a grid's patches alike. */
export function chooseVariant(size: number, limits: WorkgroupLimits): PatchVariant {
  const threads = Math.min(MOST_THREADS, limits.maxComputeInvocationsPerWorkgroup);
  const bytes = Math.min(MOST_WORKGROUP_BYTES, limits.maxComputeWorkgroupStorageSize);
  const fitting = Math.min(threads / size ** 2, bytes / (24 * size * planeStride(size)));
  const elements = 2 ** Math.floor(Math.log2(fitting));
  return { elements, threads: 2 ** Math.ceil(Math.log2(elements * size ** 2)) };
}
