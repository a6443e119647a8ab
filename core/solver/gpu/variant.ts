/** How a mesh is cut up for a device, and how its patches are stepped. */
export interface PatchVariant {
  /** What a run records, and `--variant` takes. */
  readonly name: string;
  /** The size of a patch, and of the workgroup that steps it. */
  readonly elements: number;
  readonly threads: number;
  /** Whether a workgroup takes a run of patches, and asks for the next while it steps one. That costs registers. */
  readonly ahead: boolean;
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
  readonly maxComputeWorkgroupSizeX: number;
  readonly maxComputeWorkgroupStorageSize: number;
}

/** Larger workgroups have less rim, but on most cards too few of them fit to hide each other's barriers. */
const USUAL_THREADS = 256;
const USUAL_WORKGROUP_BYTES = 32768;
/** The links of a shape's table have 8 bits; see patch-tables.ts. */
const MOST_ELEMENTS = 16;
/** Fewer patches than this leave a large card idle, and save less than their kernel takes to compile. */
const LEAST_GROUP = 256;
/** Enough to fill the largest cards evenly. */
const LEAST_RUNS = 1024;

/** The distance between planes of nodes in workgroup memory, as PLANE in element.wgsl. */
export function planeStride(size: number): number {
  return (size * size) | 1;
}

/**
 * The variants that fit a device, for elements of `size` nodes an edge. The first serves where none has been timed.
 * Patches are of a power of two, which keeps those of a grid alike.
 */
export function variantsFor(size: number, limits: DeviceLimits): PatchVariant[] {
  const threads = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  const bytes = limits.maxComputeWorkgroupStorageSize;
  const fitting = (mostThreads: number, mostBytes: number): number =>
    2 **
    Math.floor(
      Math.log2(Math.min(MOST_ELEMENTS, mostThreads / size ** 2, mostBytes / (24 * size * planeStride(size)))),
    );
  const usual = fitting(Math.min(USUAL_THREADS, threads), Math.min(USUAL_WORKGROUP_BYTES, bytes));
  return [usual, usual / 2, 2 * usual]
    .filter((elements) => elements >= 1 && elements <= fitting(threads, bytes))
    .flatMap((elements) =>
      [true, false].map((ahead) => ({
        name: `patch${elements}${ahead ? '-ahead' : ''}`,
        elements,
        threads: 2 ** Math.ceil(Math.log2(elements * size ** 2)),
        ahead,
        leastGroup: LEAST_GROUP,
        leastRuns: LEAST_RUNS,
        largestBuffer: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
      })),
    );
}
