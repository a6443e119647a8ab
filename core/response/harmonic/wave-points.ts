import { type ElementForm, pointsOf, pointTable } from '../../krylov/element-form.ts';
import type { Basis } from '../../mesh/basis.ts';
import { elementCount, type Mesh } from '../../mesh/mesh.ts';
import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { partitionMesh } from '../../mesh/partition.ts';
import type { Vec3 } from '../../model/vector.ts';
import { findWettedPoints } from '../../solver/coupling.ts';
import { assembleMass, holdReleased } from '../../solver/mass.ts';
import { assembleStacey } from '../../solver/stacey.ts';
import { SYMMETRIC_LENGTH } from '../../solver/symmetric.ts';

/** The points of a wave mesh in one numbering, the solid's first, with all that acts on them but the stiffness. */
export interface WavePoints extends Omit<ElementForm, 'terms'> {
  readonly firstFluid: number;
  /** Infinite where a fluid's free surface holds the point. */
  readonly mass: Float64Array;
  /** Stacey's, as symmetric matrices. */
  readonly dashpots: ReadonlyMap<number, Float64Array>;
  /** For both points of each wetted pair: the other, and the area's normal out of the fluid. */
  readonly contacts: ReadonlyMap<number, { readonly other: number; readonly area: Vec3 }>;
}

export function numberWavePoints(mesh: Mesh, basis: Basis): WavePoints {
  const nodeMap = createNodeMap(basis.degree);
  const phases = partitionMesh(mesh, 1).partitions.map((partition) => ({
    partition,
    numbering: plainNumbering(partition.topology, nodeMap),
  }));
  const pointCount = phases.reduce((sum, { numbering }) => sum + numbering.pointCount, 0);
  const points = new Uint32Array(nodeMap.nodeCount * elementCount(mesh));
  const mass = new Float64Array(pointCount);
  const dashpots = new Map<number, Float64Array>();
  let [first, firstFluid] = [0, pointCount];
  for (const { partition, numbering } of phases) {
    const table = { basis, points: pointTable(numbering).map((point) => first + point) };
    partition.elements.forEach((element, index) => points.set(pointsOf(table, index), nodeMap.nodeCount * element));
    mass.set(assembleMass(mesh, basis, partition.elements, numbering), first);
    holdReleased(mesh, basis, partition.elements, numbering, mass.subarray(first));
    const { points: absorbing, matrices } = assembleStacey(mesh, basis, partition, numbering);
    absorbing.forEach((point, row) =>
      dashpots.set(first + point, matrices.subarray(SYMMETRIC_LENGTH * row, SYMMETRIC_LENGTH * (row + 1))),
    );
    if (partition.fluid) firstFluid = first;
    first += numbering.pointCount;
  }
  const contacts = new Map<number, { other: number; area: Vec3 }>();
  for (const { fluid, solid, area } of findWettedPoints(mesh, basis)) {
    const [wet, dry] = [fluid, solid].map(({ element, node }) => points[nodeMap.nodeCount * element + node]);
    if (mass[wet] < Infinity) contacts.set(wet, { other: dry, area }).set(dry, { other: wet, area });
  }
  return { mesh, basis, points, pointCount, firstFluid, mass, dashpots, contacts };
}

/** The components of a point that can move: three in a solid, and in a fluid its χ, unless that is held. */
export function freedomOf({ firstFluid, mass }: WavePoints, point: number): number {
  return point < firstFluid ? 3 : Number(mass[point] < Infinity);
}
