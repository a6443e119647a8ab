import { sum } from 'd3-array';
import type { Assembly, Part } from '../assembly.ts';
import {
  type Batch,
  type Executor,
  type FieldExtremes,
  type FieldState,
  READING_LENGTH,
  type WaveProblem,
} from '../executor.ts';
import { combineExtremes } from '../growth.ts';
import { addNodalForces, type LoadTable } from '../loads.ts';
import { regionOf, type StateRegion } from '../state.ts';
import type { PackedField } from '../views.ts';
import type { CpuViews } from './cpu-views.ts';
import type { HostField } from './host-field.ts';

interface SteppedField extends HostField {
  readonly bytesPerStep: number;
  readonly state: readonly ArrayBufferView[];
  extremes(partition: number): FieldExtremes;
}

/** The order of a step on the CPU, in either precision. */
export abstract class HostExecutor<Field extends SteppedField> implements Executor {
  stepsDone: number = 0;
  readonly parts: readonly Part[];
  readonly largestPushes: Float64Array;
  readonly probeUnits: Float64Array;
  abstract readonly deviceBytes: number;
  abstract readonly longestBatch: number;
  protected readonly problem: WaveProblem;
  protected readonly slotForces: Float64Array;
  protected abstract readonly fields: readonly Field[];
  protected abstract readonly views: CpuViews;
  private readonly loads: LoadTable;

  constructor(problem: WaveProblem, { parts, loads, slotCount, largestPushes }: Assembly) {
    this.problem = problem;
    this.parts = parts;
    this.loads = loads;
    this.slotForces = new Float64Array(3 * slotCount);
    this.largestPushes = largestPushes;
    this.probeUnits = new Float64Array(problem.probes.length).fill(1);
  }

  get bytesPerStep(): number {
    return sum(this.fields, (field) => field.bytesPerStep);
  }

  get state(): StateRegion[] {
    return [regionOf([...this.fields.flatMap((field) => field.state), ...this.views.state])];
  }

  abstract dispose(): void;

  protected abstract beginStep(): void;

  /** Called once the slots hold the forces on it. */
  protected abstract stepField(field: Field): void;

  advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const { histories, probes } = this.problem;
    const readingsPerStep = READING_LENGTH * probes.length;
    const readings = new Float64Array(steps * readingsPerStep);
    const [solids, fluids] = [false, true].map((fluid) => this.fields.filter(({ part }) => part.fluid === fluid));
    for (let step = 0; step < steps; step++) {
      this.beginStep();
      this.spreadLoads(amplitudes.subarray(step * histories));
      // The fluid feels the solid's displacement at this step's time, and the solid the pressure that follows from it.
      for (const field of solids) field.touch(this.slotForces);
      for (const field of fluids) this.stepField(field);
      for (const field of fluids) field.touch(this.slotForces);
      for (const field of solids) this.stepField(field);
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
