import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { partitionMesh } from '../../mesh/partition.ts';
import { assemble, type Part } from '../assembly.ts';
import { type Batch, type Executor, type FieldState, READING_LENGTH, type WaveProblem } from '../executor.ts';
import { combineExtremes } from '../growth.ts';
import { type HaloSlot, sumOverCopies } from '../halo.ts';
import { addNodalForces, type LoadTable } from '../loads.ts';
import type { PackedField } from '../views.ts';
import { CpuPart } from './cpu-part.ts';
import { CpuViews } from './cpu-views.ts';
import { ElementOperator } from './element-operator.ts';

/** The plain float64 executor: the oracle for every GPU kernel. */
export class CpuExecutor implements Executor {
  readonly parts: readonly Part[];
  readonly largestPushes: Float64Array;
  readonly deviceBytes: number;
  readonly bytesPerStep: number;
  readonly longestBatch: number = 32;
  private readonly problem: WaveProblem;
  private readonly halo: readonly HaloSlot[];
  private readonly loads: LoadTable;
  private readonly slotForces: Float64Array;
  private readonly fields: readonly CpuPart[];
  private readonly operator: ElementOperator;
  private readonly views: CpuViews;
  private stepsDone: number = 0;

  constructor(problem: WaveProblem) {
    const split = partitionMesh(problem.mesh, problem.partitions);
    const nodeMap = createNodeMap(problem.basis.degree);
    const numberings = split.partitions.map(({ topology }) => plainNumbering(topology, nodeMap));
    const { parts, halo, loads, slotCount, largestPushes } = assemble(problem, split, numberings);
    this.problem = problem;
    this.parts = parts;
    this.halo = halo;
    this.loads = loads;
    this.slotForces = new Float64Array(3 * slotCount);
    this.largestPushes = largestPushes;
    this.fields = parts.map((part) => new CpuPart(problem, part));
    this.operator = new ElementOperator(problem.mesh, problem.basis);
    this.views = new CpuViews(problem, this.fields, this.operator);
    this.deviceBytes = this.fields.reduce((sum, field) => sum + field.bytes, 0);
    this.bytesPerStep = this.fields.reduce((sum, field) => sum + field.bytesPerStep, 0);
  }

  advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const { histories, probes } = this.problem;
    const readingsPerStep = READING_LENGTH * probes.length;
    const readings = new Float64Array(steps * readingsPerStep);
    const forces = this.fields.map(({ force }) => force);
    const [solids, fluids] = [false, true].map((fluid) => this.fields.filter(({ part }) => part.fluid === fluid));
    for (let step = 0; step < steps; step++) {
      for (const field of this.fields) field.computeForce(this.operator);
      sumOverCopies(this.halo, forces, 3);
      this.spreadLoads(amplitudes.subarray(step * histories));
      // The fluid feels the solid's displacement at this step's time, and the solid the pressure that follows from it.
      for (const field of solids) field.touch(this.slotForces);
      for (const field of fluids) field.update(this.slotForces);
      for (const field of fluids) field.touch(this.slotForces);
      for (const field of solids) field.update(this.slotForces);
      for (const field of this.fields) field.readProbes(readings.subarray(step * readingsPerStep));
      this.views.afterStep(++this.stepsDone);
    }
    const extremes = combineExtremes(this.fields.map((field, partition) => field.extremes(partition)));
    // Through the event loop, so that the host hears a pause or a cancel between batches.
    return new Promise((resolve) => setTimeout(resolve, 0, { readings, extremes }));
  }

  private spreadLoads(amplitudes: Float64Array): void {
    const { basis } = this.problem;
    const { elements, starts, histories, records } = this.loads;
    const length = 3 * basis.size ** 3;
    for (let at = 0; at < elements.length; at++) {
      const forces = this.slotForces.subarray(length * at, length * (at + 1)).fill(0);
      for (let row = starts[at]; row < starts[at + 1]; row++) {
        const amplitude = amplitudes[histories[row]];
        if (amplitude !== 0) addNodalForces(basis, records, row, amplitude, forces);
      }
    }
  }

  readFrame(): Promise<PackedField[]> {
    return Promise.resolve(this.views.frame());
  }

  readPeaks(): ReturnType<Executor['readPeaks']> {
    return Promise.resolve(this.views.peaks());
  }

  readState(): Promise<FieldState[]> {
    return Promise.resolve(
      this.fields.map(({ displacement, change }) => ({ displacement: displacement.slice(), change: change.slice() })),
    );
  }

  writeState(state: readonly FieldState[]): void {
    this.fields.forEach((field, partition) => {
      field.displacement.set(state[partition].displacement);
      field.change.set(state[partition].change);
      // A fluid remembers w at its contacts.
      field.touch(this.slotForces);
    });
  }

  dispose(): void {
    // The arrays go with the object.
  }
}
