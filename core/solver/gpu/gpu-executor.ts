import { group, sum } from 'd3-array';
import { elementCount } from '../../mesh/mesh.ts';
import { createNodeMap } from '../../mesh/numbering.ts';
import { partitionMesh } from '../../mesh/partition.ts';
import { assemble, type Assembly, type Part } from '../assembly.ts';
import {
  type Batch,
  type Executor,
  type FieldExtremes,
  type FieldState,
  type KernelCount,
  READING_LENGTH,
  type WaveProblem,
} from '../executor.ts';
import { combineExtremes } from '../growth.ts';
import { scalesOf } from '../scales.ts';
import type { StateRegion } from '../state.ts';
import type { PackedField } from '../views.ts';
import type { BufferPool } from './buffers.ts';
import { createGpuPart, type GpuContext, type GpuPart } from './gpu-part.ts';
import { createFrames, createPeaks, type GpuPeaks } from './gpu-views.ts';
import { encodePass, type KernelCache, STEP_STRIDE } from './kernel.ts';
import { layOutPart } from './part-layout.ts';
import { patchKernel } from './patch-kernel.ts';
import { uploadLoads } from './point-tables.ts';
import { type Stage, timeStages } from './stages.ts';
import { tileOperators } from './tile-operators.ts';
import { chooseUnits, fieldUnit } from '../units.ts';
import type { PatchVariant } from './variant.ts';

/** The field is searched for growth after each batch; over this many steps, that costs under 1 %. */
const MOST_STEPS = 64;
const MOST_BATCH_BYTES = 16 * 2 ** 20;
/** An element's tables stay under a million of them in one partition, which also bounds the host's arrays. */
const MOST_PARTITION_ELEMENTS = 2 ** 20;

/** The partitions needed for the largest buffer to fit a binding, even if no element shared a point. */
function partitionsToFit({ mesh, basis }: WaveProblem, { largestBuffer }: PatchVariant): number {
  const fitting = largestBuffer / (16 * (basis.size ** 3 + 8));
  return Math.ceil(elementCount(mesh) / Math.min(MOST_PARTITION_ELEMENTS, Math.floor(fitting)));
}

/** The WebGPU executor, in f32. The field stays on the device; a batch is one submit and one read. */
export class GpuExecutor implements Executor {
  stepsDone: number = 0;
  readonly parts: readonly Part[];
  readonly largestPushes: Float64Array;
  readonly probeUnits: Float64Array;
  readonly bytesPerStep: number;
  readonly longestBatch: number;
  private readonly context: GpuContext;
  private readonly gpuParts: readonly GpuPart[];
  private readonly stages: readonly Stage[];
  /** Where the batches' readings arrive, by turns. */
  private readonly landings: readonly ArrayBuffer[];
  private batches: number = 0;
  private peaks?: GpuPeaks;
  private takeFrame?: () => Promise<PackedField[]>;

  private constructor(
    context: GpuContext,
    { largestPushes }: Assembly,
    gpuParts: readonly GpuPart[],
    longestBatch: number,
  ) {
    this.context = context;
    this.gpuParts = gpuParts;
    this.landings = [0, 1].map(() => new ArrayBuffer(context.shared.readings.size));
    this.longestBatch = longestBatch;
    this.parts = gpuParts.map(({ part }) => part);
    this.largestPushes = largestPushes;
    this.probeUnits = new Float64Array(context.problem.probes.length);
    for (const part of this.parts) {
      for (const output of part.probes.outputs) this.probeUnits[output] = fieldUnit(context.units, part);
    }
    const [solids, fluids] = [false, true].map((fluid) => gpuParts.filter(({ part }) => part.fluid === fluid));
    this.stages = [
      // The patch kernel steps its inner points as it goes, so u at the sea floor is read before it.
      ...solids.flatMap(({ touch }) => touch),
      ...gpuParts.flatMap(({ forces }) => forces),
      ...fluids.flatMap(({ update, touch }) => [...update, ...touch]),
      ...solids.flatMap(({ update }) => update),
    ];
    this.bytesPerStep = sum(this.stages, ({ bytes }) => bytes);
  }

  /** Takes its buffers from `pool`, which it disposes of with itself. */
  static async create(
    problem: WaveProblem,
    pool: BufferPool,
    kernels: KernelCache,
    variant: PatchVariant,
  ): Promise<GpuExecutor> {
    const { mesh, basis, histories, probes, views } = problem;
    const split = partitionMesh(mesh, Math.max(problem.partitions, partitionsToFit(problem, variant)));
    const nodeMap = createNodeMap(basis.degree);
    const layouts = split.partitions.map((partition) => layOutPart(problem, partition, nodeMap, variant));
    // The driver compiles while the host assembles.
    const compiling = layouts.flatMap(({ groups }) =>
      groups.map((group) => kernels.get(patchKernel(problem, variant, group))),
    );
    const assembly = assemble(
      problem,
      split,
      layouts.map(({ numbering }) => numbering),
    );
    const { parts, halo, loads } = assembly;
    await Promise.all(compiling);

    const readingsPerStep = READING_LENGTH * probes.length;
    const stepsThatFit = Math.floor(MOST_BATCH_BYTES / (4 * Math.max(readingsPerStep, histories)));
    const longestBatch = Math.max(1, Math.min(MOST_STEPS, stepsThatFit));
    const stepRecords = new Uint32Array((longestBatch * STEP_STRIDE) / 4);
    for (let step = 0; step < longestBatch; step++) {
      stepRecords.set([step * histories, step * readingsPerStep], (step * STEP_STRIDE) / 4);
    }
    const { contraction, policy } = variant;
    const units = {
      ...chooseUnits(scalesOf(mesh), assembly.largestPushes),
      ...(!policy.scaled && { displacement: 1 }),
    };
    const shared = {
      ...uploadLoads(pool, problem, loads, units),
      halo: pool.zeros(16 * halo.length),
      slot_forces: pool.zeros(16 * assembly.slotCount),
      amplitudes: pool.zeros(4 * longestBatch * histories),
      readings: pool.zeros(4 * longestBatch * readingsPerStep),
      this_step: pool.uniform(stepRecords),
      ...('tile' in contraction && { tile_operators: pool.upload(tileOperators(basis, contraction.tile)) }),
    };
    const context = { problem, pool, kernels, variant, shared, units, loads };
    const haloOf = group(halo, ({ partition }) => partition);
    const gpuParts = await Promise.all(
      parts.map((part, at) => createGpuPart(context, part, layouts[at], haloOf.get(at) ?? [])),
    );

    const executor = new GpuExecutor(context, assembly, gpuParts, longestBatch);
    if (views) {
      [executor.peaks, executor.takeFrame] = await Promise.all([
        createPeaks(context, views, gpuParts),
        createFrames(context, views, gpuParts),
      ]);
    }
    // Set-up ends when the uploads have landed, and the first search brings the zeroed buffers into being.
    await executor.advance(0, new Float64Array());
    return executor;
  }

  get deviceBytes(): number {
    return this.context.pool.bytes;
  }

  get state(): readonly StateRegion[] {
    return this.context.pool.state;
  }

  async advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const { pool, shared, problem } = this.context;
    pool.write(shared.amplitudes, new Float32Array(amplitudes));
    const encoder = pool.device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    for (let step = 0; step < steps; step++) {
      for (const { dispatch } of this.stages) dispatch(pass, step);
      if (++this.stepsDone % (problem.views?.peakStride ?? 1) === 0)
        this.peaks?.dispatches.forEach((dispatch) => dispatch(pass));
    }
    for (const { findExtremes } of this.gpuParts) findExtremes(pass);
    pass.end();

    const [recorded, ...found] = await pool.submitAndRead(
      encoder,
      [shared.readings, ...this.gpuParts.map(({ extremes }) => extremes)],
      this.landings[this.batches++ % this.landings.length],
    );
    return {
      readings: new Float32Array(recorded, 0, steps * READING_LENGTH * problem.probes.length),
      extremes: combineExtremes(found.map((bytes, partition) => this.readExtremes(bytes, partition))),
    };
  }

  countKernels(): Promise<KernelCount[]> {
    const { pool } = this.context;
    return pool.device.features.has('timestamp-query') ? timeStages(pool, this.stages) : Promise.resolve([]);
  }

  readFrame(): Promise<PackedField[]> {
    return this.takeFrame?.() ?? Promise.resolve([]);
  }

  readPeaks(): ReturnType<Executor['readPeaks']> {
    return this.peaks?.read() ?? Promise.resolve({ velocity: new Float32Array(), acceleration: new Float32Array() });
  }

  async readEnergy(): Promise<number> {
    return sum(await Promise.all(this.gpuParts.map(({ readEnergy }) => readEnergy())));
  }

  readState(): Promise<FieldState[]> {
    return Promise.all(this.gpuParts.map(({ field }) => field.read()));
  }

  writeState(state: readonly FieldState[]): void {
    const { pool } = this.context;
    this.gpuParts.forEach(({ field }, at) => field.write(state[at]));
    // A fluid remembers w at its contacts.
    const touches = this.gpuParts.flatMap(({ touch }) => touch).map(({ dispatch }) => dispatch);
    pool.device.queue.submit([encodePass(pool.device, touches).finish()]);
  }

  dispose(): void {
    this.context.pool.dispose();
  }

  private readExtremes(bytes: ArrayBuffer, partition: number): FieldExtremes {
    const [bits, sizes] = [new Uint32Array(bytes), new Float32Array(bytes)];
    let [largestU, largestW] = [0, 1];
    for (let at = 0; at < bits.length; at += 4) {
      if (bits[at] > bits[largestU]) largestU = at;
      if (bits[at + 1] > bits[largestW]) largestW = at + 1;
    }
    const unit = this.context.units.displacement;
    return {
      displacement: unit * sizes[largestU],
      change: unit * sizes[largestW],
      partition,
      point: bits[largestW + 1],
    };
  }
}
