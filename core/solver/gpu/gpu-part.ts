import { sum } from 'd3-array';
import type { Part } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';
import type { HaloSlot } from '../halo.ts';
import type { LoadTable } from '../loads.ts';
import type { BufferPool } from './buffers.ts';
import { uploadElements } from './element-data.ts';
import { fieldBytes, GpuField } from './gpu-field.ts';
import { fieldKernels, workgroupsFor } from './kernel-sources.ts';
import { type Dispatch, encodePass, type KernelCache, type KernelSource } from './kernel.ts';
import type { PartLayout } from './part-layout.ts';
import { patchKernel } from './patch-kernel.ts';
import { buildPatchTables, runCount } from './patch-tables.ts';
import { uploadContacts, uploadPointWeights, uploadProbeRows, uploadPushes } from './point-tables.ts';
import { buildRimTables } from './rim-tables.ts';
import type { Stage, Work } from './stages.ts';
import { fieldUnit, forceUnit, type Units } from '../units.ts';
import type { PatchVariant } from './variant.ts';
import { bytesOf, loadWorkOf, patchWork, POINT_WORK } from './work.ts';

/** Enough workgroups to fill any card, and few enough results to search on the host. */
const MOST_EXTREMES = 2048;
const POINTS_PER_EXTREME = 1024;

/** What the partitions of one run have in common. */
export interface GpuContext {
  readonly problem: WaveProblem;
  readonly pool: BufferPool;
  readonly kernels: KernelCache;
  readonly variant: PatchVariant;
  readonly units: Units;
  readonly loads: LoadTable;
  /** The halo, the loads, the slots' forces, and the batch's amplitudes, readings and step records, by their names in the shaders. */
  readonly shared: Readonly<Record<string, GPUBuffer>>;
}

/** One partition on the device. Every partition's forces must be dispatched before any partition's update. */
export interface GpuPart {
  readonly part: Part;
  readonly field: GpuField;
  readonly forces: readonly Stage[];
  readonly update: readonly Stage[];
  /** Writes the force on the other phase: a solid's before its step, and a fluid's after. */
  readonly touch: readonly Stage[];
  readonly findExtremes: Dispatch;
  readonly extremes: GPUBuffer;
  /** In joules, where the problem tracks it. */
  readonly readEnergy: () => Promise<number>;
}

export async function createGpuPart(
  { problem, pool, kernels, variant, units, shared, loads }: GpuContext,
  part: Part,
  { numbering, groups }: PartLayout,
  halo: readonly HaloSlot[],
): Promise<GpuPart> {
  const { dt } = problem;
  const { pointCount, firstRimPoint, firstAbsorbingPoint, endOfRim } = numbering;
  const rim = buildRimTables(numbering, halo);
  const extremeCount = Math.min(MOST_EXTREMES, Math.ceil(pointCount / POINTS_PER_EXTREME));
  const field = new GpuField(pool, part, variant.policy, fieldUnit(units, part));
  const { format } = field;
  const buffers = {
    ...shared,
    ...field.buffers,
    ...uploadPushes(pool, part, units),
    ...uploadProbeRows(pool, part.probes),
    contacts: pool.kept(uploadContacts(pool, part, dt, units)),
    point_weights: uploadPointWeights(pool, part, dt, units),
    partial_forces: pool.zeros(rim.slotCount * fieldBytes(format).slot),
    rim: pool.uniform([firstRimPoint, firstAbsorbingPoint, endOfRim]),
    rim_slots: pool.upload(rim.entries),
    slot_lists: pool.upload(rim.lists),
    halo_points: pool.upload(rim.haloPoints),
    damping: pool.upload(new Float32Array(part.damping.matrices)),
    extremes: pool.zeros(16 * extremeCount),
    energies: pool.zeros(4 * extremeCount),
  };
  const groupBuffers = groups.map(({ kind, patches }): Record<string, GPUBuffer> => {
    const runs = runCount(patches.length, variant);
    // A short patch is padded with copies of its last element.
    const seats: number[] = [];
    for (const { elements } of patches) {
      for (let seat = 0; seat < variant.elements; seat++)
        seats.push(part.elements[elements[Math.min(seat, elements.length - 1)]]);
    }
    return {
      this_group: pool.uniform([runs, Math.floor(patches.length / runs), patches.length % runs]),
      patch_tables: pool.upload(...buildPatchTables(numbering, patches, variant)),
      ...uploadElements(pool, problem, seats, kind, { units, policy: variant.policy }),
    };
  });

  async function stage(source: KernelSource, workgroups: number, work: Work, own: object = {}): Promise<Stage[]> {
    if (workgroups === 0) return [];
    return [
      { name: source.name, ...work, dispatch: (await kernels.get(source)).bind({ ...buffers, ...own }, workgroups) },
    ];
  }
  const sources = fieldKernels(format, problem.basis);
  const { pushes, probes, contacts } = part;
  const pushWork = POINT_WORK.push(pushes.points.length, pushes.slots.length, format);
  const loadWork = loadWorkOf(problem.basis, loads, pushes);
  const rimWork = POINT_WORK.rim(endOfRim - firstRimPoint, rim.terms, format);
  const [forces, update, touch, extremes, energy] = await Promise.all([
    Promise.all([
      ...groups.map((group, at) => {
        const runs = runCount(group.patches.length, variant);
        const own = groupBuffers[at];
        return stage(patchKernel(problem, variant, group), runs, patchWork(problem.basis, format, group, own), own);
      }),
      stage(sources.send, workgroupsFor(halo.length), POINT_WORK.halo(halo.length, halo.length, format)),
    ]),
    Promise.all([
      stage(sources.receive, workgroupsFor(halo.length), POINT_WORK.halo(halo.length, 2 * halo.length, format)),
      stage(sources.rim, workgroupsFor(endOfRim - firstRimPoint), {
        ...rimWork,
        bytes: rimWork.bytes + bytesOf(buffers.slot_lists, buffers.damping),
      }),
      stage(sources.push, workgroupsFor(pushes.points.length), {
        bytes: pushWork.bytes + loadWork.bytes,
        flops: pushWork.flops + loadWork.flops,
      }),
      stage(
        sources.probes,
        probes.outputs.length,
        POINT_WORK.probes(probes.outputs.length, probes.points.length, format),
      ),
    ]),
    stage(sources.contact, workgroupsFor(contacts.length), POINT_WORK.contact(contacts.length, 0, format)),
    kernels.get(sources.extremes),
    problem.tracksEnergy ? kernels.get(sources.energy) : undefined,
  ]);
  const sumEnergy = energy?.bind(buffers, extremeCount);
  const joules = (fieldUnit(units, part) * forceUnit(units, part.fluid)) / 2 / (part.fluid ? dt ** 2 : 1);
  return {
    part,
    field,
    forces: forces.flat(),
    update: update.flat(),
    touch,
    findExtremes: extremes.bind(buffers, extremeCount),
    extremes: buffers.extremes,
    async readEnergy(): Promise<number> {
      const [bytes] = await pool.submitAndRead(encodePass(pool.device, sumEnergy ? [sumEnergy] : []), [
        buffers.energies,
      ]);
      return joules * sum(new Float32Array(bytes));
    },
  };
}
