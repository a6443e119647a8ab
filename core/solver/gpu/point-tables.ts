import type { MeshPart, Part } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';
import { LOAD_VECTORS, loadRecordLength, type LoadTable } from '../loads.ts';
import type { ProbeRows } from '../probes.ts';
import { SYMMETRIC_LENGTH } from '../symmetric.ts';
import type { BufferPool } from './buffers.ts';
import { fieldUnit, forceUnit, type Units } from '../units.ts';

/** The buffers that probe-rows.wgsl names. */
export function uploadProbeRows(
  pool: BufferPool,
  { outputs, starts, points, weights }: ProbeRows,
): Record<string, GPUBuffer> {
  const rows = new Uint32Array(3 * outputs.length);
  outputs.forEach((output, row) => rows.set([output, starts[row], starts[row + 1]], 3 * row));
  const terms = new Uint32Array(2 * points.length);
  const termFloats = new Float32Array(terms.buffer);
  points.forEach((point, term) => {
    terms[2 * term] = point;
    termFloats[2 * term + 1] = weights[term];
  });
  return { rows: pool.upload(rows), terms: pool.upload(terms) };
}

/** The table of loads.wgsl. */
export function uploadLoads(
  pool: BufferPool,
  { basis }: WaveProblem,
  loads: LoadTable,
  units: Units,
): Record<string, GPUBuffer> {
  const length = loadRecordLength(basis);
  const records = new Float32Array((length + 1) * loads.histories.length);
  const words = new Uint32Array(records.buffer);
  loads.inFluid.forEach((fluid, index) => {
    const unit = forceUnit(units, fluid);
    for (let load = loads.starts[index]; load < loads.starts[index + 1]; load++) {
      const first = (length + 1) * load;
      for (let at = 0; at < length; at++)
        records[first + at] = loads.records[length * load + at] / (at < LOAD_VECTORS ? unit : 1);
      words[first + length] = loads.histories[load];
    }
  });
  const starts = loads.starts.map((load) => loads.starts.length + (length + 1) * load);
  return { loads: pool.upload(starts, records) };
}

/** What turns a force on the device into one of a part's field, over and above the SI response. */
function responseFactor(part: MeshPart, units: Units): number {
  return forceUnit(units, part.fluid) / fieldUnit(units, part);
}

/** The tables of push.wgsl. */
export function uploadPushes(pool: BufferPool, part: Part, units: Units): Record<string, GPUBuffer> {
  const { points, starts, slots, responses } = part.pushes;
  const factor = responseFactor(part, units);
  const stride = 3 + SYMMETRIC_LENGTH;
  const words = new Uint32Array(stride * points.length);
  const floats = new Float32Array(words.buffer);
  points.forEach((point, row) => {
    words.set([point, starts[row], starts[row + 1]], stride * row);
    for (let at = 0; at < SYMMETRIC_LENGTH; at++)
      floats[stride * row + 3 + at] = factor * responses[SYMMETRIC_LENGTH * row + at];
  });
  return { pushed_points: pool.upload(words), pushed_slots: pool.upload(slots) };
}

/** `contacts` of contact.wgsl. */
export function uploadContacts(pool: BufferPool, part: Part, dt: number, units: Units): GPUBuffer {
  const factor = fieldUnit(units, part) / forceUnit(units, !part.fluid) / (part.fluid ? dt * dt : 1);
  const words = new Uint32Array(8 * part.contacts.length);
  const floats = new Float32Array(words.buffer);
  part.contacts.forEach(({ area, point, slot }, row) => {
    for (let axis = 0; axis < 3; axis++) floats[8 * row + axis] = factor * area[axis];
    words.set([point, slot], 8 * row + 3);
  });
  return pool.upload(words);
}

/** `point_weights` of step-patch.wgsl and step-rim.wgsl. */
export function uploadPointWeights(pool: BufferPool, part: MeshPart, dt: number, units: Units): GPUBuffer {
  const { mass } = part;
  const factor = dt * dt * responseFactor(part, units);
  const buffer = pool.zeros(4 * mass.length);
  // A piece at a time, since fresh memory costs more than the divisions do.
  const weights = new Float32Array(Math.min(mass.length, 2 ** 18));
  for (let first = 0; first < mass.length; first += weights.length) {
    const piece = mass.subarray(first, first + weights.length);
    invert(piece, factor, weights);
    pool.write(buffer, weights.subarray(0, piece.length), 4 * first);
  }
  return buffer;
}

function invert(masses: Float64Array, factor: number, weights: Float32Array): void {
  for (let at = 0; at < masses.length; at++) weights[at] = masses[at] === 0 ? 0 : factor / masses[at];
}
