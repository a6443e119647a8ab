import type { Assembly, Part } from '../assembly.ts';
import { READING_LENGTH, type WaveProblem } from '../executor.ts';
import { chooseUnits, fieldUnit, type Units } from '../units.ts';
import type { BufferPool, Loan } from './buffers.ts';
import type { GpuContext, GpuPart } from './gpu-part.ts';
import { fieldKernels, PROBE_THREADS, workgroupsFor } from './kernel-sources.ts';
import { type KernelSource, STEP_STRIDE } from './kernel.ts';
import { uploadContacts, uploadLoads, uploadProbeRows, uploadPushes } from './point-tables.ts';
import { type Stage, stageOf, totalWork, type Work } from './stages.ts';
import { loadWorkOf, POINT_WORK } from './work.ts';

/** The field is searched for growth after each batch; over this many steps, that costs under 1 %. */
const MOST_STEPS = 128;
const MOST_BATCH_BYTES = 16 * 2 ** 20;
/** What push-and-probe.wgsl binds. WebGPU promises only eight. */
const PUSH_AND_PROBE_BUFFERS = 10;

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
  readonly buffers: Readonly<Record<'slot_forces' | 'amplitudes' | 'readings' | 'this_step', GPUBuffer>>;
  /** The readings of the last two batches, by turns. With thousands of stations, copying them would hold the device up. */
  readonly loans: (Loan | undefined)[];
  readonly parts: readonly RunPart[];
}

/** `this_step` of batch.wgsl, for each step of a batch. */
export function stepRecords(steps: number, histories: number): Uint32Array {
  const records = new Uint32Array((steps * STEP_STRIDE) / 4);
  for (let step = 0; step < steps; step++)
    records.set([step * histories, step * READING_LENGTH, steps * READING_LENGTH], (step * STEP_STRIDE) / 4);
  return records;
}

/** Whether there are both pushes and probes, and they have no point in common. */
function areApart({ pushes, probes }: Part): boolean {
  if (pushes.points.length === 0 || probes.outputs.length === 0) return false;
  const pushed = new Set(pushes.points);
  return !probes.points.some((point) => pushed.has(point));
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
  const units = variant.policy.scaled ? chooseUnits(scales, assembly.largestPushes) : scales;
  const shared = {
    ...uploadLoads(pool, problem, assembly.loads, units),
    slot_forces: pool.zeros(16 * assembly.slotCount),
    amplitudes: pool.zeros(4 * longestBatch * histories),
    readings: pool.zeros(4 * longestBatch * readingsPerStep),
    this_step: pool.uniform(stepRecords(longestBatch, histories)),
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
    const pushWork = totalWork([
      POINT_WORK.push(pushes.points.length, pushes.slots.length, format),
      loadWorkOf(basis, assembly.loads, pushes),
    ]);
    const probeWork = POINT_WORK.probes(probes.outputs.length, probes.points.length, format);
    const contactWork = POINT_WORK.contact(contacts.length, 0, format);
    const stage = (source: KernelSource, workgroups: number, work: Work): Promise<Stage[]> =>
      stageOf(kernels, source, buffers, workgroups, work);
    const together = Math.ceil(pushes.points.length / PROBE_THREADS) + probes.outputs.length;
    const [touch, ...last] = await Promise.all([
      stage(sources.contact, workgroupsFor(contacts.length), contactWork),
      ...(pool.device.limits.maxStorageBuffersPerShaderStage >= PUSH_AND_PROBE_BUFFERS && areApart(part)
        ? [stage(sources.pushAndProbe, together, totalWork([pushWork, probeWork]))]
        : [
            stage(sources.push, workgroupsFor(pushes.points.length), pushWork),
            stage(sources.probes, probes.outputs.length, probeWork),
          ]),
    ]);
    return { ...gpuPart, update: [...gpuPart.update, ...last.flat()], touch };
  }

  const probeUnits = new Float64Array(problem.probes.length);
  for (const part of assembly.parts) {
    for (const output of part.probes.outputs) probeUnits[output] = fieldUnit(units, part);
  }
  const parts = await Promise.all(gpuParts.map((gpuPart, at) => createPart(gpuPart, assembly.parts[at])));
  return { problem, assembly, pool, units, probeUnits, longestBatch, buffers: shared, loans: [], parts };
}
