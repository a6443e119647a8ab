import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { findElement, type Partition, type PartitionedMesh } from '../mesh/partition.ts';
import type { Vec3 } from '../model/vector.ts';
import { findWettedPoints } from './coupling.ts';
import type { WaveProblem } from './executor.ts';
import { buildHalo, copyFinder, type HaloSlot, type PartPoint, sumOverCopies } from './halo.ts';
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

/** A partition with what its points need for a step, whatever the sources, in an executor's numbering and in float64. */
export interface MeshPart extends Partition {
  readonly numbering: Numbering;
  /** The size of the field that goes with a metre of motion: 1 in a solid. */
  readonly scale: number;
  /** Counting the other partitions' share; 0 in the gaps of the numbering. */
  readonly mass: Float64Array;
  /** G = (I + ½ dt C / m)⁻¹ at absorbing points, with which a step is w′ = G (2w − dt² K u / m) − w. */
  readonly damping: BoundaryMatrices;
}

/** The same with its forces and probes. */
export interface Part extends MeshPart {
  readonly pushes: Pushes;
  readonly contacts: readonly Contact[];
  readonly probes: ProbeRows;
}

/** One phase's side of a wetted point. Sides 2n and 2n + 1 face each other, and each is acted on by the slot of its number. */
interface WettedSide {
  readonly copies: readonly PartPoint[];
  /** Those of the copies that are read for the force on the other side. */
  readonly readers: readonly PartPoint[];
  readonly area: Vec3;
}

/** What holds for every run on a mesh with one step. */
export interface MeshAssembly {
  readonly parts: readonly MeshPart[];
  readonly halo: readonly HaloSlot[];
  readonly copiesOf: (place: PartPoint) => readonly PartPoint[];
  readonly wetted: readonly WettedSide[];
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

export function assembleMesh(
  problem: WaveProblem,
  split: PartitionedMesh,
  numberings: readonly Numbering[],
): MeshAssembly {
  const halo = buildHalo(split.shared, numberings);
  const parts = assemblePoints(problem, split.partitions, numberings, halo);
  const copiesOf = copyFinder(halo);
  const points = new Uint32Array(problem.basis.size ** 3);
  const wetted = findWettedPoints(problem.mesh, problem.basis).flatMap(({ fluid, solid, area }) =>
    [fluid, solid].map(({ element, node }): WettedSide => {
      const { partition, index } = findElement(parts, element);
      const place = { partition, point: elementPoints(parts[partition].numbering, index, points)[node] };
      return { copies: copiesOf(place), readers: [place], area };
    }),
  );
  return { parts, halo, copiesOf, wetted };
}

/** Adds a problem's sources and receivers. */
export function assembleRun(problem: WaveProblem, onMesh: MeshAssembly): Assembly {
  const loads = tabulateLoads(problem.mesh, problem.basis, problem.loads);
  const { pairs, contacts, slotCount } = connectForces(onMesh, loads);
  const probes = assembleProbes(problem, problem.probes, onMesh.parts);
  const parts = onMesh.parts.map((part, at) => ({
    ...part,
    pushes: buildPushes(pairs[at], problem.dt, part),
    contacts: contacts[at],
    probes: probes[at],
  }));
  return { parts, halo: onMesh.halo, loads, slotCount, largestPushes: findLargestPushes(problem, parts, loads) };
}

export function assemble(problem: WaveProblem, split: PartitionedMesh, numberings: readonly Numbering[]): Assembly {
  return assembleRun(problem, assembleMesh(problem, split, numberings));
}

function assemblePoints(
  problem: WaveProblem,
  partitions: readonly Partition[],
  numberings: readonly Numbering[],
  halo: readonly HaloSlot[],
): MeshPart[] {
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
  { parts, copiesOf, wetted }: MeshAssembly,
  loads: LoadTable,
): { pairs: number[][]; contacts: Contact[][]; slotCount: number } {
  const pairs = parts.map((): number[] => []);
  const contacts = parts.map((): Contact[] => []);
  let slotCount = 0;
  for (const element of loads.elements) {
    const { partition, index } = findElement(parts, element);
    for (const point of elementPoints(parts[partition].numbering, index)) {
      for (const copy of copiesOf({ partition, point })) pairs[copy.partition].push(copy.point, slotCount);
      slotCount++;
    }
  }
  wetted.forEach(({ copies, readers, area }, side) => {
    for (const { partition, point } of copies) pairs[partition].push(point, slotCount + side);
    for (const { partition, point } of readers) contacts[partition].push({ point, slot: slotCount + (side ^ 1), area });
  });
  return { pairs, contacts, slotCount: slotCount + wetted.length };
}

function findLargestPushes(
  { basis, dt, histories }: WaveProblem,
  parts: readonly MeshPart[],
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
