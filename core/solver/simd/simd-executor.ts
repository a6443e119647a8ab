import { sum } from 'd3-array';
import { elementCount } from '../../mesh/mesh.ts';
import { createNodeMap } from '../../mesh/numbering.ts';
import { assembleMesh, type Part, scalesFor, splitMesh } from '../assembly.ts';
import { type ChannelReader, CpuViews } from '../cpu/cpu-views.ts';
import { HostExecutor, type Waits } from '../cpu/host-executor.ts';
import { HostSeam } from '../cpu/host-seam.ts';
import type { WaveProblem } from '../executor.ts';
import { chooseUnits, coefficientUnit, type Units } from '../units.ts';
import { FRAME_CHANNELS } from '../views.ts';
import { blocksOf } from './blocks.ts';
import { writeHeader } from './header.ts';
import { Heap, writeRecord } from './heap.ts';
import * as at from './layout.ts';
import { scheduleOf } from './schedule.ts';
import { SimdPart } from './simd-part.ts';
import { type Kernels, kernelsOver, type Threads } from './threads.ts';

/** A thread with fewer elements than this spends longer on meeting the others than it saves. */
const LEAST_ELEMENTS_A_THREAD = 128;
/** A large message moves only while its library is called, so the interior is done in so many turns. */
const POLLS = 4;

/** The fast executor for the CPU: 32-bit floats, four elements to a vector, on as many threads as help. */
export class SimdExecutor extends HostExecutor<SimdPart> {
  readonly deviceBytes: number;
  readonly longestBatch: number = 256;
  protected readonly fields: readonly SimdPart[];
  protected views: CpuViews;
  readonly #heap: Heap = new Heap();
  readonly #module: WebAssembly.Module;
  readonly #kernels: Kernels;
  readonly #scratch: Float32Array;
  readonly #taskCounts: readonly number[];
  /** For each partition that has a seam, with the number of its blocks there. */
  readonly #seams: readonly ({ readonly sum: HostSeam; readonly blocks: number } | undefined)[];

  constructor(problem: WaveProblem, module: WebAssembly.Module) {
    const { mesh, basis } = problem;
    // Threads share each phase whole, so it is never cut.
    const [split, nodeMap] = [splitMesh(problem, 1), createNodeMap(basis.degree)];
    const layouts = split.partitions.map((partition) => blocksOf(mesh, partition, nodeMap));
    super(
      problem,
      assembleMesh(
        problem,
        split,
        layouts.map(({ numbering }) => numbering),
      ),
    );
    const heap = this.#heap;
    writeHeader(heap, problem);
    const schedules = layouts.map(({ blocks }) => scheduleOf(blocks));
    this.#taskCounts = schedules.map(({ length }) => length);
    const table = heap.words((at.TASK / 4) * sum(this.#taskCounts));
    writeRecord(heap.header, 0, { [at.TASKS]: table.byteOffset, [at.TASK_COUNT]: sum(this.#taskCounts) });
    // The fluid, which is the last partition, steps first.
    this.fields = this.parts.map((part, index) => {
      const records = table.subarray((at.TASK / 4) * sum(this.#taskCounts.slice(index + 1)));
      return new SimdPart(problem, part, heap, this.#units, {
        blocks: layouts[index].blocks,
        tasks: schedules[index],
        records,
      });
    });
    const changes = this.fields.map(({ change }) => change);
    this.#seams = this.fields.map(({ part, stride }, index) => {
      const placed = this.onMesh.seams.find(({ seam }) => seam.fluid === part.fluid);
      const blocks = layouts[index].blocks.filter(({ atSeam }) => atSeam).length;
      return placed && { sum: new HostSeam(placed, this.onMesh.halo, changes, stride), blocks };
    });
    this.#scratch = this.#newScratch();
    this.#module = module;
    this.#kernels = kernelsOver({ module, memory: heap.memory });
    this.views = new CpuViews(problem, this.fields, this.readChannels);
    this.deviceBytes = heap.used;
  }

  async startHelpers(threads: Threads): Promise<void> {
    const count = Math.min(threads.count, Math.floor(elementCount(this.problem.mesh) / LEAST_ELEMENTS_A_THREAD)) - 1;
    const scratches = Array.from({ length: count }, () => this.#newScratch().byteOffset);
    await Promise.all(
      scratches.map((scratch) =>
        threads.start({ module: this.#module, memory: this.#heap.memory, scratch }, () => this.dispose()),
      ),
    );
  }

  dispose(): void {
    this.#kernels.halt();
  }

  get #units(): Units {
    return chooseUnits(scalesFor(this.problem), this.largestPushes);
  }

  protected restartField(field: SimdPart, part: Part): void {
    field.restart(part, this.#units);
  }

  protected beginStep(): Waits {
    // Each part finds its forces as it steps.
    return [];
  }

  protected *stepField(field: SimdPart): Waits {
    const index = this.fields.indexOf(field);
    const [tasks, atSeam] = [this.#taskCounts[index], this.#seams[index]];
    field.push(this.slotForces);
    if (!atSeam) return this.#lead(tasks);
    const { sum: seamSum, blocks } = atSeam;
    seamSum.setAside();
    this.#lead(blocks);
    seamSum.begin();
    for (let turn = 0; turn < POLLS; turn++) {
      this.#lead(Math.floor((tasks - 2 * blocks + turn) / POLLS));
      seamSum.seam.poll();
    }
    yield seamSum.finish();
    this.#lead(blocks);
  }

  #lead(tasks: number): void {
    if (!this.#kernels.lead(tasks, this.#scratch.byteOffset))
      throw new Error('A thread of the CPU’s kernels has stopped.');
  }

  #newScratch(): Float32Array {
    return this.#heap.floats(((at.NODE + at.EXTRA) / 4) * this.problem.basis.size ** 3);
  }

  protected readonly readChannels: ChannelReader = (isWanted, visit) => {
    const [scratch, { length }, nodes] = [this.#scratch, this.#units, this.problem.basis.size ** 3];
    const nodal = new Float64Array(FRAME_CHANNELS.length * nodes);
    for (const { groups, part, unit } of this.fields) {
      const motion = part.fluid ? (unit * coefficientUnit(this.#units, true)) / length : unit;
      const scales = FRAME_CHANNELS.map((_, channel) => (channel < 3 ? motion : motion / length));
      for (const { address, lanes } of groups) {
        const elements = lanes.map((index) => part.elements[index]);
        if (elements.some(isWanted)) this.#kernels.frameChannels(address, scratch.byteOffset);
        elements.forEach((element, lane) => {
          if (!isWanted(element)) return;
          for (let node = 0, to = 0; node < nodes; node++) {
            for (let channel = 0; channel < scales.length; channel++)
              nodal[to++] = scales[channel] * scratch[(at.NODE * node + at.VECTOR * channel) / 4 + lane];
          }
          visit(element, nodal);
        });
      }
    }
  };
}
