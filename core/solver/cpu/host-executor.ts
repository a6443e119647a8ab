import { sum } from 'd3-array';
import type { Vec3 } from '../../model/vector.ts';
import { assembleRun, type Assembly, type MeshAssembly, type Part } from '../assembly.ts';
import {
  type Batch,
  type Executor,
  type FieldExtremes,
  type FieldState,
  READING_LENGTH,
  type WaveProblem,
} from '../executor.ts';
import { combineExtremes, positionOfPoint } from '../growth.ts';
import { addNodalForces } from '../loads.ts';
import { regionOf, type StateRegion } from '../state.ts';
import type { PackedField } from '../views.ts';
import { CpuViews, type ChannelReader } from './cpu-views.ts';
import type { HostField } from './host-field.ts';

interface SteppedField extends HostField {
  readonly bytesPerStep: number;
  readonly state: readonly ArrayBufferView[];
  extremes(partition: number): FieldExtremes;
}

/** Work that waits for what it yields, which only other ranks give it cause to. */
export type Waits = Iterable<Promise<void>>;

/** The order of a step on the CPU, in either precision. */
export abstract class HostExecutor<Field extends SteppedField> implements Executor {
  stepsDone: number = 0;
  probeUnits: Float64Array;
  abstract readonly deviceBytes: number;
  abstract readonly longestBatch: number;
  protected problem: WaveProblem;
  protected slotForces: Float64Array;
  protected abstract readonly fields: readonly Field[];
  protected abstract views: CpuViews;
  protected abstract readonly readChannels: ChannelReader;
  protected readonly onMesh: MeshAssembly;
  private assembly: Assembly;

  constructor(problem: WaveProblem, onMesh: MeshAssembly) {
    this.problem = problem;
    this.onMesh = onMesh;
    this.assembly = assembleRun(problem, onMesh);
    this.slotForces = new Float64Array(3 * this.assembly.slotCount);
    this.probeUnits = new Float64Array(problem.probes.length).fill(1);
  }

  get parts(): readonly Part[] {
    return this.assembly.parts;
  }

  get largestPushes(): Float64Array {
    return this.assembly.largestPushes;
  }

  get bytesPerStep(): number {
    return sum(this.fields, (field) => field.bytesPerStep);
  }

  get state(): StateRegion[] {
    return [regionOf([...this.fields.flatMap((field) => field.state), ...this.views.state])];
  }

  abstract dispose(): void;

  /** Puts a field at rest, as this part. */
  protected abstract restartField(field: Field, part: Part): void;

  protected abstract beginStep(): Waits;

  /** Called once the slots hold the forces on it. */
  protected abstract stepField(field: Field): Waits;

  restart(problem: WaveProblem): Promise<void> {
    const hasSameViews = problem.views === this.problem.views;
    this.problem = problem;
    this.assembly = assembleRun(problem, this.onMesh);
    this.slotForces = new Float64Array(3 * this.assembly.slotCount);
    this.probeUnits = new Float64Array(problem.probes.length).fill(1);
    this.stepsDone = 0;
    this.fields.forEach((field, partition) => this.restartField(field, this.parts[partition]));
    if (hasSameViews) for (const values of this.views.state) values.fill(0);
    else this.views = new CpuViews(problem, this.fields, this.readChannels);
    return Promise.resolve();
  }

  async advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const { histories, probes } = this.problem;
    const probeStride = READING_LENGTH * steps;
    const readings = new Float64Array(probeStride * probes.length);
    const [solids, fluids] = [false, true].map((fluid) => this.fields.filter(({ part }) => part.fluid === fluid));
    for (let step = 0; step < steps; step++) {
      for (const wait of this.beginStep()) await wait;
      this.spreadLoads(amplitudes.subarray(step * histories));
      // The fluid feels the solid's displacement at this step's time, and the solid the pressure that follows from it.
      for (const field of solids) field.touch(this.slotForces);
      for (const field of fluids) for (const wait of this.stepField(field)) await wait;
      for (const field of fluids) field.touch(this.slotForces);
      for (const field of solids) for (const wait of this.stepField(field)) await wait;
      for (const field of this.fields) field.readProbes(readings.subarray(READING_LENGTH * step), probeStride);
      this.views.afterStep(++this.stepsDone);
    }
    const extremes = combineExtremes(this.fields.map((field, partition) => field.extremes(partition)));
    if (this.problem.share) return { readings, extremes };
    // Through the event loop, so that the host hears a pause or a cancel between batches.
    return new Promise((resolve) => setTimeout(resolve, 0, { readings, extremes }));
  }

  private spreadLoads(amplitudes: Float64Array): void {
    const { basis } = this.problem;
    const { elements, starts, histories, records } = this.assembly.loads;
    const length = 3 * basis.size ** 3;
    for (let at = 0; at < elements.length; at++) {
      const forces = this.slotForces.subarray(length * at, length * (at + 1)).fill(0);
      for (let row = starts[at]; row < starts[at + 1]; row++) {
        const amplitude = amplitudes[histories[row]];
        if (amplitude !== 0) addNodalForces(basis, records, row, amplitude, forces);
      }
    }
  }

  positionOf({ partition, point }: FieldExtremes): Promise<Vec3> {
    return Promise.resolve(positionOfPoint(this.problem, this.parts[partition], point));
  }

  readFrame(): Promise<PackedField[]> {
    return Promise.resolve(this.views.frame());
  }

  readPeaks(): ReturnType<Executor['readPeaks']> {
    return Promise.resolve(this.views.peaks());
  }

  readEnergy(): Promise<number> {
    const { dt } = this.problem;
    const energyOf = (field: Field): number => {
      const [{ mass, fluid }, { displacement, change }] = [field.part, field.readState()];
      const twice = sum(fluid ? change : displacement, (value, at) => value && value ** 2 * mass[Math.floor(at / 3)]);
      return twice / 2 / dt ** (fluid ? 4 : 2);
    };
    return Promise.resolve(sum(this.fields, energyOf));
  }

  readState(): Promise<FieldState[]> {
    return Promise.resolve(this.fields.map((field) => field.readState()));
  }

  writeState(state: readonly FieldState[]): void {
    this.fields.forEach((field, partition) => {
      field.writeState(state[partition]);
      // A fluid remembers w at its contacts.
      field.touch(this.slotForces);
    });
  }
}
