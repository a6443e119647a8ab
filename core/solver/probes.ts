import type { Basis } from '../mesh/basis.ts';
import type { MeshLocation } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { findElement, type Partition } from '../mesh/partition.ts';
import { shapeValues } from './interpolation.ts';

/** A partition's probes as sparse rows: row r is probe `outputs[r]`, with terms `starts[r]` up to `starts[r + 1]`. */
export interface ProbeRows {
  readonly outputs: number[];
  readonly starts: number[];
  readonly points: number[];
  readonly weights: number[];
}

/** A probe on a face needs a fifth of its element's points; the rest have weights of rounding size. */
const NEGLIGIBLE_WEIGHT = 1e-12;

export function assembleProbes(
  basis: Basis,
  probes: Iterable<MeshLocation>,
  partitions: readonly Partition[],
  numberings: readonly Numbering[],
): ProbeRows[] {
  const rows = partitions.map((): ProbeRows => ({ outputs: [], starts: [0], points: [], weights: [] }));
  const nodePoints = new Uint32Array(basis.size ** 3);
  let output = 0;
  for (const { element, reference } of probes) {
    const { partition, index } = findElement(partitions, element);
    const { outputs, starts, points, weights } = rows[partition];
    elementPoints(numberings[partition], index, nodePoints);
    shapeValues(basis, reference).forEach((weight, node) => {
      if (Math.abs(weight) < NEGLIGIBLE_WEIGHT) return;
      points.push(nodePoints[node]);
      weights.push(weight);
    });
    outputs.push(output++);
    starts.push(points.length);
  }
  return rows;
}
