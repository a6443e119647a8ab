/** How a mesh is cut up for a device. */
export interface PatchVariant {
  /** The size of a patch, and of the workgroup that steps it. */
  readonly elements: number;
  readonly threads: number;
  /** The fewest patches that get a kernel of their own kind. */
  readonly leastGroup: number;
  /** A workgroup takes several patches in turn only while this many workgroups remain. */
  readonly leastRuns: number;
  readonly largestBuffer: number;
}

export interface DeviceLimits {
  readonly maxBufferSize: number;
  readonly maxStorageBufferBindingSize: number;
  readonly maxComputeInvocationsPerWorkgroup: number;
  readonly maxComputeWorkgroupStorageSize: number;
}

/** Larger workgroups have less rim, but too few of them fit a multiprocessor to hide each other's barriers. */
const MOST_THREADS = 256;
const MOST_WORKGROUP_BYTES = 32768;
/** Fewer patches than this leave a large card idle, and save less than their kernel takes to compile. */
const LEAST_GROUP = 256;
/** Enough to fill the largest cards evenly. */
const LEAST_RUNS = 1024;

/** The distance between planes of nodes in workgroup memory, as PLANE in element.wgsl. */
export function planeStride(size: number): number {
  return (size * size) | 1;
}

/** The largest patch that fits, for elements of `size` nodes an edge. A power of two keeps a grid's patches alike. */
export function chooseVariant(size: number, limits: DeviceLimits): PatchVariant {
  const threads = Math.min(MOST_THREADS, limits.maxComputeInvocationsPerWorkgroup);
  const bytes = Math.min(MOST_WORKGROUP_BYTES, limits.maxComputeWorkgroupStorageSize);
  const fitting = Math.min(threads / size ** 2, bytes / (24 * size * planeStride(size)));
  const elements = 2 ** Math.floor(Math.log2(fitting));
  return {
    elements,
    threads: 2 ** Math.ceil(Math.log2(elements * size ** 2)),
    leastGroup: LEAST_GROUP,
    leastRuns: LEAST_RUNS,
    largestBuffer: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
  };
}
