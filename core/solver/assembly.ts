import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { findElement, type Partition, type PartitionedMesh } from '../mesh/partition.ts';
import type { Vec3 } from '../model/vector.ts';
import type { WaveProblem } from './executor.ts';
import { buildHalo, type HaloSlot, sumOverCopies } from './halo.ts';
import { nodalForces } from './loads.ts';
import { assembleMass } from './mass.ts';
import { assembleProbes, type ProbeRows } from './probes.ts';
import { assembleStacey, type BoundaryMatrices } from './stacey.ts';
import { invertShifted, SYMMETRIC_LENGTH, symmetricTimes } from './symmetric.ts';

/** What a load of amplitude 1 adds to a point's u and w in one step, in metres. */
export interface Push {
  readonly load: number;
  readonly by: Vec3;
}

/** A partition with all that its points need for a step, in an executor's numbering and in float64. */
export interface Part extends Partition {
  readonly numbering: Numbering;
  /** kg, counting the other partitions' share; 0 in the gaps of the numbering. */
  readonly mass: Float64Array;
  /** G = (I + ½ dt C / m)⁻¹, with which an absorbing point's step is w′ = G (2w − dt² K u / m) − w. */
  readonly damping: BoundaryMatrices;
  readonly pushes: ReadonlyMap<number, readonly Push[]>;
  readonly probes: ProbeRows;
}

export interface Assembly {
  readonly parts: readonly Part[];
  readonly halo: readonly HaloSlot[];
}

export function assemble(problem: WaveProblem, split: PartitionedMesh, numberings: readonly Numbering[]): Assembly {
  const { mesh, basis, dt } = problem;
  const { partitions } = split;
  const halo = buildHalo(split.shared, numberings);

  const masses = partitions.map(({ elements }, at) => assembleMass(mesh, basis, elements, numberings[at]));
  sumOverCopies(halo, masses, 1);

  const dampings = partitions.map((partition, at) => assembleStacey(mesh, basis, partition, numberings[at]));
  const dashpots = dampings.map(({ matrices }) => matrices);
  sumOverCopies(halo, dashpots, SYMMETRIC_LENGTH, ({ partition, point }) => dampings[partition].rows.get(point));
  dampings.forEach(({ rows, matrices }, at) => {
    rows.forEach((row, point) => invertShifted(matrices, SYMMETRIC_LENGTH * row, dt / (2 * masses[at][point])));
  });

  const probes = assembleProbes(basis, problem.probes, partitions, numberings);
  const parts = partitions.map((partition, at) => ({
    ...partition,
    numbering: numberings[at],
    mass: masses[at],
    damping: dampings[at],
    pushes: new Map<number, Push[]>(),
    probes: probes[at],
  }));
  addPushes(problem, parts, halo);
  return { parts, halo };
}

function addPushes(
  { mesh, basis, dt, loads }: WaveProblem,
  parts: readonly (Omit<Part, 'pushes'> & { pushes: Map<number, Push[]> })[],
  halo: readonly HaloSlot[],
): void {
  const haloSlots = parts.map(() => new Map<number, HaloSlot>());
  for (const slot of halo) haloSlots[slot.partition].set(slot.point, slot);

  function copiesOf(partition: number, point: number): { partition: number; point: number }[] {
    const slot = haloSlots[partition].get(point);
    return slot ? halo.slice(slot.firstSlot, slot.firstSlot + slot.copies) : [{ partition, point }];
  }

  loads.forEach((source, load) => {
    for (const location of source.locations) {
      const { partition, index } = findElement(parts, location.element);
      const { numbering, mass, damping } = parts[partition];
      const points = elementPoints(numbering, index);
      nodalForces(mesh, basis, source, location).forEach(([x, y, z], node) => {
        if (x === 0 && y === 0 && z === 0) return;
        const factor = (dt * dt) / mass[points[node]];
        const row = damping.rows.get(points[node]);
        const free: Vec3 = [factor * x, factor * y, factor * z];
        const by = row === undefined ? free : symmetricTimes(damping.matrices, SYMMETRIC_LENGTH * row, free);
        for (const copy of copiesOf(partition, points[node])) {
          const { pushes } = parts[copy.partition];
          const list = pushes.get(copy.point) ?? [];
          list.push({ load, by });
          pushes.set(copy.point, list);
        }
      });
    }
  });
}

/** For each load, the most that it moves any point in one step, in metres. */
export function largestPushes(parts: readonly Part[], loadCount: number): Float64Array {
  const largest = new Float64Array(loadCount);
  for (const { pushes } of parts) {
    for (const list of pushes.values()) {
      for (const { load, by } of list) largest[load] = Math.max(largest[load], Math.hypot(...by));
    }
  }
  return largest;
}
