import { sum } from 'd3-array';
import { elementPoints } from '../../mesh/numbering.ts';
import { splitAtSeam } from '../../mesh/partition.ts';
import type { Part } from '../assembly.ts';
import type { FieldExtremes, WaveProblem } from '../executor.ts';
import { relaxationWeights } from '../relaxation.ts';
import { mediaOf } from '../media.ts';
import { damperWeights } from '../sponge.ts';
import { SYMMETRIC_LENGTH, symmetricTimes } from '../symmetric.ts';
import type { ElementOperator } from './element-operator.ts';
import { HostField } from './host-field.ts';
import type { Memory } from './media.ts';

/** One partition's field, and the stages of a step on it. */
export class CpuPart extends HostField<Float64Array> {
  readonly force: Float64Array;
  readonly atSeam: Uint32Array;
  readonly interior: Uint32Array;
  private readonly points: Uint32Array;
  private readonly memories: readonly Memory[];

  constructor({ mesh, basis, dt }: WaveProblem, part: Part) {
    const { numbering, elements } = part;
    const [displacement, change] = [0, 1].map(() => new Float64Array(3 * numbering.pointCount));
    super(part, dt, { displacement, change, stride: 3, unit: 1 });
    this.force = new Float64Array(3 * numbering.pointCount);
    ({ atSeam: this.atSeam, interior: this.interior } = splitAtSeam(part));
    this.points = new Uint32Array(elements.length * numbering.nodeMap.nodeCount);
    elements.forEach((_, index) => elementPoints(numbering, index, this.pointsOf(index)));
    const media = mediaOf(mesh, basis);
    const weights = Float64Array.from(relaxationWeights(mesh.attenuation, dt));
    const nodes = basis.size ** 3;
    this.memories = Array.from(elements, (element): Memory => {
      const medium = media[element];
      return {
        relaxing:
          medium.defects.length > 0 ? { weights, memory: new Float64Array(2 * weights.length * nodes) } : undefined,
        damping: (medium.dampers ?? []).map((damper) => ({
          damper,
          ...damperWeights(damper, dt),
          memory: new Float64Array(3 * nodes),
        })),
      };
    });
  }

  private get memoryArrays(): Float64Array[] {
    return this.memories.flatMap(({ relaxing, damping }) => [relaxing, ...damping].flatMap((one) => one?.memory ?? []));
  }

  private get memoryBytes(): number {
    return sum(this.memoryArrays, ({ byteLength }) => byteLength);
  }

  get state(): ArrayBufferView[] {
    return [this.displacement, this.change, this.lastChange, ...this.memoryArrays];
  }

  get bytes(): number {
    return 3 * this.force.byteLength + this.part.mass.byteLength + this.points.byteLength + this.memoryBytes;
  }

  /** u is read twice and written once; w, the force and the memory are each read and written; the mass and the table are read. */
  get bytesPerStep(): number {
    return 7 * this.force.byteLength + this.part.mass.byteLength + this.points.byteLength + 2 * this.memoryBytes;
  }

  restart(part: Part): void {
    this.restartAs(part, 1);
    for (const memory of this.memoryArrays) memory.fill(0);
  }

  pointsOf(index: number): Uint32Array {
    const { nodeCount } = this.part.numbering.nodeMap;
    return this.points.subarray(index * nodeCount, (index + 1) * nodeCount);
  }

  /** Adds K u of some of the elements to the force. */
  addForces(operator: ElementOperator, indices: Uint32Array): void {
    const { elements } = this.part;
    for (const index of indices)
      operator.addForce(elements[index], this.pointsOf(index), this.displacement, this.force, this.memories[index]);
  }

  /** Completes a step, once `force` holds every partition's share. */
  update(slotForces: Float64Array): void {
    const { displacement, change, force, dt } = this;
    const { mass, damping } = this.part;
    // The force's array takes the new w, since absorbing points need the old one too.
    for (let at = 0, point = 0; point < mass.length; point++) {
      const factor = (dt * dt) / mass[point];
      for (let axis = 0; axis < 3; axis++, at++) force[at] = change[at] - factor * force[at];
    }
    damping.points.forEach((point, row) => {
      const at = 3 * point;
      const damped = symmetricTimes(damping.matrices, SYMMETRIC_LENGTH * row, [
        force[at] + change[at],
        force[at + 1] + change[at + 1],
        force[at + 2] + change[at + 2],
      ]);
      for (let axis = 0; axis < 3; axis++) force[at + axis] = damped[axis] - change[at + axis];
    });
    change.set(force);
    this.push(slotForces);
    for (let at = 0; at < change.length; at++) displacement[at] += change[at];
  }

  private push(slotForces: Float64Array): void {
    const { points, starts, slots, responses } = this.part.pushes;
    points.forEach((point, row) => {
      const total: [number, number, number] = [0, 0, 0];
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        for (let axis = 0; axis < 3; axis++) total[axis] += slotForces[3 * slots[at] + axis];
      }
      const by = symmetricTimes(responses, SYMMETRIC_LENGTH * row, total);
      for (let axis = 0; axis < 3; axis++) this.change[3 * point + axis] += by[axis];
    });
  }

  extremes(partition: number): FieldExtremes {
    let [displacement, change, point] = [0, 0, 0];
    for (let at = 0; at < this.change.length && !Number.isNaN(change); at++) {
      displacement = Math.max(displacement, Math.abs(this.displacement[at]));
      if (Math.abs(this.change[at]) <= change) continue;
      change = Math.abs(this.change[at]);
      point = Math.floor(at / 3);
    }
    return { displacement: displacement / this.part.scale, change: change / this.part.scale, partition, point };
  }
}
