import { sum } from 'd3-array';
import type { Part } from '../assembly.ts';
import { HostField } from '../cpu/host-field.ts';
import type { FieldExtremes, FieldState, WaveProblem } from '../executor.ts';
import { SYMMETRIC_LENGTH, symmetricTimes } from '../symmetric.ts';
import { coefficientUnit, fieldUnit, type Units } from '../units.ts';
import type { Block } from './blocks.ts';
import { GroupWriter } from './groups.ts';
import { type Heap, writeRecord } from './heap.ts';
import * as at from './layout.ts';
import type { Task } from './schedule.ts';

const STRIDE = at.POINT / 4;
const CHANGE = at.POINT_CHANGE / 4;
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
] as const;

/** One partition in the kernels' memory. */
export class SimdPart extends HostField<Float32Array> {
  /** Each group's address, and its elements by their positions in the partition. */
  readonly groups: { readonly address: number; readonly lanes: readonly number[] }[] = [];
  readonly bytesPerStep: number;
  readonly state: readonly ArrayBufferView[];
  readonly #dashpots: Float32Array;
  readonly #memories: readonly Float32Array[];
  /** The tasks that step points, with where they leave their largest values. */
  readonly #steppers: { readonly points: Block['points']; readonly largest: Float32Array }[] = [];

  /** Fills `records`, one for each task. */
  constructor(
    problem: WaveProblem,
    part: Part,
    heap: Heap,
    units: Units,
    work: { blocks: readonly Block[]; tasks: readonly Task[]; records: Uint32Array },
  ) {
    const values = heap.floats(STRIDE * (part.numbering.pointCount + 1));
    super(part, problem.dt, {
      displacement: values,
      change: values.subarray(CHANGE),
      stride: STRIDE,
      unit: fieldUnit(units, part),
    });
    const factor = problem.dt ** 2 * coefficientUnit(units, part.fluid) * units.length;
    part.mass.forEach((mass, point) => (this.change[STRIDE * point + 3] = factor / mass));
    this.#dashpots = this.#writeDashpots(heap);
    const writer = new GroupWriter(problem, part, heap, units, values.byteOffset);
    const absorbing = [...part.damping.points];
    let row = 0;
    const dashpotEnds = work.blocks.map(({ points }) => {
      while (absorbing[row] < points[1]) row++;
      return this.#dashpots.byteOffset + at.DASHPOT * row;
    });
    work.tasks.forEach(({ block, stepsPoints, waits }, task) => {
      const { records } = work;
      const { elements, points } = work.blocks[block];
      const list = heap.words(waits.length);
      list.set(waits.map((other) => records.byteOffset + at.TASK * other));
      writeRecord(records, at.TASK * task, {
        [at.TASK_FIRST_WAIT]: list.byteOffset,
        [at.TASK_END_WAIT]: list.byteOffset + list.byteLength,
      });
      if (!stepsPoints) return writeRecord(records, at.TASK * task, this.#writeGroups(heap, writer, elements));
      this.#steppers.push({
        points,
        largest: new Float32Array(records.buffer, records.byteOffset + at.TASK * task + at.TASK_LARGEST, 8),
      });
      writeRecord(records, at.TASK * task, {
        [at.TASK_FIRST_POINT]: values.byteOffset + at.POINT * points[0],
        [at.TASK_END_POINT]: values.byteOffset + at.POINT * points[1],
        [at.TASK_FIRST_DASHPOT]: dashpotEnds[block - 1] ?? this.#dashpots.byteOffset,
        [at.TASK_END_DASHPOT]: dashpotEnds[block],
      });
    });
    // The points are read and written once for their forces, and once more to be stepped.
    this.bytesPerStep =
      4 * values.byteLength +
      2 * this.#dashpots.byteLength +
      writer.bytesRead +
      sum(writer.written, ({ byteLength }) => byteLength);
    this.state = [values, this.#dashpots, this.lastChange, ...writer.written];
    this.#memories = writer.memories;
  }

  restart(part: Part, units: Units): void {
    this.restartAs(part, fieldUnit(units, part));
    this.#noteChangeAtDashpots();
    for (const memory of this.#memories) memory.fill(0);
  }

  /** Adds the forces from outside the elements to w, before the kernels add theirs and the dashpots act on the whole. */
  push(slotForces: Float64Array): void {
    const {
      pushes: { points, starts, slots },
      mass,
    } = this.part;
    for (let row = 0; row < points.length; row++) {
      const factor = this.dt ** 2 / (mass[points[row]] * this.unit);
      for (let axis = 0; axis < 3; axis++) {
        let force = 0;
        for (let term = starts[row]; term < starts[row + 1]; term++) force += slotForces[3 * slots[term] + axis];
        this.change[STRIDE * points[row] + axis] += factor * force;
      }
    }
  }

  extremes(partition: number): FieldExtremes {
    let [displacement, change, points] = [0, 0, this.#steppers[0].points];
    for (const stepper of this.#steppers) {
      const own = Math.max(...stepper.largest.subarray(4));
      displacement = Math.max(displacement, ...stepper.largest.subarray(0, 4));
      if (!(own <= change) && !Number.isNaN(change)) [change, points] = [own, stepper.points];
    }
    const offset = this.change
      .subarray(STRIDE * points[0], STRIDE * points[1])
      .findIndex((value, n) => n % STRIDE < 3 && Object.is(Math.abs(value), change));
    const metres = this.unit / this.part.scale;
    return {
      displacement: metres * displacement,
      change: metres * change,
      partition,
      point: points[0] + Math.floor(Math.max(offset, 0) / STRIDE),
    };
  }

  override writeState(state: FieldState): void {
    super.writeState(state);
    this.#noteChangeAtDashpots();
  }

  #noteChangeAtDashpots(): void {
    this.part.damping.points.forEach((point, row) =>
      this.#dashpots.set(
        this.change.subarray(STRIDE * point, STRIDE * point + 3),
        (at.DASHPOT * row + at.DASHPOT_CHANGE) / 4,
      ),
    );
  }

  #writeDashpots(heap: Heap): Float32Array {
    const { points, matrices } = this.part.damping;
    const floats = heap.floats((at.DASHPOT / 4) * points.length);
    const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
    points.forEach((point, row) => {
      AXES.forEach((axis, column) =>
        floats.set(symmetricTimes(matrices, SYMMETRIC_LENGTH * row, axis), (at.DASHPOT * row + at.VECTOR * column) / 4),
      );
      words[(at.DASHPOT * row + at.DASHPOT_POINT) / 4] = this.displacement.byteOffset + at.POINT * point;
    });
    return floats;
  }

  #writeGroups(heap: Heap, writer: GroupWriter, elements: Uint32Array): Record<number, number> {
    const groups = writer.groupsOf(elements);
    const records = heap.words((at.GROUP / 4) * groups.length);
    groups.forEach((lanes, group) => {
      writeRecord(records, at.GROUP * group, writer.write(lanes));
      this.groups.push({ address: records.byteOffset + at.GROUP * group, lanes });
    });
    return { [at.TASK_FIRST_GROUP]: records.byteOffset, [at.TASK_END_GROUP]: records.byteOffset + records.byteLength };
  }
}
