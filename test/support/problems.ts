import { createBasis } from '../../core/mesh/basis.ts';
import { elementMap, mapPoint } from '../../core/mesh/element-map.ts';
import type { Mesh } from '../../core/mesh/mesh.ts';
import { elementPoints } from '../../core/mesh/numbering.ts';
import type { Vec3 } from '../../core/model/vector.ts';
import type { Executor, FieldState, WaveProblem } from '../../core/solver/executor.ts';
import { StabilityAnalysis } from '../../core/solver/stability.ts';

/** A problem with no loads or probes, at nine tenths of the safe step. */
export function problemOn(mesh: Mesh, degree: number, rest: Partial<WaveProblem> = {}): WaveProblem {
  const basis = createBasis(degree);
  const dt = rest.dt ?? 0.9 * new StabilityAnalysis(mesh, basis).safeLimit().dt;
  return { mesh, basis, dt, loads: [], histories: rest.loads?.length ?? 0, probes: [], partitions: 1, ...rest };
}

/** Visits every node of every element: with its partition, its point there, its place in the mesh and its position. */
export function forEachNode(
  { mesh, basis }: WaveProblem,
  executor: Executor,
  visit: (partition: number, point: number, meshNode: number, position: Vec3) => void,
) {
  const { size, points: nodes } = basis;
  executor.parts.forEach(({ elements, numbering }, partition) => {
    elements.forEach((element, index) => {
      const map = elementMap(mesh, element);
      elementPoints(numbering, index).forEach((point, node) => {
        const reference: Vec3 = [
          nodes[node % size],
          nodes[Math.floor(node / size) % size],
          nodes[Math.floor(node / size ** 2)],
        ];
        visit(partition, point, element * size ** 3 + node, mapPoint(map, reference));
      });
    });
  });
}

/** Sets u and w from a function of position, whatever the executor's numbering. A fluid takes x, scaled. */
export function setField(problem: WaveProblem, executor: Executor, field: (position: Vec3) => { u: Vec3; w: Vec3 }) {
  const state = executor.parts.map(({ numbering }) => ({
    displacement: new Float64Array(3 * numbering.pointCount),
    change: new Float64Array(3 * numbering.pointCount),
  }));
  forEachNode(problem, executor, (partition, point, _, position) => {
    const { u, w } = field(position);
    const { fluid, scale, mass } = executor.parts[partition];
    const own = (value: Vec3) => (!fluid ? value : [mass[point] < Infinity ? scale * value[0] : 0]);
    state[partition].displacement.set(own(u), 3 * point);
    state[partition].change.set(own(w), 3 * point);
  });
  executor.writeState(state);
}

/** A field that varies from node to node as noise does. */
export function roughField([x, y, z]: Vec3) {
  const wave = (n: number) => Math.sin((0.31 + 0.07 * n) * x + (0.53 - 0.05 * n) * y + 0.001 * n * z * z + 0.4 * z + n);
  return { u: [wave(1), wave(2), wave(3)] as Vec3, w: [wave(4), wave(5), wave(6)] as Vec3 };
}

/** The field element by element, which is the same for every numbering. A fluid's is scaled to metres. */
export async function nodalState(problem: WaveProblem, executor: Executor): Promise<FieldState> {
  const state = await executor.readState();
  const length = 3 * problem.mesh.materialOf.length * problem.basis.size ** 3;
  const nodal = { displacement: new Float64Array(length), change: new Float64Array(length) };
  forEachNode(problem, executor, (partition, point, node) => {
    for (const key of ['displacement', 'change'] as const) {
      for (let axis = 0; axis < 3; axis++)
        nodal[key][3 * node + axis] = state[partition][key][3 * point + axis] / executor.parts[partition].scale;
    }
  });
  return nodal;
}

/** Steps through a history of amplitudes, and returns the readings as [step][probe][6]. */
export async function drive(
  problem: WaveProblem,
  executor: Executor,
  steps: number,
  amplitude: (step: number, load: number) => number,
) {
  const loads = problem.histories;
  const readings: number[] = [];
  for (let first = 0; first < steps; first += executor.longestBatch) {
    const count = Math.min(executor.longestBatch, steps - first);
    const amplitudes = new Float64Array(count * loads).map((_, at) =>
      amplitude(first + Math.floor(at / loads), at % loads),
    );
    const batch = await executor.advance(count, amplitudes);
    const { probeUnits } = executor;
    for (let step = 0; step < count; step++) {
      probeUnits.forEach((unit, probe) => {
        const at = 6 * (count * probe + step);
        for (const value of batch.readings.subarray(at, at + 6)) readings.push(value * unit);
      });
    }
  }
  return readings;
}

/** The largest difference, as a share of the reference's largest value. NaN if either has one or the reference is zero. */
export function worstDifference(values: ArrayLike<number>, reference: ArrayLike<number>) {
  let [difference, largest] = [values.length === reference.length ? 0 : NaN, 0];
  for (let at = 0; at < reference.length; at++) {
    difference = Math.max(difference, Math.abs(values[at] - reference[at]));
    largest = Math.max(largest, Math.abs(reference[at]));
  }
  return difference / largest;
}
