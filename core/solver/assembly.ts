import { elementPoints, type Numbering } from '../mesh/numbering.ts';
import { findElement, type Partition, type PartitionedMesh, partitionMesh } from '../mesh/partition.ts';
import type { Vec3 } from '../model/vector.ts';
import { findWettedPoints } from './coupling.ts';
import type { WaveProblem } from './executor.ts';
import { buildHalo, copyFinder, type HaloSlot, type PartPoint, sumOverCopies } from './halo.ts';
import { addNodalForces, type LoadTable, tabulateLoads } from './loads.ts';
import { assembleMass, holdReleased } from './mass.ts';
import { assembleProbes, type ProbeRows } from './probes.ts';
import { buildPushes, type Pushes } from './pushes.ts';
import { type Seam, TOTALS } from './ranks/seam.ts';
import { FOREIGN } from './ranks/share.ts';
import { type Scales, scalesOf } from './scales.ts';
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

/** A seam among a rank's partitions. */
export interface PlacedSeam {
  readonly seam: Seam;
  readonly totals: Float64Array;
  /** The copies of point p are the halo's from `firstSlots[p]` up to `firstSlots[p + 1]`. */
  readonly firstSlots: Uint32Array;
}

/** What holds for every run on a mesh with one step. */
export interface MeshAssembly {
  readonly parts: readonly MeshPart[];
  readonly halo: readonly HaloSlot[];
  readonly copiesOf: (place: PartPoint) => readonly PartPoint[];
  readonly wetted: readonly WettedSide[];
  readonly seams: readonly PlacedSeam[];
  /** How many of the halo's slots are the seams', which come first. */
  readonly seamSlots: number;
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

/** A problem's mesh in so many partitions of each phase, as `assembleMesh` takes it. */
export function splitMesh({ mesh, share }: WaveProblem, count: number): PartitionedMesh {
  return partitionMesh(
    mesh,
    count,
    share?.seams.flatMap(({ entities }) => entities),
  );
}

export function scalesFor({ mesh, share }: WaveProblem): Scales {
  return share?.scales ?? scalesOf(mesh);
}

export function assembleMesh(
  problem: WaveProblem,
  split: PartitionedMesh,
  numberings: readonly Numbering[],
): MeshAssembly {
  const halo = buildHalo(split.shared, numberings);
  let seamSlots = 0;
  const seams = (problem.share?.seams ?? []).map(({ seam, totals }): PlacedSeam => {
    const firstSlots = new Uint32Array(seam.pointCount + 1).fill(seamSlots);
    for (let point = 1; point <= seam.pointCount; point++) firstSlots[point] = seamSlots += halo[seamSlots].copies;
    return { seam, totals, firstSlots };
  });
  const parts = assemblePoints(problem, split.partitions, numberings, { halo, seams });
  const copiesOf = copyFinder(halo);
  return {
    parts,
    halo,
    copiesOf,
    seams,
    seamSlots,
    wetted: findWettedSides(problem, { parts, halo, copiesOf, seams }),
  };
}

/** Visits each copy of each point of the seams, with that point's totals. */
function visitSeams(
  { halo, seams }: Pick<MeshAssembly, 'halo' | 'seams'>,
  visit: (copy: HaloSlot, totals: Float64Array) => void,
): void {
  for (const { seam, totals, firstSlots } of seams) {
    for (let point = 0; point < seam.pointCount; point++) {
      const own = totals.subarray(TOTALS.width * point, TOTALS.width * (point + 1));
      for (let slot = firstSlots[point]; slot < firstSlots[point + 1]; slot++) visit(halo[slot], own);
    }
  }
}

function findWettedSides(
  { mesh, basis }: WaveProblem,
  { parts, halo, copiesOf, seams }: Pick<MeshAssembly, 'parts' | 'halo' | 'copiesOf' | 'seams'>,
): WettedSide[] {
  const fluidTotals = new Map<PartPoint, Float64Array>();
  visitSeams({ halo, seams: seams.filter(({ seam }) => seam.fluid) }, (copy, totals) => fluidTotals.set(copy, totals));
  const points = new Uint32Array(basis.size ** 3);
  return findWettedPoints(mesh, basis).flatMap(({ fluid, solid, area: own }) => {
    const places = [fluid, solid].map(({ element, node }): PartPoint => {
      const { partition, index } = findElement(parts, element);
      return { partition, point: elementPoints(parts[partition].numbering, index, points)[node] };
    });
    // Every rank that has such a point has both its sides, and finds the whole force between them for itself.
    const whole = fluidTotals.get(copiesOf(places[0])[0])?.subarray(TOTALS.area);
    const area: Vec3 = whole ? [whole[0], whole[1], whole[2]] : own;
    return places.map((place) => ({ copies: copiesOf(place), readers: [place], area }));
  });
}

/** Adds a problem's sources and receivers. */
export function assembleRun(problem: WaveProblem, onMesh: MeshAssembly): Assembly {
  const { share } = problem;
  const loads = share?.loads ?? tabulateLoads(problem.mesh, problem.basis, problem.loads);
  const { pairs, contacts, slotCount } = connectForces(onMesh, loads, share?.foreignPoints ?? []);
  const probes = assembleProbes(problem, problem.probes, onMesh.parts);
  const parts = onMesh.parts.map((part, at) => ({
    ...part,
    pushes: buildPushes(pairs[at], problem.dt, part),
    contacts: contacts[at],
    probes: probes[at],
  }));
  const largestPushes = share?.largestPushes ?? findLargestPushes(problem, parts, loads);
  return { parts, halo: onMesh.halo, loads, slotCount, largestPushes };
}

function assemblePoints(
  problem: WaveProblem,
  partitions: readonly Partition[],
  numberings: readonly Numbering[],
  { halo, seams }: Pick<MeshAssembly, 'halo' | 'seams'>,
): MeshPart[] {
  const { mesh, basis, dt } = problem;
  const masses = partitions.map(({ elements }, at) => assembleMass(mesh, basis, elements, numberings[at]));
  partitions.forEach(({ elements }, at) => holdReleased(mesh, basis, elements, numberings[at], masses[at]));
  sumOverCopies(halo, masses, 1);

  const dampings = partitions.map((partition, at) => assembleStacey(mesh, basis, partition, numberings[at]));
  const dashpots = dampings.map(({ matrices }) => matrices);
  sumOverCopies(halo, dashpots, SYMMETRIC_LENGTH, ({ partition, point }) => rowOf(dampings[partition], point));
  visitSeams({ halo, seams }, ({ partition, point }, totals) => {
    masses[partition][point] = totals[TOTALS.mass];
    const row = rowOf(dampings[partition], point);
    if (row !== undefined)
      dashpots[partition].set(totals.subarray(TOTALS.dashpots, TOTALS.area), SYMMETRIC_LENGTH * row);
  });
  dampings.forEach(({ points, matrices }, at) => {
    points.forEach((point, row) => invertShifted(matrices, SYMMETRIC_LENGTH * row, dt / (2 * masses[at][point])));
  });

  const { density, length } = scalesFor(problem);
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
  { parts, halo, copiesOf, wetted, seams }: MeshAssembly,
  loads: LoadTable,
  foreignPoints: readonly Uint32Array[],
): { pairs: number[][]; contacts: Contact[][]; slotCount: number } {
  const pairs = parts.map((): number[] => []);
  const contacts = parts.map((): Contact[] => []);
  function copiesAtNodes(element: number): (readonly PartPoint[])[] {
    const { partition, index } = findElement(parts, element);
    return Array.from(elementPoints(parts[partition].numbering, index), (point) => copiesOf({ partition, point }));
  }
  function copiesOnSeam(points: Uint32Array, fluid: boolean): PartPoint[][] {
    const slots = seams.find(({ seam }) => seam.fluid === fluid)?.firstSlots ?? [];
    return Array.from(points, (point) => (point + 1 < slots.length ? halo.slice(slots[point], slots[point + 1]) : []));
  }
  let [slotCount, foreign] = [0, 0];
  loads.elements.forEach((element, at) => {
    const nodes =
      element === FOREIGN ? copiesOnSeam(foreignPoints[foreign++], loads.inFluid[at]) : copiesAtNodes(element);
    for (const copies of nodes) {
      for (const copy of copies) pairs[copy.partition].push(copy.point, slotCount);
      slotCount++;
    }
  });
  wetted.forEach(({ copies, readers, area }, side) => {
    for (const { partition, point } of copies) pairs[partition].push(point, slotCount + side);
    for (const { partition, point } of readers) contacts[partition].push({ point, slot: slotCount + (side ^ 1), area });
  });
  return { pairs, contacts, slotCount: slotCount + wetted.length };
}

export function findLargestPushes(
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
