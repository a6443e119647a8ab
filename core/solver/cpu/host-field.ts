import type { Part } from '../assembly.ts';
import type { FieldState } from '../executor.ts';

type Values = Float32Array | Float64Array;

/** x, y and z of point p begin at `stride * p`, and are in multiples of `unit`. */
interface Storage<Kept extends Values> {
  readonly displacement: Kept;
  readonly change: Kept;
  readonly stride: number;
  readonly unit: number;
}

/** One partition's field in the host's memory, with the parts of a step that touch only a few of its points. */
export class HostField<Kept extends Values = Values> implements Storage<Kept> {
  part: Part;
  readonly displacement: Kept;
  readonly change: Kept;
  readonly stride: number;
  unit: number;
  protected readonly dt: number;
  /** In a fluid, w at each contact a step ago. */
  protected readonly lastChange: Float64Array;

  constructor(part: Part, dt: number, storage: Storage<Kept>) {
    this.part = part;
    this.dt = dt;
    ({ displacement: this.displacement, change: this.change, stride: this.stride, unit: this.unit } = storage);
    this.lastChange = new Float64Array(part.contacts.length);
  }

  /** Goes back to rest, as the same partition with other forces and probes. */
  protected restartAs(part: Part, unit: number): void {
    const { displacement, change, stride } = this;
    this.part = part;
    this.unit = unit;
    this.lastChange.fill(0);
    for (let at = 0; at < change.length; at += stride) {
      for (let axis = 0; axis < 3; axis++) displacement[at + axis] = change[at + axis] = 0;
    }
  }

  /** Writes the force on the other phase: a solid's before its step, and a fluid's after. */
  touch(slotForces: Float64Array): void {
    const { displacement: u, change, lastChange, dt, stride, unit } = this;
    this.part.contacts.forEach(({ point, slot, area }, contact) => {
      const at = stride * point;
      if (this.part.fluid) {
        const pressure = (unit * (lastChange[contact] - change[at])) / (dt * dt);
        lastChange[contact] = change[at];
        for (let axis = 0; axis < 3; axis++) slotForces[3 * slot + axis] = pressure * area[axis];
      } else {
        slotForces[3 * slot] = unit * (area[0] * u[at] + area[1] * u[at + 1] + area[2] * u[at + 2]);
      }
    });
  }

  readProbes(readings: Float64Array, probeStride: number): void {
    const { outputs, starts, points, weights } = this.part.probes;
    const { displacement, change, stride, unit } = this;
    for (let row = 0; row < outputs.length; row++) {
      for (let axis = 0; axis < 3; axis++) {
        let [u, w] = [0, 0];
        for (let term = starts[row]; term < starts[row + 1]; term++) {
          u += weights[term] * displacement[stride * points[term] + axis];
          w += weights[term] * change[stride * points[term] + axis];
        }
        readings[probeStride * outputs[row] + axis] = unit * u;
        readings[probeStride * outputs[row] + 3 + axis] = unit * w;
      }
    }
  }

  readState(): FieldState {
    const inSi = (values: Values): Float64Array =>
      new Float64Array(3 * this.part.numbering.pointCount).map(
        (_, at) => this.unit * values[this.stride * Math.floor(at / 3) + (at % 3)],
      );
    return { displacement: inSi(this.displacement), change: inSi(this.change) };
  }

  writeState(state: FieldState): void {
    for (const key of ['displacement', 'change'] as const) {
      state[key].forEach((value, at) => (this[key][this.stride * Math.floor(at / 3) + (at % 3)] = value / this.unit));
    }
  }
}
