import { sum } from 'd3-array';
import type { MeshPart } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';
import type { HaloSlot } from '../halo.ts';
import type { BufferPool } from './buffers.ts';
import { uploadElements } from './element-data.ts';
import { fieldBytes, GpuField } from './gpu-field.ts';
import { fieldKernels, workgroupsFor } from './kernel-sources.ts';
import { type Dispatch, encodePass, type KernelCache, type KernelSource } from './kernel.ts';
import type { PartLayout } from './part-layout.ts';
import { patchKernel } from './patch-kernel.ts';
import { buildPatchTables, runCount } from './patch-tables.ts';
import { uploadPointWeights } from './point-tables.ts';
import { buildRimTables } from './rim-tables.ts';
import { type Stage, stageOf, type Work } from './stages.ts';
import { fieldUnit, forceUnit, type Units } from '../units.ts';
import type { PatchVariant } from './variant.ts';
import { bytesOf, patchWork, POINT_WORK } from './work.ts';

/** Enough workgroups to fill any card, and few enough results to search on the host. */
const MOST_EXTREMES = 2048;
const POINTS_PER_EXTREME = 1024;

/** What the partitions of one mesh have in common. */
export interface GpuContext {
  /** Its loads and probes may be those of an earlier run. */
  readonly problem: WaveProblem;
  readonly pool: BufferPool;
  readonly kernels: KernelCache;
  readonly variant: PatchVariant;
  /** With a displacement of 1, which cancels in all that is made for the mesh. */
  readonly units: Units;
  /** The halo and the tensor cores' operators, by their names in the shaders. */
  readonly shared: Readonly<Record<string, GPUBuffer>>;
}

/** One partition on the device, whatever the sources. Every partition's forces must be dispatched before any's update. */
export interface GpuPart {
  readonly part: MeshPart;
  readonly field: GpuField;
  /** Those of the elements at the seams, which come first. */
  readonly seamForces: readonly Stage[];
  readonly forces: readonly Stage[];
  readonly update: readonly Stage[];
  readonly findExtremes: Dispatch;
  readonly extremes: GPUBuffer;
  /** In joules if the unit of displacement is a metre, where the problem tracks it. */
  readonly readEnergy: () => Promise<number>;
}

export async function createGpuPart(
  { problem, pool, kernels, variant, units, shared }: GpuContext,
  part: MeshPart,
  { numbering, groups }: PartLayout,
  halo: readonly HaloSlot[],
  seamSlots: number,
): Promise<GpuPart> {
  const { dt } = problem;
  const { pointCount, firstRimPoint, firstAbsorbingPoint, endOfRim } = numbering;
  const rim = buildRimTables(numbering, halo);
  const extremeCount = Math.min(MOST_EXTREMES, Math.ceil(pointCount / POINTS_PER_EXTREME));
  const field = new GpuField(pool, part, variant.policy);
  const { format } = field;
  const buffers = {
    ...shared,
    ...field.buffers,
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

  const stage = (source: KernelSource, workgroups: number, work: Work, own: object = {}): Promise<Stage[]> =>
    stageOf(kernels, source, { ...buffers, ...own }, workgroups, work);
  const sources = fieldKernels(format, problem.basis);
  const rimWork = POINT_WORK.rim(endOfRim - firstRimPoint, rim.terms, format);
  const onSeams = halo.filter(({ slot }) => slot < seamSlots).length;
  // The seams' points lead the halo. What is sent too early for the next few is sent again.
  const forcesOf = (atSeam: boolean, sent: number): Promise<Stage[][]> =>
    Promise.all([
      ...groups.flatMap((group, at) => {
        if (group.atSeam !== atSeam) return [];
        const [runs, own] = [runCount(group.patches.length, variant), groupBuffers[at]];
        return stage(patchKernel(problem, variant, group), runs, patchWork(problem.basis, format, group, own), own);
      }),
      stage(sources.send, workgroupsFor(sent), POINT_WORK.halo(sent, sent, format)),
    ]);
  const [seamForces, forces, update, extremes, energy] = await Promise.all([
    forcesOf(true, onSeams),
    forcesOf(false, halo.length > onSeams ? halo.length : 0),
    Promise.all([
      stage(sources.receive, workgroupsFor(halo.length), POINT_WORK.halo(halo.length, 2 * halo.length, format)),
      stage(sources.rim, workgroupsFor(endOfRim - firstRimPoint), {
        ...rimWork,
        bytes: rimWork.bytes + bytesOf(buffers.slot_lists, buffers.damping),
      }),
    ]),
    kernels.get(sources.extremes),
    problem.tracksEnergy ? kernels.get(sources.energy) : undefined,
  ]);
  const sumEnergy = energy?.bind(buffers, extremeCount);
  const joules = (fieldUnit(units, part) * forceUnit(units, part.fluid)) / 2 / (part.fluid ? dt ** 2 : 1);
  return {
    part,
    field,
    seamForces: seamForces.flat(),
    forces: forces.flat(),
    update: update.flat(),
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
