import { group, sum } from 'd3-array';
import { elementCount } from '../../mesh/mesh.ts';
import { createNodeMap } from '../../mesh/numbering.ts';
import type { Vec3 } from '../../model/vector.ts';
import { assembleMesh, assembleRun, type MeshAssembly, type Part, scalesFor, splitMesh } from '../assembly.ts';
import {
  type Batch,
  type Executor,
  type FieldExtremes,
  type FieldState,
  type KernelCount,
  READING_LENGTH,
  type WaveProblem,
} from '../executor.ts';
import { combineExtremes, positionOfPoint } from '../growth.ts';
import type { StateRegion } from '../state.ts';
import type { PackedField } from '../views.ts';
import type { BufferPool } from './buffers.ts';
import { createGpuPart, type GpuContext, type GpuPart } from './gpu-part.ts';
import { createGpuRun, type GpuRun, stepRecords } from './gpu-run.ts';
import { createGpuSeams, type GpuSeams } from './gpu-seams.ts';
import { createViews, type GpuViews } from './gpu-views.ts';
import { encodePass } from './kernel.ts';
import { layOutPart } from './part-layout.ts';
import { patchKernel } from './patch-kernel.ts';
import { type Stage, timeStages } from './stages.ts';
import { tileOperators } from './tile-operators.ts';
import { fieldUnit } from '../units.ts';
import type { PatchVariant } from './variant.ts';

/** An element's tables stay under a million of them in one partition, which also bounds the host's arrays. */
const MOST_PARTITION_ELEMENTS = 2 ** 20;

/** The partitions needed for the largest buffer to fit a binding, even if no element shared a point. */
function partitionsToFit({ mesh, basis }: WaveProblem, { largestBuffer }: PatchVariant): number {
  const fitting = largestBuffer / (16 * (basis.size ** 3 + 8));
  return Math.ceil(elementCount(mesh) / Math.min(MOST_PARTITION_ELEMENTS, Math.floor(fitting)));
}

/** Does work that makes buffers, and turns the device's complaints into errors for the user. */
export type Guard = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** The WebGPU executor, in f32. The field stays on the device; without seams, a batch is one submit and one read. */
export class GpuExecutor implements Executor {
  stepsDone: number = 0;
  private readonly context: GpuContext;
  private readonly onMesh: MeshAssembly;
  private readonly gpuParts: readonly GpuPart[];
  private readonly guard: Guard;
  private run!: GpuRun;
  /** A step's stages: before the seams' forces leave, while they are under way, and after the others' have come. */
  private phases: Readonly<Record<'before' | 'during' | 'after', readonly Stage[]>> = {
    before: [],
    during: [],
    after: [],
  };
  private seams?: GpuSeams;
  private views?: GpuViews;
  private batches: number = 0;

  private constructor(context: GpuContext, onMesh: MeshAssembly, gpuParts: readonly GpuPart[], guard: Guard) {
    this.context = context;
    this.onMesh = onMesh;
    this.gpuParts = gpuParts;
    this.guard = guard;
  }

  /** Takes its buffers from `pool`, which it disposes of with itself. */
  static async create(
    problem: WaveProblem,
    { pool, kernels, variant }: Pick<GpuContext, 'pool' | 'kernels' | 'variant'>,
    guard: Guard,
  ): Promise<GpuExecutor> {
    const { basis } = problem;
    const split = splitMesh(problem, Math.max(problem.partitions, partitionsToFit(problem, variant)));
    const nodeMap = createNodeMap(basis.degree);
    const layouts = split.partitions.map((partition) => layOutPart(problem, partition, nodeMap, variant));
    // The driver compiles while the host assembles.
    const compiling = layouts.flatMap(({ groups }) =>
      groups.map((group) => kernels.get(patchKernel(problem, variant, group))),
    );
    const onMesh = assembleMesh(
      problem,
      split,
      layouts.map(({ numbering }) => numbering),
    );
    await Promise.all(compiling);

    const { contraction } = variant;
    const shared = {
      halo: pool.zeros(16 * onMesh.halo.length),
      ...('tile' in contraction && { tile_operators: pool.upload(tileOperators(basis, contraction.tile)) }),
    };
    const context = { problem, pool, kernels, variant, shared, units: { ...scalesFor(problem), displacement: 1 } };
    const haloOf = group(onMesh.halo, ({ partition }) => partition);
    const gpuParts = await Promise.all(
      onMesh.parts.map((part, at) => createGpuPart(context, part, layouts[at], haloOf.get(at) ?? [], onMesh.seamSlots)),
    );
    const executor = new GpuExecutor(context, onMesh, gpuParts, guard);
    if (onMesh.seams.length > 0) executor.seams = await createGpuSeams(context, onMesh.seams);
    await executor.begin(problem, pool.branch());
    return executor;
  }

  get parts(): readonly Part[] {
    return this.run.assembly.parts;
  }

  get largestPushes(): Float64Array {
    return this.run.assembly.largestPushes;
  }

  get probeUnits(): Float64Array {
    return this.run.probeUnits;
  }

  get longestBatch(): number {
    return this.run.longestBatch;
  }

  get bytesPerStep(): number {
    return sum(this.stages, ({ bytes }) => bytes);
  }

  get deviceBytes(): number {
    return this.context.pool.bytes;
  }

  get state(): readonly StateRegion[] {
    return [this.run, this.context, this.views].flatMap((holder) => holder?.pool.state ?? []);
  }

  private get stages(): Stage[] {
    return Object.values(this.phases).flat();
  }

  restart(problem: WaveProblem): Promise<void> {
    const { pool } = this.context;
    return this.guard(() => {
      pool.clearState();
      this.views?.pool.clearState();
      return this.begin(problem, pool.branch(this.run.pool));
    });
  }

  private async begin(problem: WaveProblem, pool: BufferPool): Promise<void> {
    const { context, gpuParts } = this;
    this.stepsDone = 0;
    this.run = await createGpuRun(context, gpuParts, { problem, assembly: assembleRun(problem, this.onMesh), pool });
    const { parts } = this.run;
    const [solids, fluids] = [false, true].map((fluid) => parts.filter(({ part }) => part.fluid === fluid));
    const { post = [], collect = [] } = this.seams ?? {};
    this.phases = {
      // The patch kernel steps its inner points as it goes, so u at the sea floor is read before it.
      before: [...solids.flatMap(({ touch }) => touch), ...parts.flatMap(({ seamForces }) => seamForces), ...post],
      during: parts.flatMap(({ forces }) => forces),
      after: [
        ...collect,
        ...fluids.flatMap(({ update, touch }) => [...update, ...touch]),
        ...solids.flatMap(({ update }) => update),
      ],
    };
    if (problem.views !== this.views?.request) {
      const forViews = { ...context, pool: context.pool.branch(this.views?.pool) };
      this.views = problem.views && (await createViews(forViews, problem.views, gpuParts));
    }
    // Set-up ends when the uploads have landed, and the first search brings the zeroed buffers into being.
    await this.advance(0, new Float64Array());
  }

  async advance(steps: number, amplitudes: Float64Array): Promise<Batch> {
    const { pool, buffers, problem, loans } = this.run;
    pool.write(buffers.amplitudes, new Float32Array(amplitudes));
    pool.write(buffers.this_step, stepRecords(steps, problem.histories));
    const { before, during, after } = this.phases;
    const interior = during.map(({ dispatch }) => dispatch);
    let encoder = pool.device.createCommandEncoder();
    let pass = encoder.beginComputePass();
    // What follows an exchange is encoded while that is under way, and submitted when it is over.
    let exchange: Promise<void> | undefined;
    for (let step = 0; step < steps; step++) {
      for (const { dispatch } of before) dispatch(pass, step);
      if (this.seams) {
        pass.end();
        await exchange;
        exchange = this.seams.exchange(encoder, () => encodePass(pool.device, interior));
        encoder = pool.device.createCommandEncoder();
        pass = encoder.beginComputePass();
      } else {
        for (const dispatch of interior) dispatch(pass);
      }
      for (const { dispatch } of after) dispatch(pass, step);
      if (++this.stepsDone % (problem.views?.peakStride ?? 1) === 0)
        this.views?.samplePeaks.forEach((dispatch) => dispatch(pass));
    }
    for (const { findExtremes } of this.gpuParts) findExtremes(pass);
    pass.end();
    if (exchange) await exchange;

    const turn = this.batches++ % 2;
    loans[turn]?.giveBack();
    loans[turn] = undefined;
    const sources = [buffers.readings, ...this.gpuParts.map(({ extremes }) => extremes)];
    const [recorded, ...found] = (loans[turn] = await pool.submitAndLend(encoder, sources)).pieces;
    return {
      readings: new Float32Array(recorded.buffer, recorded.byteOffset, steps * READING_LENGTH * problem.probes.length),
      extremes: combineExtremes(found.map((bytes, partition) => this.readExtremes(bytes.slice().buffer, partition))),
    };
  }

  positionOf({ partition, point }: FieldExtremes): Promise<Vec3> {
    return Promise.resolve(positionOfPoint(this.run.problem, this.parts[partition], point));
  }

  countKernels(): Promise<KernelCount[]> {
    const { pool } = this.context;
    return pool.device.features.has('timestamp-query') ? timeStages(pool, this.stages) : Promise.resolve([]);
  }

  readFrame(): Promise<PackedField[]> {
    return this.views?.readFrame(this.run.units.displacement) ?? Promise.resolve([]);
  }

  readPeaks(): ReturnType<Executor['readPeaks']> {
    return (
      this.views?.readPeaks(this.run.units.displacement) ??
      Promise.resolve({ velocity: new Float32Array(), acceleration: new Float32Array() })
    );
  }

  async readEnergy(): Promise<number> {
    return (
      this.run.units.displacement ** 2 * sum(await Promise.all(this.gpuParts.map(({ readEnergy }) => readEnergy())))
    );
  }

  readState(): Promise<FieldState[]> {
    return Promise.all(this.gpuParts.map(({ field, part }) => field.read(fieldUnit(this.run.units, part))));
  }

  writeState(state: readonly FieldState[]): void {
    const { pool } = this.context;
    this.gpuParts.forEach(({ field, part }, at) => field.write(state[at], fieldUnit(this.run.units, part)));
    // A fluid remembers w at its contacts.
    const touches = this.run.parts.flatMap(({ touch }) => touch).map(({ dispatch }) => dispatch);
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
    const unit = this.run.units.displacement;
    return {
      displacement: unit * sizes[largestU],
      change: unit * sizes[largestW],
      partition,
      point: bits[largestW + 1],
    };
  }
}
