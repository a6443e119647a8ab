import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { findElement, type Partition, type PartitionedMesh } from '../mesh/partition.ts';
import type { Vec3 } from '../model/vector.ts';
import { type ElementNode, findWettedPoints } from './coupling.ts';
import type { WaveProblem } from './executor.ts';
import { buildHalo, type HaloSlot, sumOverCopies } from './halo.ts';
import { addNodalForces, type LoadTable, tabulateLoads } from './loads.ts';
import { assembleMass, holdReleased } from './mass.ts';
import { assembleProbes, type ProbeRows } from './probes.ts';
import { buildPushes, type Pushes } from './pushes.ts';
import { scalesOf } from './scales.ts';
import { assembleStacey, type BoundaryMatrices, rowOf } from './stacey.ts';
import { invertShifted, SYMMETRIC_LENGTH } from './symmetric.ts';

/** A wetted point that this partition reads, to put the force on the other phase in a slot. */
export interface Contact {
  readonly point: number;
  readonly slot: number;
  readonly area: Vec3;
}

/** A partition with all that its points need for a step, in an executor's numbering and in float64. */
export interface Part extends Partition {
  readonly numbering: Numbering;
  /** The size of the field that goes with a metre of motion: 1 in a solid. */
  readonly scale: number;
  /** Counting the other partitions' share; 0 in the gaps of the numbering. */
  readonly mass: Float64Array;
  /** G = (I + ½ dt C / m)⁻¹ at absorbing points, with which a step is w′ = G (2w − dt² K u / m) − w. */
  readonly damping: BoundaryMatrices;
  readonly pushes: Pushes;
  readonly contacts: readonly Contact[];
  readonly probes: ProbeRows;
}

export interface Assembly {
  readonly parts: readonly Part[];
  readonly halo: readonly HaloSlot[];
  readonly loads: LoadTable;
  /** The slots for forces: one for each node of each loaded element, in order, and then two for each wetted point. */
  readonly slotCount: number;
  /** For each history, about the most that it moves any point in one step, in metres. */
  readonly largestPushes: Float64Array;
}

type Points = Omit<Part, 'pushes' | 'contacts' | 'probes'>;

export function assemble(problem: WaveProblem, split: PartitionedMesh, numberings: readonly Numbering[]): Assembly {
  const { mesh, basis, dt } = problem;
  const halo = buildHalo(split.shared, numberings);
  const points = assemblePoints(problem, split.partitions, numberings, halo);
  const loads = tabulateLoads(mesh, basis, problem.loads);
  const { pairs, contacts, slotCount } = connectForces(problem, points, halo, loads);
  const probes = assembleProbes(problem, problem.probes, points);
  const parts = points.map((part, at) => ({
    ...part,
    pushes: buildPushes(pairs[at], dt, part),
    contacts: contacts[at],
    probes: probes[at],
  }));
  return { parts, halo, loads, slotCount, largestPushes: findLargestPushes(problem, points, loads) };
}

function assemblePoints(
  problem: WaveProblem,
  partitions: readonly Partition[],
  numberings: readonly Numbering[],
  halo: readonly HaloSlot[],
): Points[] {
  const { mesh, basis, dt } = problem;
  const masses = partitions.map(({ elements }, at) => assembleMass(mesh, basis, elements, numberings[at]));
  partitions.forEach(({ elements }, at) => holdReleased(mesh, basis, elements, numberings[at], masses[at]));
  sumOverCopies(halo, masses, 1);

  const dampings = partitions.map((partition, at) => assembleStacey(mesh, basis, partition, numberings[at]));
  const dashpots = dampings.map(({ matrices }) => matrices);
  sumOverCopies(halo, dashpots, SYMMETRIC_LENGTH, ({ partition, point }) => rowOf(dampings[partition], point));
  dampings.forEach(({ points, matrices }, at) => {
    points.forEach((point, row) => invertShifted(matrices, SYMMETRIC_LENGTH * row, dt / (2 * masses[at][point])));
  });

  const { density, length } = scalesOf(mesh);
  return partitions.map((partition, at) => ({
    ...partition,
    numbering: numberings[at],
    scale: partition.fluid ? density * length : 1,
    mass: masses[at],
    damping: dampings[at],
  }));
}

/** Finds the points that each slot's force acts on, and those that fill the wetted points' slots. */
function connectForces(
  { mesh, basis }: WaveProblem,
  parts: readonly Points[],
  halo: readonly HaloSlot[],
  loads: LoadTable,
): { pairs: number[][]; contacts: Contact[][]; slotCount: number } {
  const haloSlots = parts.map(() => new Map<number, HaloSlot>());
  for (const slot of halo) haloSlots[slot.partition].set(slot.point, slot);
  const pairs = parts.map((): number[] => []);
  const contacts = parts.map((): Contact[] => []);
  const points = new Uint32Array(basis.size ** 3);
  let slotCount = 0;

  /** Puts the element's points in `points`, and returns its partition. */
  function open(element: number): number {
    const { partition, index } = findElement(parts, element);
    elementPoints(parts[partition].numbering, index, points);
    return partition;
  }
  function act(partition: number, point: number, slot: number): void {
    const cut = haloSlots[partition].get(point);
    const copies = cut ? halo.slice(cut.firstSlot, cut.firstSlot + cut.copies) : [{ partition, point }];
    for (const copy of copies) pairs[copy.partition].push(copy.point, slot);
  }
  function wet({ element, node }: ElementNode, area: Vec3, own: number, other: number): void {
    const partition = open(element);
    act(partition, points[node], own);
    contacts[partition].push({ point: points[node], slot: other, area });
  }

  for (const element of loads.elements) {
    const partition = open(element);
    for (const point of points) act(partition, point, slotCount++);
  }
  for (const { fluid, solid, area } of findWettedPoints(mesh, basis)) {
    wet(fluid, area, slotCount, slotCount + 1);
    wet(solid, area, slotCount + 1, slotCount);
    slotCount += 2;
  }
  return { pairs, contacts, slotCount };
}

function findLargestPushes(
  { basis, dt, histories }: WaveProblem,
  parts: readonly Points[],
  loads: LoadTable,
): Float64Array {
  const largest = new Float64Array(histories);
  const forces = new Float64Array(3 * basis.size ** 3);
  loads.elements.forEach((element, at) => {
    const { partition, index } = findElement(parts, element);
    const { numbering, mass, scale } = parts[partition];
    const responses = Float64Array.from(elementPoints(numbering, index), (point) => (dt * dt) / (mass[point] * scale));
    for (let row = loads.starts[at]; row < loads.starts[at + 1]; row++) {
      addNodalForces(basis, loads.records, row, 1, forces.fill(0));
      let most = largest[loads.histories[row]];
      for (let entry = 0; entry < forces.length; entry++)
        most = Math.max(most, Math.abs(forces[entry]) * responses[Math.floor(entry / 3)]);
      largest[loads.histories[row]] = most;
    }
  });
  return largest;
}
