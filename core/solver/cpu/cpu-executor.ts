import { sum } from 'd3-array';
import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { partitionMesh } from '../../mesh/partition.ts';
import { assembleMesh, type Part } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';
import { sumOverCopies } from '../halo.ts';
import { mediaOf } from '../media.ts';
import { FRAME_CHANNELS } from '../views.ts';
import { CpuPart } from './cpu-part.ts';
import { type ChannelReader, CpuViews } from './cpu-views.ts';
import { ElementOperator } from './element-operator.ts';
import { HostExecutor } from './host-executor.ts';

const CHANNELS = FRAME_CHANNELS.length;

/** The plain float64 executor: the oracle for every other kernel. */
export class CpuExecutor extends HostExecutor<CpuPart> {
  readonly deviceBytes: number;
  readonly longestBatch: number = 32;
  protected readonly fields: readonly CpuPart[];
  protected views: CpuViews;
  private readonly operator: ElementOperator;

  constructor(problem: WaveProblem) {
    const split = partitionMesh(problem.mesh, problem.partitions);
    const nodeMap = createNodeMap(problem.basis.degree);
    const onMesh = assembleMesh(
      problem,
      split,
      split.partitions.map(({ topology }) => plainNumbering(topology, nodeMap)),
    );
    super(problem, onMesh);
    this.fields = this.parts.map((part) => new CpuPart(problem, part));
    this.operator = new ElementOperator(problem.mesh, problem.basis);
    this.views = new CpuViews(problem, this.fields, this.readChannels);
    this.deviceBytes = sum(this.fields, (field) => field.bytes);
  }

  dispose(): void {
    // The arrays go with the object.
  }

  protected restartField(field: CpuPart, part: Part): void {
    field.restart(part);
  }

  protected beginStep(): void {
    for (const field of this.fields) field.computeForce(this.operator);
    sumOverCopies(
      this.onMesh.halo,
      this.fields.map(({ force }) => force),
      3,
    );
  }

  protected stepField(field: CpuPart): void {
    field.update(this.slotForces);
  }

  protected readonly readChannels: ChannelReader = (isWanted, visit) => {
    const nodal = new Float64Array(CHANNELS * this.problem.basis.size ** 3);
    for (const field of this.fields) {
      field.part.elements.forEach((element, index) => {
        if (!isWanted(element)) return;
        this.nodalChannels(element, field.pointsOf(index), field.displacement, nodal);
        visit(element, nodal);
      });
    }
  };

  private nodalChannels(element: number, points: Uint32Array, change: Float64Array, nodal: Float64Array): void {
    const { law, moduli } = mediaOf(this.problem.mesh, this.problem.basis)[element];
    const own = points.map((_, node) => node);
    let motion = new Float64Array(3 * points.length).map((_, at) => change[3 * points[Math.floor(at / 3)] + (at % 3)]);
    if (law === 'acoustic') {
      const gradient = this.operator.physicalGradient(element, own, motion);
      motion = motion.map((_, at) => moduli[0] * gradient[3 * at]);
    }
    const g = this.operator.physicalGradient(element, own, motion);
    for (let node = 0, at = 0; node < points.length; node++, at += 9) {
      const curlX = g[at + 5] - g[at + 7];
      const curlY = g[at + 6] - g[at + 2];
      const curlZ = g[at + 1] - g[at + 3];
      for (let axis = 0; axis < 3; axis++) nodal[CHANNELS * node + axis] = motion[3 * node + axis];
      nodal[CHANNELS * node + 3] = g[at] + g[at + 4] + g[at + 8];
      nodal[CHANNELS * node + 4] = Math.sqrt(curlX * curlX + curlY * curlY + curlZ * curlZ);
    }
  }
}
