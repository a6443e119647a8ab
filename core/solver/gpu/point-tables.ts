import type { Part } from '../assembly.ts';
import type { ProbeRows } from '../probes.ts';
import type { BufferPool } from './buffers.ts';
import type { Units } from './units.ts';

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

/** The tables of loads.wgsl. */
export function uploadPushes(pool: BufferPool, part: Part, units: Units): Record<string, GPUBuffer> {
  const loadedPoints = new Uint32Array(3 * part.pushes.size);
  const pushes = new Uint32Array(4 * [...part.pushes.values()].reduce((sum, list) => sum + list.length, 0));
  const pushFloats = new Float32Array(pushes.buffer);
  let [row, end] = [0, 0];
  for (const [point, list] of part.pushes) {
    loadedPoints.set([point, end, end + list.length], 3 * row++);
    for (const { load, by } of list) {
      for (let axis = 0; axis < 3; axis++) pushFloats[4 * end + axis] = by[axis] / units.displacement;
      pushes[4 * end++ + 3] = load;
    }
  }
  return { loaded_points: pool.upload(loadedPoints), pushes: pool.upload(pushes) };
}

/** dt² / m at each point, in the units that turn the kernels' K u into a change of w. */
export function uploadInverseMass(pool: BufferPool, { mass }: Part, dt: number, units: Units): GPUBuffer {
  const factor = dt * dt * units.modulus * units.length;
  const inverse = new Float32Array(mass.length);
  for (let point = 0; point < mass.length; point++) inverse[point] = mass[point] && factor / mass[point];
  return pool.upload(inverse);
}
