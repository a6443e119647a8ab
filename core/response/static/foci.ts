import type { Vec3 } from '../../model/vector.ts';
import type { Block } from './block-tree.ts';

/** A place that wants elements no wider than this, in metres. */
export interface Focus {
  readonly position: Vec3;
  readonly width: number;
}

/** Foci by the box round them and the least width that they want. A fault's come in rows, so a run of them is compact. */
export interface Cluster {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly width: number;
  /** None for one focus. */
  readonly halves?: readonly [Cluster, Cluster];
}

export function clusterOf(foci: readonly Focus[], first: number = 0, end: number = foci.length): Cluster {
  if (end - first === 1) return { low: foci[first].position, high: foci[first].position, width: foci[first].width };
  const middle = (first + end) >> 1;
  const [a, b] = [clusterOf(foci, first, middle), clusterOf(foci, middle, end)];
  return {
    low: a.low.map((value, axis) => Math.min(value, b.low[axis])),
    high: a.high.map((value, axis) => Math.max(value, b.high[axis])),
    width: Math.min(a.width, b.width),
    halves: [a, b],
  };
}

/** Whether a focus within `reach` of a block wants smaller ones. */
export function cuts({ low, high, width: wanted, halves }: Cluster, block: Block, reach: number): boolean {
  const { index, width, slab } = block;
  if (Math.max(width, slab.base - slab.top) / Math.SQRT2 <= wanted) return false;
  const x = Math.max(low[0] - (index[0] * width + width), index[0] * width - high[0], 0);
  const y = Math.max(low[1] - (index[1] * width + width), index[1] * width - high[1], 0);
  const z = Math.max(low[2] - slab.base, slab.top - high[2], 0);
  if (x * x + y * y + z * z >= reach * reach) return false;
  return !halves || cuts(halves[0], block, reach) || cuts(halves[1], block, reach);
}
