import { sum } from 'd3-array';
import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { assembleMesh, type Part, splitMesh } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';
import { type HaloSlot, sumOverCopies } from '../halo.ts';
import { mediaOf } from '../media.ts';
import { FRAME_CHANNELS } from '../views.ts';
import { CpuPart } from './cpu-part.ts';
import { type ChannelReader, CpuViews } from './cpu-views.ts';
import { ElementOperator } from './element-operator.ts';
import { HostExecutor, type Waits } from './host-executor.ts';
import { HostSeam } from './host-seam.ts';

const CHANNELS = FRAME_CHANNELS.length;
/** About a millisecond's. */
const ELEMENTS_BETWEEN_POLLS = 64;

/** The plain float64 executor: the oracle for every other kernel. */
export class CpuExecutor extends HostExecutor<CpuPart> {
  readonly deviceBytes: number;
  readonly longestBatch: number = 32;
  protected readonly fields: readonly CpuPart[];
  protected views: CpuViews;
  private readonly operator: ElementOperator;
  private readonly seams: readonly HostSeam[];
  private readonly innerHalo: readonly HaloSlot[];

  constructor(problem: WaveProblem) {
    const split = splitMesh(problem, problem.partitions);
    const nodeMap = createNodeMap(problem.basis.degree);
    const onMesh = assembleMesh(
      problem,
      split,
      split.partitions.map(({ topology }) => plainNumbering(topology, nodeMap)),
    );
    super(problem, onMesh);
    this.fields = this.parts.map((part) => new CpuPart(problem, part));
    this.operator = new ElementOperator(problem.mesh, problem.basis);
    const forces = this.fields.map(({ force }) => force);
    this.seams = onMesh.seams.map((placed) => new HostSeam(placed, onMesh.halo, forces, 3));
    this.innerHalo = onMesh.halo.slice(onMesh.seamSlots);
    this.views = new CpuViews(problem, this.fields, this.readChannels);
    this.deviceBytes = sum(this.fields, (field) => field.bytes);
  }

  dispose(): void {
    // The arrays go with the object.
  }

  protected restartField(field: CpuPart, part: Part): void {
    field.restart(part);
  }

  protected *beginStep(): Waits {
    const { fields, operator, seams } = this;
    for (const field of fields) {
      field.force.fill(0);
      field.addForces(operator, field.atSeam);
    }
    for (const seam of seams) seam.begin();
    for (const field of fields) {
      for (let first = 0; first < field.interior.length; first += ELEMENTS_BETWEEN_POLLS) {
        field.addForces(operator, field.interior.subarray(first, first + ELEMENTS_BETWEEN_POLLS));
        for (const { seam } of seams) seam.poll();
      }
    }
    sumOverCopies(
      this.innerHalo,
      fields.map(({ force }) => force),
      3,
    );
    for (const seam of seams) yield seam.finish();
  }

  protected stepField(field: CpuPart): Waits {
    field.update(this.slotForces);
    return [];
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
