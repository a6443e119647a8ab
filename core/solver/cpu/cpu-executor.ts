import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { partitionMesh } from '../../mesh/partition.ts';
import { assemble, type Part } from '../assembly.ts';
import { type Batch, type Executor, type FieldState, READING_LENGTH, type WaveProblem } from '../executor.ts';
import { combineExtremes } from '../growth.ts';
import { type HaloSlot, sumOverCopies } from '../halo.ts';
import type { PackedField } from '../views.ts';
import { CpuPart } from './cpu-part.ts';
import { CpuViews } from './cpu-views.ts';
import { ElementOperator } from './element-operator.ts';

/** The plain float64 executor: the oracle for every GPU kernel. */
export class CpuExecutor implements Executor {
  readonly parts: readonly Part[];
  readonly deviceBytes: number;
  readonly bytesPerStep: number;
  readonly longestBatch: number = 32;
  private readonly problem: WaveProblem;
  private readonly halo: readonly HaloSlot[];
  private readonly fields: readonly CpuPart[];
  private readonly operator: ElementOperator;
  private readonly views: CpuViews;
  private stepsDone: number = 0;

  constructor(problem: WaveProblem) {
    const split = partitionMesh(problem.mesh, problem.partitions);
    const nodeMap = createNodeMap(problem.basis.degree);
    const numberings = split.partitions.map(({ topology }) => plainNumbering(topology, nodeMap));
    const { parts, halo } = assemble(problem, split, numberings);
    this.problem = problem;
    this.parts = parts;
    this.halo = halo;
    this.fields = parts.map((part) => new CpuPart(part));
    this.operator = new ElementOperator(problem.mesh, problem.basis);
    this.views = new CpuViews(problem, this.fields, this.operator);
    this.deviceBytes = this.fields.reduce((sum, field) => sum + field.bytes, 0);
    this.bytesPerStep = this.fields.reduce((sum, field) => sum + field.bytesPerStep, 0);
  }

  advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const { dt, loads, probes } = this.problem;
    const readingsPerStep = READING_LENGTH * probes.length;
    const readings = new Float64Array(steps * readingsPerStep);
    const forces = this.fields.map(({ force }) => force);
    for (let step = 0; step < steps; step++) {
      for (const field of this.fields) field.computeForce(this.operator);
      sumOverCopies(this.halo, forces, 3);
      for (const field of this.fields) {
        field.update(dt, amplitudes.subarray(step * loads.length));
        field.readProbes(readings.subarray(step * readingsPerStep));
      }
      this.views.afterStep(++this.stepsDone);
    }
    const extremes = combineExtremes(this.fields.map((field, partition) => field.extremes(partition)));
    // Through the event loop, so that the host hears a pause or a cancel between batches.
    return new Promise((resolve) => setTimeout(resolve, 0, { readings, extremes }));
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
    });
  }

  dispose(): void {
    // The arrays go with the object.
  }
}
