import type { Part } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';
import type { HaloSlot } from '../halo.ts';
import type { BufferPool } from './buffers.ts';
import { buildElementData } from './element-data.ts';
import { fieldBytes } from './field-layout.ts';
import {
  EXTREMES_KERNEL,
  haloKernel,
  LOAD_KERNEL,
  patchKernel,
  PROBE_KERNEL,
  RIM_KERNEL,
  workgroupsFor,
} from './kernel-sources.ts';
import type { Dispatch, KernelCache, KernelSource } from './kernel.ts';
import type { PartLayout } from './part-layout.ts';
import { buildPatchTables, runLength } from './patch-tables.ts';
import { uploadInverseMass, uploadProbeRows, uploadPushes } from './point-tables.ts';
import { buildRimTables } from './rim-tables.ts';
import type { Units } from './units.ts';
import type { PatchVariant } from './variant.ts';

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
  /** The halo, and the batch's amplitudes, readings and step records, by their names in the shaders. */
  readonly shared: Readonly<Record<string, GPUBuffer>>;
}

/** One partition on the device. Every partition's forces must be dispatched before any partition's update. */
export interface GpuPart {
  readonly part: Part;
  readonly field: { readonly displacement: GPUBuffer; readonly change: GPUBuffer };
  readonly forces: readonly Dispatch[];
  readonly update: readonly Dispatch[];
  readonly findExtremes: Dispatch;
  readonly extremes: GPUBuffer;
  readonly bytesPerStep: number;
}

export async function createGpuPart(
  { problem, pool, kernels, variant, units, shared }: GpuContext,
  part: Part,
  { numbering, groups }: PartLayout,
  halo: readonly HaloSlot[],
): Promise<GpuPart> {
  const { mesh, basis, dt } = problem;
  const { pointCount, firstRimPoint, firstAbsorbingPoint, endOfRim } = numbering;
  const rim = buildRimTables(numbering, halo);
  const extremeCount = Math.min(MOST_EXTREMES, Math.ceil(pointCount / POINTS_PER_EXTREME));
  const field = { displacement: pool.zeros(fieldBytes(pointCount)), change: pool.zeros(fieldBytes(pointCount)) };
  const buffers = {
    ...shared,
    ...field,
    ...uploadPushes(pool, part, units),
    ...uploadProbeRows(pool, part.probes),
    inverse_mass: uploadInverseMass(pool, part, dt, units),
    partial_forces: pool.zeros(fieldBytes(rim.slotCount)),
    rim: pool.uniform([firstRimPoint, firstAbsorbingPoint, endOfRim]),
    rim_slots: pool.upload(rim.entries),
    slot_lists: pool.upload(rim.lists),
    halo_points: pool.upload(rim.haloPoints),
    damping: pool.upload(new Float32Array(part.damping.matrices)),
    extremes: pool.zeros(16 * extremeCount),
  };
  const groupBuffers = groups.map(({ geometry, patches, firstSlot }) => {
    const members = patches.map(({ elements }) => elements.map((index) => part.elements[index]));
    return {
      patch_tables: pool.upload(buildPatchTables(numbering, patches, firstSlot, variant)),
      element_data: pool.upload(buildElementData(mesh, members, variant.elements, geometry, units)),
    };
  });

  async function bind(source: KernelSource, workgroups: number, own: object = {}): Promise<Dispatch[]> {
    return workgroups > 0 ? [(await kernels.get(source)).bind({ ...buffers, ...own }, workgroups)] : [];
  }
  const [forces, update, [findExtremes]] = await Promise.all([
    Promise.all([
      ...groups.map(({ geometry, patches, mostPoints }, group) =>
        bind(
          patchKernel(basis, variant, geometry, mostPoints),
          Math.ceil(patches.length / runLength(patches.length)),
          groupBuffers[group],
        ),
      ),
      bind(haloKernel('send'), workgroupsFor(halo.length)),
    ]),
    Promise.all([
      bind(haloKernel('receive'), workgroupsFor(halo.length)),
      bind(RIM_KERNEL, workgroupsFor(endOfRim - firstRimPoint)),
      bind(LOAD_KERNEL, workgroupsFor(part.pushes.size)),
      bind(PROBE_KERNEL, part.probes.outputs.length),
    ]),
    bind(EXTREMES_KERNEL, extremeCount),
  ]);

  // Each patch reads its rim's u as well; tables and coefficients are read once.
  const readOnce = [
    buffers.inverse_mass,
    buffers.rim_slots,
    buffers.slot_lists,
    buffers.damping,
    ...groupBuffers.flatMap((own) => Object.values(own)),
  ];
  const bytesPerStep = readOnce.reduce(
    (sum, { size }) => sum + size,
    4 * field.change.size + 3 * buffers.partial_forces.size,
  );
  return {
    part,
    field,
    forces: forces.flat(),
    update: update.flat(),
    findExtremes,
    extremes: buffers.extremes,
    bytesPerStep,
  };
}
