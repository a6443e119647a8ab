import { elementPoints } from '../../mesh/numbering.ts';
import type { Part } from '../assembly.ts';
import { type FieldExtremes, type FieldState, READING_LENGTH } from '../executor.ts';
import { SYMMETRIC_LENGTH, symmetricTimes } from '../symmetric.ts';
import type { ElementOperator } from './element-operator.ts';

/** One partition's field, and the stages of a step on it. */
export class CpuPart implements FieldState {
  readonly part: Part;
  readonly displacement: Float64Array;
  readonly change: Float64Array;
  readonly force: Float64Array;
  private readonly points: Uint32Array;

  constructor(part: Part) {
    const { numbering, elements } = part;
    this.part = part;
    this.displacement = new Float64Array(3 * numbering.pointCount);
    this.change = new Float64Array(3 * numbering.pointCount);
    this.force = new Float64Array(3 * numbering.pointCount);
    this.points = new Uint32Array(elements.length * numbering.nodeMap.nodeCount);
    elements.forEach((_, index) => elementPoints(numbering, index, this.pointsOf(index)));
  }

  get bytes(): number {
    return 3 * this.force.byteLength + this.part.mass.byteLength + this.points.byteLength;
  }

  /** u is read twice and written once; w and the force are each read and written; the mass and the table are read. */
  get bytesPerStep(): number {
    return 7 * this.force.byteLength + this.part.mass.byteLength + this.points.byteLength;
  }

  pointsOf(index: number): Uint32Array {
    const { nodeCount } = this.part.numbering.nodeMap;
    return this.points.subarray(index * nodeCount, (index + 1) * nodeCount);
  }

  /** force = K u, from this partition's elements. */
  computeForce(operator: ElementOperator): void {
    const { elements } = this.part;
    this.force.fill(0);
    for (let index = 0; index < elements.length; index++) {
      operator.addForce(elements[index], this.pointsOf(index), this.displacement, this.force);
    }
  }

  /** Completes a step, once `force` holds every partition's share. */
  update(dt: number, amplitudes: Float64Array): void {
    const { displacement, change, force } = this;
    const { mass, damping, pushes } = this.part;
    // The force's array takes the new w, since absorbing points need the old one too.
    for (let at = 0, point = 0; point < mass.length; point++) {
      const factor = (dt * dt) / mass[point];
      for (let axis = 0; axis < 3; axis++, at++) force[at] = change[at] - factor * force[at];
    }
    damping.rows.forEach((row, point) => {
      const at = 3 * point;
      const damped = symmetricTimes(damping.matrices, SYMMETRIC_LENGTH * row, [
        force[at] + change[at],
        force[at + 1] + change[at + 1],
        force[at + 2] + change[at + 2],
      ]);
      for (let axis = 0; axis < 3; axis++) force[at + axis] = damped[axis] - change[at + axis];
    });
    pushes.forEach((list, point) => {
      for (const { load, by } of list) {
        for (let axis = 0; axis < 3; axis++) force[3 * point + axis] += amplitudes[load] * by[axis];
      }
    });
    change.set(force);
    for (let at = 0; at < change.length; at++) displacement[at] += change[at];
  }

  readProbes(readings: Float64Array): void {
    const { outputs, starts, points, weights } = this.part.probes;
    outputs.forEach((output, row) => {
      for (let term = starts[row]; term < starts[row + 1]; term++) {
        for (let axis = 0; axis < 3; axis++) {
          readings[READING_LENGTH * output + axis] += weights[term] * this.displacement[3 * points[term] + axis];
          readings[READING_LENGTH * output + 3 + axis] += weights[term] * this.change[3 * points[term] + axis];
        }
      }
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
    return { displacement, change, partition, point };
  }
}
