import type { Assembly, Part } from '../assembly.ts';
import { READING_LENGTH, type WaveProblem } from '../executor.ts';
import { chooseUnits, fieldUnit, type Units } from '../units.ts';
import type { BufferPool } from './buffers.ts';
import type { GpuContext, GpuPart } from './gpu-part.ts';
import { fieldKernels, workgroupsFor } from './kernel-sources.ts';
import { STEP_STRIDE } from './kernel.ts';
import { uploadContacts, uploadLoads, uploadProbeRows, uploadPushes } from './point-tables.ts';
import { type Stage, stageOf } from './stages.ts';
import { loadWorkOf, POINT_WORK } from './work.ts';

/** The field is searched for growth after each batch; over this many steps, that costs under 1 %. */
const MOST_STEPS = 128;
const MOST_BATCH_BYTES = 16 * 2 ** 20;

/** A partition's dispatches for one run. */
export interface RunPart extends GpuPart {
  /** Writes the force on the other phase: a solid's before its step, and a fluid's after. */
  readonly touch: readonly Stage[];
}

/** What a run's sources and receivers add to a mesh on the device. */
export interface GpuRun {
  readonly problem: WaveProblem;
  readonly assembly: Assembly;
  readonly pool: BufferPool;
  readonly units: Units;
  readonly probeUnits: Float64Array;
  readonly longestBatch: number;
  /** By their names in the shaders. */
  readonly buffers: Readonly<Record<'slot_forces' | 'amplitudes' | 'readings', GPUBuffer>>;
  /** Where the batches' readings arrive, by turns. */
  readonly landings: readonly ArrayBuffer[];
  readonly parts: readonly RunPart[];
}

export async function createGpuRun(
  { kernels, variant, units: scales }: GpuContext,
  gpuParts: readonly GpuPart[],
  { problem, assembly, pool }: Pick<GpuRun, 'problem' | 'assembly' | 'pool'>,
): Promise<GpuRun> {
  const { basis, dt, histories } = problem;
  const readingsPerStep = READING_LENGTH * problem.probes.length;
  const stepsThatFit = Math.floor(MOST_BATCH_BYTES / (4 * Math.max(readingsPerStep, histories)));
  const longestBatch = Math.max(1, Math.min(MOST_STEPS, stepsThatFit));
  const stepRecords = new Uint32Array((longestBatch * STEP_STRIDE) / 4);
  for (let step = 0; step < longestBatch; step++) {
    stepRecords.set([step * histories, step * readingsPerStep], (step * STEP_STRIDE) / 4);
  }
  const units = variant.policy.scaled ? chooseUnits(scales, assembly.largestPushes) : scales;
  const shared = {
    ...uploadLoads(pool, problem, assembly.loads, units),
    slot_forces: pool.zeros(16 * assembly.slotCount),
    amplitudes: pool.zeros(4 * longestBatch * histories),
    readings: pool.zeros(4 * longestBatch * readingsPerStep),
    this_step: pool.uniform(stepRecords),
  };

  async function createPart(gpuPart: GpuPart, part: Part): Promise<RunPart> {
    const { format } = gpuPart.field;
    const { pushes, probes, contacts } = part;
    const buffers = {
      ...shared,
      ...gpuPart.field.buffers,
      ...uploadPushes(pool, part, units),
      ...uploadProbeRows(pool, probes),
      contacts: pool.kept(uploadContacts(pool, part, dt, units)),
    };
    const sources = fieldKernels(format, basis);
    const pushWork = POINT_WORK.push(pushes.points.length, pushes.slots.length, format);
    const loadWork = loadWorkOf(basis, assembly.loads, pushes);
    const probeWork = POINT_WORK.probes(probes.outputs.length, probes.points.length, format);
    const contactWork = POINT_WORK.contact(contacts.length, 0, format);
    const [push, read, touch] = await Promise.all([
      stageOf(kernels, sources.push, buffers, workgroupsFor(pushes.points.length), {
        bytes: pushWork.bytes + loadWork.bytes,
        flops: pushWork.flops + loadWork.flops,
      }),
      stageOf(kernels, sources.probes, buffers, probes.outputs.length, probeWork),
      stageOf(kernels, sources.contact, buffers, workgroupsFor(contacts.length), contactWork),
    ]);
    return { ...gpuPart, update: [...gpuPart.update, ...push, ...read], touch };
  }

  const probeUnits = new Float64Array(problem.probes.length);
  for (const part of assembly.parts) {
    for (const output of part.probes.outputs) probeUnits[output] = fieldUnit(units, part);
  }
  const landings = [0, 1].map(() => new ArrayBuffer(shared.readings.size));
  const parts = await Promise.all(gpuParts.map((gpuPart, at) => createPart(gpuPart, assembly.parts[at])));
  return { problem, assembly, pool, units, probeUnits, longestBatch, buffers: shared, landings, parts };
}
