import type { Basis } from '../mesh/basis.ts';
import type { Mesh, MeshLocation } from '../mesh/mesh.ts';
import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { findElement, type Partition } from '../mesh/partition.ts';
import { shapeGradients, shapeValues } from './interpolation.ts';

/** A place where the field is read after every step: its value, or with `along` its derivative along x, y or z. */
export interface Probe extends MeshLocation {
  readonly along?: 0 | 1 | 2;
}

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
  { mesh, basis }: { mesh: Mesh; basis: Basis },
  probes: Iterable<Probe>,
  partitions: readonly (Partition & { numbering: Numbering })[],
): ProbeRows[] {
  const rows = partitions.map((): ProbeRows => ({ outputs: [], starts: [0], points: [], weights: [] }));
  const nodePoints = new Uint32Array(basis.size ** 3);
  let output = 0;
  for (const probe of probes) {
    const { element, reference, along } = probe;
    const { partition, index } = findElement(partitions, element);
    const { outputs, starts, points, weights } = rows[partition];
    elementPoints(partitions[partition].numbering, index, nodePoints);
    const shapes =
      along === undefined
        ? shapeValues(basis, reference)
        : Float64Array.from(shapeGradients(mesh, basis, probe), (gradient) => gradient[along]);
    const least = NEGLIGIBLE_WEIGHT * Math.max(...shapes);
    shapes.forEach((weight, node) => {
      if (Math.abs(weight) < least) return;
      points.push(nodePoints[node]);
      weights.push(weight);
    });
    outputs.push(output++);
    starts.push(points.length);
  }
  return rows;
}
