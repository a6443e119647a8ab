import { POLICIES, type PrecisionPolicy } from '../precision.ts';
import type { Capabilities } from './capabilities.ts';
import { elementEntries } from './tile-operators.ts';

/** A file in shaders/contractions. */
export type Contraction =
  | { readonly kind: 'planes' }
  | { readonly kind: 'shuffles'; readonly lanes: number }
  | { readonly kind: 'tensor'; readonly tile: number };

/** How a mesh is cut up for a device, and how its patches are stepped. */
export interface PatchVariant {
  /** What a run records, and `--variant` takes. */
  readonly name: string;
  readonly policy: PrecisionPolicy;
  readonly contraction: Contraction;
  /** The size of a patch, and of the workgroup that steps it. */
  readonly elements: number;
  readonly threads: number;
  /** Whether a workgroup takes a run of patches, and asks for the next while it steps one. That costs registers. */
  readonly ahead: boolean;
  /** The fewest patches that get a kernel of their own kind. */
  readonly leastGroup: number;
  /** The fewest patches of a kind that are stepped in two dispatches, as the colours of a chessboard. */
  readonly leastColoured: number;
  /** The fewest patches of a partition that make it worth a dispatch to step the odd ones apart. */
  readonly leastSifted: number;
  /** Where workgroups take several patches in turn, their number is a multiple of this. */
  readonly leastRuns: number;
  readonly largestBuffer: number;
  /** Set once the device has been asked, where 16-bit floats are made. */
  readonly truncates?: boolean;
}

/** Larger workgroups have less rim, but on most cards too few of them fit to hide each other's barriers. */
const USUAL_THREADS = 256;
const USUAL_WORKGROUP_BYTES = 32768;
/** The links of a shape's table have 8 bits, and its nodes 12; see patch-tables.ts. */
const MOST_ELEMENTS = 16;
const MOST_NODES = 4095;
/** Fewer patches than this leave a large card idle, and save less than their kernel takes to compile. */
const LEAST_GROUP = 256;
const LEAST_COLOURED = 2048;
const LEAST_SIFTED = 8192;
/** Enough to fill the largest cards evenly. */
const LEAST_RUNS = 512;
/** For the headers of a run of patches. */
const RUN_BYTES = 528;

/** The distance between planes of nodes in workgroup memory, as PLANE in nodal.wgsl. */
export function planeStride(size: number): number {
  return (size * size) | 1;
}

/** The workgroup memory that an element's field takes. */
function nodalBytes(size: number, contraction: Contraction, { operands }: PrecisionPolicy): number {
  const field = 12 * size * planeStride(size);
  if (contraction.kind !== 'tensor') return contraction.kind === 'planes' && operands !== 'half' ? 2 * field : field;
  const entries = elementEntries(size, contraction.tile);
  return 8 * entries + Math.max(4 * entries, field);
}

function contractionsFor(size: number, { lanes, tile }: Capabilities, { operands }: PrecisionPolicy): Contraction[] {
  if (operands === 'tensor') return tile ? [{ kind: 'tensor', tile }] : [];
  const canShuffle = operands === 'single' && lanes !== undefined && lanes >= size;
  return canShuffle ? [{ kind: 'planes' }, { kind: 'shuffles', lanes }] : [{ kind: 'planes' }];
}

function threadsFor(columns: number, size: number, contraction: Contraction): number {
  const needed =
    contraction.kind === 'shuffles'
      ? contraction.lanes * Math.ceil(columns / size / Math.floor(contraction.lanes / size))
      : columns;
  return Math.max(32, 2 ** Math.ceil(Math.log2(needed)));
}

/**
 * The variants that fit a device, for elements of `size` nodes an edge. The first serves where none has been timed.
 * Patches are of a power of two, which keeps those of a grid alike.
 */
export function variantsFor(
  size: number,
  capabilities: Capabilities,
  policy: PrecisionPolicy = POLICIES.single,
): PatchVariant[] {
  const { limits } = capabilities;
  const mostThreads = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  return contractionsFor(size, capabilities, policy).flatMap((contraction) => {
    const bytesEach = nodalBytes(size, contraction, policy);
    const fitting = (threads: number, bytes: number): number[] =>
      [MOST_ELEMENTS, 8, 4, 2, 1].filter(
        (elements) =>
          threadsFor(elements * size ** 2, size, contraction) <= Math.min(threads, mostThreads) &&
          elements * bytesEach + RUN_BYTES <= Math.min(bytes, limits.maxComputeWorkgroupStorageSize) &&
          elements * size * planeStride(size) <= MOST_NODES,
      );
    const [usual] = fitting(USUAL_THREADS, USUAL_WORKGROUP_BYTES);
    const sizes = contraction.kind === 'shuffles' ? [usual] : [usual, usual / 2, 2 * usual];
    return sizes
      .filter((elements) => fitting(Infinity, Infinity).includes(elements))
      .flatMap((elements) =>
        [true, false].map((ahead) => ({
          name: `patch${elements}${contraction.kind === 'shuffles' ? '-subgroups' : ''}${ahead ? '-ahead' : ''}`,
          policy,
          contraction,
          elements,
          threads: threadsFor(elements * size ** 2, size, contraction),
          ahead,
          leastGroup: LEAST_GROUP,
          leastColoured: LEAST_COLOURED,
          leastSifted: LEAST_SIFTED,
          leastRuns: LEAST_RUNS,
          largestBuffer: Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
        })),
      );
  });
}
